"""A tournament's rounds and tables: pairing them, finding them, and their records and results."""
