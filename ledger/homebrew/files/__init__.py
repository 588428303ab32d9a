"""Homebrew: stats, random tables and actions that a GM writes in TOML.

A file is checked once, when it is added, and then stored as it was written. It loads into the
model of `ledger.homebrew.language`, and nothing in it is evaluated as code.
"""
