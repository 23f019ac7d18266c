"""Profiling-UD's features, and the counts that prompts control."""
