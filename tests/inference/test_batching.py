from hypothesis import given
from hypothesis import strategies as st

from lingprof.inference.batching import length_batches


@given(st.lists(st.integers(1, 60)))
def test_batches_hold_every_item_once_within_budget_and_padding(lengths):
    batches = length_batches(lengths, 50, padding=0.1)
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    for sizes in ([lengths[index] for index in batch] for batch in batches):
        assert len(sizes) == 1 or len(sizes) * max(sizes) <= min(50, sum(sizes) + 5)


def test_equal_lengths_fill_the_budget():
    assert length_batches([10] * 7, 30, padding=0) == [[0, 1, 2], [3, 4, 5], [6]]
