"""Messages as data: a template with typed parts, which each medium words in its own way."""
