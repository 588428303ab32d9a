"""Rules as data: `language` says what an action is, and `files` reads a GM's TOML into it."""
