"""Bookmakers' prices: their formats, their files, and the probabilities that they imply."""
