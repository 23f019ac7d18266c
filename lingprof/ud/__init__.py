"""Universal Dependencies: trees, CoNLL-U, and the counts and features of a tree."""
