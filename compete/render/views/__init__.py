"""One view for each verb."""
