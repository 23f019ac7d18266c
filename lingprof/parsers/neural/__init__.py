"""The parsers that come with lingprof: a network over a pretrained encoder."""
