"""Putting a campaign's rules together from the core, its game and its homebrew."""
