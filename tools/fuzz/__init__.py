"""Harnesses for atheris, run outside CI."""
