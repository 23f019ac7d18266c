"""The dataset folder: Parquet files and a card, laid out as a Hub dataset repository."""
