"""Load models and run them quickly."""
