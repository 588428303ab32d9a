"""Names and sentences: matching what people type, and mentioning things by id."""
