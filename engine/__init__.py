"""The rules and solvers of every game. Pure: no Django, no clock and no global randomness."""
