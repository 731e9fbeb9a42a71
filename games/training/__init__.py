"""Rated positions with every card shown."""
