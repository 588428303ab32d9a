"""The exact chances of an action."""
