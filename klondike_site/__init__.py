"""The Django project: settings, routes, the ASGI application and generated assets."""
