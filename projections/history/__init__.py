"""How things came to be so."""
