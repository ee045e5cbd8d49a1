"""What a match is made of: terms, printed cards, setup, state, moves and readings."""
