"""Questions about a state, which change nothing: options, views and positions."""
