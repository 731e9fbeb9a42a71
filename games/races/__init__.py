"""Races, their bots and their ratings."""
