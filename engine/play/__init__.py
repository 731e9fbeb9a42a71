"""A game in play, whichever its rules. The server and the browser's worker both run this."""
