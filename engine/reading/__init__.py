"""Finds the setups in a file or a pasted text, for any game. A game adds its own `Formats`."""
