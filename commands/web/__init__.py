"""The web server. A route parses, calls the service and shows."""
