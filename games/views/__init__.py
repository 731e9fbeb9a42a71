"""Pages and endpoints. They read the request, call a service or a selector, and render."""
