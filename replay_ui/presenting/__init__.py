"""What a page, a route or a command shows, worked out once for all three. It knows no Flask and no terminal."""
