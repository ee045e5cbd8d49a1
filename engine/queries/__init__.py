"""Questions about a state or a card, which change nothing: options, ways to record a card, views and positions."""
