"""The people whom a player has met in races and challenges, and the score against each."""
