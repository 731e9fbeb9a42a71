"""A visitor's preferences."""
