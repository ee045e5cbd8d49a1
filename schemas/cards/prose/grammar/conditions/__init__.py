"""What follows "si" and "mientras"."""
