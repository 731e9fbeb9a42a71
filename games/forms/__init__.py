"""Reads what visitors send in forms and query strings."""
