"""The Learn page, and the lesson player for any game's board."""
