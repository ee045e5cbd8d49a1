"""Printed card text, read as a script."""
