"""Events: a list of rounds, each a race or a challenge, and a table of points."""
