"""What lingprof knows of each language."""
