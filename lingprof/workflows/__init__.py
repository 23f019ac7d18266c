"""What the commands do: run the stages, and keep their results in a dataset folder."""
