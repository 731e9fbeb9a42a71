"""The page of what waits for the visitor today."""
