"""Running the site: backups, cleanup, background work, probes and demo data."""
