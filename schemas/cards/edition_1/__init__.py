"""Edition 1 of the card language. It is released, so what it reads never changes."""
