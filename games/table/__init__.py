"""The pages where any game is started and played, whichever feature dealt it."""
