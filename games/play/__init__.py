"""Starting a game, and applying its actions."""
