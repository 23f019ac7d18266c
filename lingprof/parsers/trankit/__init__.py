"""Trankit, which cannot share an environment with `datasets` and so runs in its own."""
