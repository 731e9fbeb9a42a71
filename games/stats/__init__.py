"""Each player's totals, and the leaderboards."""
