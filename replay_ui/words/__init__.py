"""The words of pages and commands, in Spanish and English, and the rules as a text."""
