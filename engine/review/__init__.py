"""A finished game's review, for any game with a solver. `study.study` makes one."""
