"""From the steps of a printed line to its abilities."""
