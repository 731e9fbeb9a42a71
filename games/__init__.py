"""The one Django app: storage, sockets, pages and administration for every game."""
