"""The pages on which a tournament is set up and run."""
