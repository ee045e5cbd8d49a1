"""The parts of a text that change nothing: which cards, how many, on what condition and at what event."""
