"""From prompts to raw outputs."""
