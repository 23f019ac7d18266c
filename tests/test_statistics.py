import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lingprof.statistics import (
    correlation_interval,
    difference,
    spearman,
    stratified_rate,
    stratified_variance,
)

TARGETS = np.array([0.0, 1, 2, 4, 6])
pairs = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 6)), min_size=3, max_size=40)


@given(pairs)
def test_spearman_equals_scipys(rows):
    x, y = np.array(rows, float).T
    found = spearman(x, y)
    if len(set(x)) == 1 or len(set(y)) == 1:
        assert found is None
    else:
        expected = stats.spearmanr(x, y)
        assert (found.rho, found.p_value) == pytest.approx(tuple(expected), abs=1e-6)


def test_influence_is_the_effect_of_leaving_a_row_out():
    rng = np.random.default_rng(0)
    x = rng.integers(0, 5, 2000).astype(float)
    y = rng.poisson(1 + x).astype(float)
    found = spearman(x, y)
    effects = [found.rho - spearman(np.delete(x, i), np.delete(y, i)).rho for i in range(30)]
    assert found.influence[:30] == pytest.approx(effects, abs=1e-5)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5)), min_size=1, max_size=60))
def test_a_rates_interval_holds_it_and_is_never_a_point(rows):
    hits, cells = np.array(rows).T
    rate, low, high = stratified_rate(hits.astype(bool), cells)
    assert 0 <= low <= rate == hits.mean() <= high <= 1
    assert high > low


def test_with_one_output_a_cell_the_interval_is_wilsons():
    hits = np.arange(40) < 12
    wilson = stats.binomtest(12, 40).proportion_ci(method="wilson")
    assert stratified_rate(hits, np.arange(40))[1:] == pytest.approx(tuple(wilson))


@pytest.mark.parametrize(("n_cells", "samples"), [(100, 50), (100, 2), (5, 50), (5, 3)])
def test_rate_intervals_cover_95_percent(n_cells, samples):
    rng = np.random.default_rng(0)
    cells = np.repeat(np.arange(n_cells), samples)
    covered, covered_gap = [], []
    for _ in range(1500):
        truths = rng.beta(0.5, 0.9, (2, n_cells))
        one, other = (stratified_rate(rng.random(len(cells)) < p[cells], cells) for p in truths)
        gap = difference(one, other)
        covered.append(one.low <= truths[0].mean() <= one.high)
        covered_gap.append(gap.low <= truths[0].mean() - truths[1].mean() <= gap.high)
    # Ignoring the cells would cover over 98% in the large designs.
    most = 0.97 if len(cells) >= 200 else 0.99
    assert 0.93 <= np.mean(covered) <= most
    assert 0.93 <= np.mean(covered_gap) <= most


@pytest.mark.parametrize("samples", [50, 3])
@pytest.mark.parametrize("slope", [0, 0.4, 2])
def test_correlation_intervals_cover_95_percent(slope, samples):
    rng = np.random.default_rng(0)

    def draw(per_cell):
        targets = np.repeat(TARGETS, per_cell)
        return spearman(targets, rng.poisson(1 + slope * targets).astype(float))

    truth, cells = draw(40_000).rho, np.repeat(np.arange(5), samples)
    intervals = [
        correlation_interval(
            c.rho, stratified_variance(c.influence, cells), len(cells), len(cells) - 5
        )
        for c in (draw(samples) for _ in range(800))
    ]
    coverage = np.mean([low <= truth <= high for _, low, high in intervals])
    assert (0.93 <= coverage <= 0.975) if samples == 50 else coverage >= 0.92
