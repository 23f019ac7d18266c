"""The best dependency tree for a matrix of arc scores, by Chu, Liu and Edmonds's algorithm.

It is written out because `ufal.chu_liu_edmonds` needs a compiler from Python 3.13 on, and
networkx's takes longer than the network does.
"""

import numpy as np
from numpy.typing import NDArray

ArcScores = NDArray[np.float64]
Nodes = NDArray[np.intp]


def spanning_tree(scores: ArcScores) -> list[int]:
    """The heads of the best tree with exactly one root, from dependents x heads scores."""
    penalty = len(scores) * np.ptp(scores) + 1
    scores = scores.copy()
    np.fill_diagonal(scores, -np.inf)
    heads = _best_heads(scores)
    if np.count_nonzero(heads[1:] == 0) > 1:
        scores[:, 0] -= penalty  # A second arc from the root now costs more than it could gain.
        heads = _best_heads(scores)
    return [int(head) for head in heads[1:]]


def is_tree(heads: Nodes) -> bool:
    """Whether these heads, one for each word, have one root and no cycle."""
    return np.count_nonzero(heads == 0) == 1 and not len(_cycle(np.append(0, heads)))


def _best_heads(scores: ArcScores) -> Nodes:
    """Give each word its best head; merge any cycle into one node, and unmerge in reverse."""
    merges = []
    while True:
        heads: Nodes = scores.argmax(axis=1)
        heads[0] = 0
        cycle = _cycle(heads)
        if not len(cycle):
            break
        rest = np.delete(np.arange(len(heads)), cycle)
        leaving = scores[np.ix_(rest, cycle)]
        entering = scores[np.ix_(cycle, rest)] - scores[cycle, heads[cycle], None]
        merges.append((heads, rest, cycle[leaving.argmax(axis=1)], cycle[entering.argmax(axis=0)]))
        scores = np.pad(scores[np.ix_(rest, rest)], (0, 1), constant_values=-np.inf)
        scores[:-1, -1], scores[-1, :-1] = leaving.max(axis=1), entering.max(axis=0)
    for unmerged, rest, exits, entries in reversed(merges):
        others, into = heads[:-1], heads[-1]
        unmerged[rest] = np.where(others == len(rest), exits, rest.take(others, mode="clip"))
        unmerged[entries[into]] = rest[into]
        heads = unmerged
    return heads


def _cycle(heads: Nodes) -> Nodes:
    """The words of one cycle, or none if every word reaches the root."""
    ancestors = heads
    for _ in range(len(heads).bit_length()):
        ancestors = ancestors[ancestors]
    if not (start := ancestors.max()):
        return heads[:0]
    cycle = [start]
    while heads[cycle[-1]] != start:
        cycle.append(heads[cycle[-1]])
    return np.array(cycle)
