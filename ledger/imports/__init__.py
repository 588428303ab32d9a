"""Bringing in what people keep elsewhere: rosters, sheets of actions, and pilots."""
