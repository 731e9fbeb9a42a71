"""The lesson player, for any game's board."""
