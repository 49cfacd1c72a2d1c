"""Fill in a bracket."""
