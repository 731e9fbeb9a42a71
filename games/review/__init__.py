"""Replays, and the coach's review of a finished game."""
