import itertools

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lingprof.parsers.neural.spanning import spanning_tree


def test_the_spanning_tree_is_the_best_with_one_root():
    def is_tree(heads):
        def reaches_root(word, steps=4):
            return word == 0 or (steps > 0 and reaches_root(heads[word - 1], steps - 1))

        return heads.count(0) == 1 and all(map(reaches_root, range(1, 5)))

    candidates = list(filter(is_tree, itertools.product(range(5), repeat=4)))
    for scores in np.random.default_rng(0).normal(size=(30, 5, 5)) + np.array([2, 0, 0, 0, 0]):
        best = max(candidates, key=lambda heads: scores[range(1, 5), heads].sum())
        assert spanning_tree(scores) == list(best)


@given(st.integers(2, 20), st.integers(0, 10_000), st.sampled_from([-3, 0, 3]), st.booleans())
def test_the_spanning_tree_scores_as_networkxs_does(size, seed, pull_to_root, with_ties):
    scores = np.random.default_rng(seed).normal(size=(size, size)).round(0 if with_ties else 9)
    scores[:, 0] += pull_to_root
    graph = nx.DiGraph()
    for word, head in itertools.product(range(1, size), range(size)):
        if word != head:
            graph.add_edge(head, word, weight=scores[word, head] + (1000 if head else 100))
    best = sum(scores[word, head] for head, word in nx.maximum_branching(graph).edges)
    heads = spanning_tree(scores)
    assert heads.count(0) == 1
    assert nx.is_arborescence(nx.DiGraph(zip(heads, range(1, size), strict=True)))
    assert scores[range(1, size), heads].sum() == pytest.approx(best)
