"""A match's facts as people follow them: sentences, boards and ledgers. `shapes` has what a page is sent."""
