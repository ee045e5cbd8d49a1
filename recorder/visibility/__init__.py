"""Who sees what: copies of a match, its facts, a line and a state, with hidden cards redacted."""
