"""Tests and effect sizes for many features' means in several groups at once."""

from math import comb
from typing import NamedTuple

import numpy as np
from scipy.special import fdtrc, stdtrit

from lingprof.errors import LingprofError
from lingprof.statistics import Estimate, Floats, Labels

_TINY = 1e-9


class Difference(NamedTuple):
    means: list[float]
    first: int
    second: int
    """The groups whose difference `effect` is: the two that there are, or the farthest apart."""
    effect: Estimate
    p_value: float


def length_terms(lengths: Floats) -> Floats:
    """Features are counts, or shares of the length, so they follow it in one of these ways."""
    terms = np.column_stack([lengths, np.log(lengths), 1 / lengths])
    basis, sizes, _ = np.linalg.svd(terms - terms.mean(0), full_matrices=False)
    kept: Floats = basis[:, sizes > _TINY * np.abs(terms).sum()] * np.sqrt(len(lengths))
    return kept


def differences(values: Floats, groups: Labels, controls: Floats) -> list[Difference | None]:
    """For each column of `values`, its means, and how they differ at equal `controls`.

    A feature is mostly 0 in short sentences. Welch's test then finds too much in a small group of
    zeros, and Student's in a small group with one exception, so the larger p-value is taken.
    """
    sizes = np.bincount(groups)
    design = np.column_stack([np.eye(k := len(sizes))[groups], controls])
    freedom = len(design) - design.shape[1]
    if freedom < 1 or np.linalg.matrix_rank(design.T @ design) < design.shape[1]:
        raise LingprofError(
            "Length cannot be controlled for, since it tells the groups apart by itself or there "
            "are too few rows. Leave out --control-length."
        )
    solver = np.linalg.solve(design.T @ design, design.T)
    unexplained = (1 - np.einsum("ij,ji->i", design, solver)).clip(_TINY)
    weights = solver[:k]
    found: list[Difference | None] = []
    for column in values.T:
        fitted = solver @ column
        squares, means = (column - design @ fitted) ** 2, fitted[:k]
        scale = _TINY * (np.abs(column).max() + _TINY)
        if squares.max() < scale**2 and np.ptp(means) < scale:
            found.append(None)
            continue
        pooled = max(squares.sum() / freedom, scale**2)
        student = pooled * weights @ weights.T
        welch = weights * (squares / unexplained) @ weights.T + _TINY * student
        p_value = max(_student(means, student, freedom), _welch(means, welch, sizes))
        first, second = (0, 1) if k == 2 else (int(means.argmax()), int(means.argmin()))
        pair = np.eye(k)[first] - np.eye(k)[second]
        error = max(pair @ each @ pair for each in (student, welch)) / pooled
        least = min(freedom, _welch_freedom(welch, sizes, [first, second]))
        effect = _hedges(pair @ means / np.sqrt(pooled), error, freedom, least, comb(k, 2))
        found.append(
            Difference(
                (np.bincount(groups, column) / sizes).tolist(), first, second, effect, p_value
            )
        )
    return found


def _mean_square(means: Floats, covariance: Floats) -> float:
    """Wald's statistic for the means being equal, over its degrees of freedom."""
    steps = np.diff(np.eye(len(means)), axis=0)
    gaps = steps @ means
    return float(gaps @ np.linalg.solve(steps @ covariance @ steps.T, gaps) / len(gaps))


def _student(means: Floats, covariance: Floats, freedom: int) -> float:
    return float(fdtrc(len(means) - 1, freedom, _mean_square(means, covariance)))


def _welch(means: Floats, covariance: Floats, sizes: Labels) -> float:
    k = len(means)
    freedom = _welch_freedom(covariance, sizes, list(range(k)))
    statistic = _mean_square(means, covariance) / (1 + 2 * (k - 2) / (3 * freedom))
    return float(fdtrc(k - 1, freedom, statistic))


def _welch_freedom(covariance: Floats, sizes: Labels, groups: list[int]) -> float:
    precision = 1 / np.diag(covariance)[groups]
    spread = ((1 - precision / precision.sum()) ** 2 / (sizes[groups] - 1)).sum()
    return float((len(groups) ** 2 - 1) / (3 * spread))


def _hedges(d: float, variance: float, freedom: int, least: float, pairs: int) -> Estimate:
    """The interval allows for the pair having been chosen from all `pairs`."""
    g = float(d * (1 - 3 / (4 * freedom - 1)))
    margin = float(stdtrit(least, 1 - 0.025 / pairs) * np.sqrt(variance + g**2 / (2 * freedom)))
    return Estimate(g, g - margin, g + margin)
