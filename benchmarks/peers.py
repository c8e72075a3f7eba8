"""The standard tests and scipy's BCa interval, written without `evalcore`."""

import warnings
from typing import Any

import numpy as np
from numpy import ndarray as Array
from scipy import stats

RESAMPLES = 499
MEANS = ("accuracy", "recall", "log loss", "Brier score", "MAE", "MSE", "RMSE", "R²")


def row_values(name: str, y: Array, p: Array) -> Array:
    if name in ("accuracy", "recall"):
        return 1.0 * (y == p)
    if name == "log loss":
        given = p[np.arange(len(y)), y] if p.ndim == 2 else np.where(y, p, 1 - p)
        return -np.log(given.clip(np.finfo(float).eps))
    if name == "cost":
        return 5.0 * (y & ~p) + (~y & p)
    return abs(y - p) if name in ("MAE", "median error") else (y - p) ** 2


def weighted(name: str, y: Array, p: Array, w: Array) -> Array:
    """The metric for each row of `w`, which says how many times each case counts."""
    if name in ("ROC AUC", "average precision"):  # the scores have no ties
        w, y = w[:, np.argsort(-p)], y[np.argsort(-p)]
        found, flagged = (w * y).cumsum(axis=1), w.cumsum(axis=1)
        if name == "ROC AUC":
            return (w * ~y * found).sum(axis=1) / found[:, -1] / (flagged - found)[:, -1]
        return (w * y * found / flagged.clip(1)).sum(axis=1) / found[:, -1]
    if name == "median error":
        errors = row_values(name, y, p)
        below = w[:, errors.argsort()].cumsum(axis=1)
        return np.sort(errors)[(below >= below[:, -1:] / 2).argmax(axis=1)]
    if name in (*MEANS, "cost"):
        w = w * y if name == "recall" else w
        mean = w @ row_values(name, y, p) / w.sum(axis=1)
        if name == "R²":
            return 1 - mean / (w @ y**2 / w.sum(axis=1) - (w @ y / w.sum(axis=1)) ** 2)
        return np.sqrt(mean) if name == "RMSE" else mean
    classes = np.arange(max(y.max(), p.max(), 1) + 1)
    truth, called = y[:, None] == classes, p[:, None] == classes
    tp, actual, flagged = (w @ (1.0 * each) for each in (truth & called, truth, called))
    f1 = 2 * tp / (actual + flagged)
    return {
        "precision": lambda: (tp / flagged)[:, 1],
        "F1": lambda: f1[:, 1],
        "balanced accuracy": lambda: np.nanmean(tp / actual, axis=1),
        "macro F1": lambda: np.nanmean(f1, axis=1),
        "weighted F1": lambda: np.nansum(f1 * actual, axis=1) / actual.sum(axis=1),
    }[name]()


def delong(y: Array, a: Array, b: Array) -> tuple[float, float]:
    """The gap in AUC, and its variance."""

    def placements(scores: Array) -> list[Array]:
        ranks = stats.rankdata(scores)
        return [(ranks[c] - stats.rankdata(scores[c])) / (~c).sum() for c in (y, ~y)]

    positives, negatives = (
        np.subtract(*each) for each in zip(*map(placements, (a, b)), strict=True)
    )
    return positives.mean(), sum(each.var(ddof=1) / len(each) for each in (positives, negatives))


def _test(name: str, y: Array, a: Array, b: Array, groups: Array, rng: Any) -> bool:
    n = groups[-1] + 1
    if name in MEANS:
        counted = y if name == "recall" else np.ones(len(y), bool)
        lead = (row_values(name, y, a) - row_values(name, y, b))[counted]
        if name in ("accuracy", "recall") and n == len(y):
            return lead.sum() ** 2 > stats.chi2.isf(0.05, 1) * abs(lead).sum()
        sizes = np.bincount(groups[counted])
        by_group = np.bincount(groups[counted], lead)[sizes > 0]
        return stats.ttest_1samp(by_group, 0).pvalue < 0.05
    if name == "ROC AUC" and n == len(y):
        gap, variance = delong(y, a, b)
        return gap**2 > stats.chi2.isf(0.05, 1) * variance
    if n == len(y) and a.dtype.kind != "f":  # equal rows need resampling only as a count
        _, rows, times = np.unique((y * 100 + a) * 100 + b, return_index=True, return_counts=True)
        y, a, b, w = y[rows], a[rows], b[rows], 1.0 * rng.multinomial(n, times / n, RESAMPLES)
    else:
        w = _counts(rng.integers(n, size=(RESAMPLES, n)), n)[:, groups]
    low, high = np.nanquantile(weighted(name, y, a, w) - weighted(name, y, b, w), [0.025, 0.975])
    return low > 0 or high < 0


def standard_test(*arguments: Any) -> bool:
    """Whether McNemar's, DeLong's, the paired t-test or the paired percentile bootstrap rejects."""
    with warnings.catch_warnings(action="ignore"):
        return bool(_test(*arguments))


def _counts(picks: Array, n: int) -> Array:
    cells = picks + n * np.arange(len(picks))[:, None]
    return np.bincount(cells.ravel(), minlength=len(picks) * n).reshape(-1, n).astype(float)


def bca(name: str, y: Array, a: Array, b: Array | None, groups: Array, rng: Any) -> Any:
    """For A's score, or for its lead over B. Groups are resampled whole."""
    n = groups[-1] + 1

    def statistic(picks: Array, axis: int) -> Array:
        w = _counts(np.atleast_2d(picks), n)[:, groups]
        scores = weighted(name, y, a, w) - (0 if b is None else weighted(name, y, b, w))
        return scores.reshape(picks.shape[:-1])

    with warnings.catch_warnings(action="ignore"):
        found = stats.bootstrap((np.arange(n),), statistic, n_resamples=RESAMPLES, rng=rng)
    return found.confidence_interval
