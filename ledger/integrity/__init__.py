"""Showing that history is whole, and copying, joining and rescuing it."""
