"""A player's page, and the downloads of their data."""
