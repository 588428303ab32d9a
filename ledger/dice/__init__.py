"""Rolling dice, and reading them."""
