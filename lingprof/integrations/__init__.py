"""lingprof inside other tools: TRL, Inspect and lm-evaluation-harness."""
