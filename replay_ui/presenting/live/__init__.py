"""What the pages of a table and of a seat are given to draw and to offer."""
