"""What the user knows and the scores do not."""
