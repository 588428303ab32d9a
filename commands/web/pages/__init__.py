"""The routes that answer with a page."""
