"""The names of what is on a character's sheet."""

# Each token's stat, and what one of them is called.
TOKENS = {"favors": "Favor", "secrets": "Secret", "packages": "Package", "knowledge": "Knowledge"}
# Actions that jail will take from the next downtime.
JAIL = "jail-time"
GOAL = "goal"
