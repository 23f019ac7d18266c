"""The columns of the dataset's configs, which every stage reads and writes."""
