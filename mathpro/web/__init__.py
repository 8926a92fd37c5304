"""The browser client: static files that use only the public API."""
