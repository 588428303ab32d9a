"""The `downtime` program."""
