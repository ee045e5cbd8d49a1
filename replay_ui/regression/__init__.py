"""Running cases, and saying how they went."""
