"""Parse and profile a researcher's own texts."""
