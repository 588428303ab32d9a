"""Decisions that wait for the GM. They take no entry number, and are outside the hash chain."""
