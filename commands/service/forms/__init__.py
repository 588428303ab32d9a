"""Forms, made from the decisions' fields, for any front end that is not typed at."""
