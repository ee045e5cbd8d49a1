"""Messages for people, in Spanish and English, and the errors that carry them."""
