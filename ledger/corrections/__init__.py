"""Changing what history says without changing what is stored."""
