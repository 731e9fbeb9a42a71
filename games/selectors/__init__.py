"""Every read. Selectors change nothing."""
