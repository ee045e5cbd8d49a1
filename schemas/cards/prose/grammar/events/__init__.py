"""What a text waits for, and for how long it lasts."""
