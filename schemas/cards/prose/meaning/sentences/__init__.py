"""From the steps of sentences to their effects."""
