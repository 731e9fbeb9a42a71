"""Clubs: their members, notices, events and monthly table."""
