"""Batches of similar length under a token budget."""

from collections.abc import Sequence


def length_batches(lengths: Sequence[float], budget: int) -> list[list[int]]:
    """Indices in batches, shortest first, each within `budget` once padded to its longest item.

    An item longer than the budget is a batch of its own.
    """
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * lengths[index] > budget:
            batches.append([])
        batches[-1].append(index)
    return batches
