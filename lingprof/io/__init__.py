"""Files, tables, rows, caches and workers: nothing here knows of grammar."""
