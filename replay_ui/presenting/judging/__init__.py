"""What a judge is shown: findings, a dispute's evidence, other readings, a rewind and arreglos."""
