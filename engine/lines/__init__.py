"""From a line's names to one play; what goes without saying; judges' and tables' statements."""
