"""Kelly stakes and what they earn."""
