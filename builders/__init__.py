"""Treebanks, prompts and the paper's generations as datasets; publishing."""
