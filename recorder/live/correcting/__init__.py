"""Putting the record right when the table was: undoing moves, and correcting earlier ones or an added card."""
