"""What a text says of the whole ability or card, and what it only recalls of the rules."""
