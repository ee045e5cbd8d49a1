"""One line of the notation, read and written."""
