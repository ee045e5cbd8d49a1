"""Changes to a card that last."""
