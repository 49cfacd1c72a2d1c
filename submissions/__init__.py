"""Make an entry: the models, and what a user knows that the scores do not."""
