"""How clauses make sentences, and sentences an ability with its header."""
