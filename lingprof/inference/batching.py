"""Batches of similar length under a token budget."""

import math
from collections.abc import Sequence

# The padding that costs about as much as starting another pass, as a share of the budget.
TIGHT = 0.04


def length_batches(
    lengths: Sequence[float], budget: int, padding: float = math.inf
) -> list[list[int]]:
    """Indices in batches, shortest first, each within `budget` once padded to its longest item.

    A batch also ends before its padding passes the share `padding` of the budget. An item longer
    than the budget is a batch of its own.
    """
    batches: list[list[int]] = []
    used = 0.0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        used += lengths[index]
        padded = (len(batches[-1]) + 1) * lengths[index] if batches else math.inf
        if padded > budget or padded - used > padding * budget:
            batches.append([])
            used = lengths[index]
        batches[-1].append(index)
    return batches
