"""10.11: the effects. Each class says what it needs chosen, and what it does."""
