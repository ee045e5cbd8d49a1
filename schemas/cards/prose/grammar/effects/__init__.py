"""What is done once, other than moving cards."""
