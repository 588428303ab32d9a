"""The types from below that front ends need. By subject, so that a command loads only its own."""
