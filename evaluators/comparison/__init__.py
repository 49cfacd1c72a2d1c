"""Bootstrap, paired tests and ranking, written once for every kind of score."""
