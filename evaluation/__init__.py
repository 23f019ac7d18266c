"""From outputs to scores: extraction, judging, metrics and the report."""
