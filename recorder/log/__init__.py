"""A match's entries, `append`, and what is derived from them. Nothing else writes a match's rows."""
