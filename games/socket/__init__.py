"""The game protocol, spoken on a websocket or through the actions view."""
