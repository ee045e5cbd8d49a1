"""Recorded games as regression tests."""
