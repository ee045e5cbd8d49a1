"""Setting a tournament up, and running its rounds."""
