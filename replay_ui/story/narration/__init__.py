"""Facts into sentences, in either language."""
