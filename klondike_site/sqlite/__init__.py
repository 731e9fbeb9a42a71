"""A database backend, which Django finds in `base`."""
