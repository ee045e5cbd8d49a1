"""What a check of a log found, in words."""
