"""What the phrases within a clause come to: cards, players, events, durations and conditions."""
