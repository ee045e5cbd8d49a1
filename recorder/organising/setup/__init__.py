"""What a tournament's tables are made from: its cards, roster, lists and readings."""
