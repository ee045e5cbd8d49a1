"""The rules, a module to a section: what a play breaks, and what it does."""
