"""Users' tables: CSV, TSV, JSON, JSON Lines and Parquet."""
