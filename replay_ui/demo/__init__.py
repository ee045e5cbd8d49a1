"""A small tournament to look at, played with unofficial cards."""
