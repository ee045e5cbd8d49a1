"""Who may come in: accounts, staff, tokens and links, and the matches that each may find."""
