"""Templates for the dataset card."""
