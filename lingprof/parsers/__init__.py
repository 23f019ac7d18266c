"""Parsers: from the text of a sentence to its tree."""
