"""Words that stand for cards and for amounts."""
