"""Abilities as data, and running them."""
