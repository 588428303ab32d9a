"""How things stand at one point."""
