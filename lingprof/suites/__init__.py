"""Suites: the language, treebanks, properties, values and wording of an evaluation."""
