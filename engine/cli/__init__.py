"""`python -m engine`: the only part of the engine that reads files or a clock."""
