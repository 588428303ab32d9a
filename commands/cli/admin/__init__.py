"""The commands that check, copy and rescue campaigns."""
