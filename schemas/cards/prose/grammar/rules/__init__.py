"""What cards and players may not do, may do or must do, what protects them, and what things cost."""
