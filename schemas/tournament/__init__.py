"""An organiser's files: lists, rosters, pairings and the penalty policy."""
