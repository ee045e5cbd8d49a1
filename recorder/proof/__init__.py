"""Showing that a record is as it was made."""
