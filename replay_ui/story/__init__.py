"""A match's facts as people follow them: sentences, boards and ledgers. It knows no rules."""
