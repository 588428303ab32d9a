"""The prompt, and Tab completion."""
