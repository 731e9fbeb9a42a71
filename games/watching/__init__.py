"""The link with which friends watch a game live."""
