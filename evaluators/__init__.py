"""Judge an entry: losses, bets, and how sure a difference is."""
