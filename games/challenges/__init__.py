"""One deal, for people who aren't there at the same time."""
