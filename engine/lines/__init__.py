"""Interpreting a move: the steps implied before it, the cards that its names mean, and its verb's rules."""
