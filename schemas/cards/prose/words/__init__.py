"""Spanish words: the vocabulary, its conjugation, tokens, and the patterns that are matched against them."""
