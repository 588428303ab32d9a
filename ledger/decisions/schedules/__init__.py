"""Commands that are carried out as time passes, and deadlines."""
