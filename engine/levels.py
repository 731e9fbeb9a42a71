"""How hard a winnable deal can be."""

LEVELS = EASY, MEDIUM, HARD = ("easy", "medium", "hard")
