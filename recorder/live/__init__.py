"""Appending to a match while it is played: at a paper table, or from two seats."""
