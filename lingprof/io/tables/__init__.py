"""Users' tables: CSV, TSV, JSON, JSON Lines, Parquet and Excel."""
