"""One out-of-fold LinearSVR fit, and its Spearman correlation with the truth."""

import math
import warnings
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GroupKFold
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVR

from lingprof.statistics import (
    Estimate,
    Floats,
    Labels,
    Z,
    clustered_variance,
    correlation_interval,
    spearman,
)

FOLDS = 5


class Fit(NamedTuple):
    rho: float
    influence: Floats
    slope: float
    """The first feature's coefficient, averaged over folds."""


def assign_folds(duplicates: Labels, seed: int) -> Labels:
    """Each row's fold. Rows with one label in `duplicates` share a fold."""
    folds = np.zeros(len(duplicates), np.intp)
    splitter = GroupKFold(FOLDS, shuffle=True, random_state=seed)
    for fold, (_, held_out) in enumerate(splitter.split(duplicates, groups=duplicates)):
        folds[held_out] = fold
    return folds


def fit_out_of_fold(x: Floats, y: Floats, folds: Labels) -> Fit:
    """The mean over folds of Spearman between held-out predictions and `y`.

    Predictions are not pooled: each fold's intercept leans away from that fold's own mean, which
    gives a weak feature a negative pooled correlation.
    """
    rho, slope, influence = 0.0, 0.0, np.zeros(len(y))
    for fold in range(FOLDS):
        test = folds == fold
        scaler = StandardScaler().fit(x[~test])
        model = LinearSVR(random_state=0, tol=1e-3)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            # liblinear shrinks the intercept too, so the target is centred first.
            model.fit(scaler.transform(x[~test]), y[~test] - np.median(y[~test]))
        slope += model.coef_[0] / FOLDS
        # Summed by hand: a matrix product can round equal rows differently and break their tie.
        if found := spearman((scaler.transform(x[test]) * model.coef_).sum(1), y[test]):
            rho += found.rho * test.mean()
            influence[test] = found.influence * test.mean()
    return Fit(float(rho), influence, float(slope))


def interval(rho: float, influence: Floats, clusters: Labels, n: int | None = None) -> Estimate:
    """`n` is the number of distinct sentences, where a cluster holds several."""
    distinct, variance = len(np.unique(clusters)), clustered_variance(influence, clusters)
    return correlation_interval(rho, variance, n or distinct, distinct - FOLDS)


def gain(fit: Fit, baseline: Fit, duplicates: Labels) -> Estimate:
    """How much better `fit` is than `baseline` on the same rows, with a paired interval."""
    gap = fit.rho - baseline.rho
    margin = Z * math.sqrt(clustered_variance(fit.influence - baseline.influence, duplicates))
    return Estimate(gap, gap - margin, gap + margin)
