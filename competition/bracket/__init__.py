"""The tournament as a tree, and exact and sampled reasoning on it."""
