"""What every page shares: the visitor, forms, errors, middleware and streaming."""
