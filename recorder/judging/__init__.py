"""What judges do: disputes, evidence, rulings, penalties and precedents. The engine advises, and they decide."""
