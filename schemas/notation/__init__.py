"""The `.acta` notation: a match as text."""
