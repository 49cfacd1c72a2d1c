"""One file a verb. Each takes paths or frames, and returns a result that holds frames."""
