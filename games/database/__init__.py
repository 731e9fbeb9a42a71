"""Locks, batches, and the short path of a move through the database."""
