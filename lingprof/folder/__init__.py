"""The dataset folder: Parquet files and a card, laid out as a Hub dataset repository."""

from pathlib import Path

DEFAULT_FOLDER = Path("lingprof-dataset")
