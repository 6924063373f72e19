"""The rules of each game, and nothing else."""
