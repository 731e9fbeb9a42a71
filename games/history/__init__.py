"""What was played: finding games, and reading, packing and exporting their steps."""
