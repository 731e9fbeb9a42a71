"""Play with no connection: the service workers, and the app that a device downloads."""
