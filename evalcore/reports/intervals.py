"""95% intervals by formula: how far a score could move on another sample of independent rows."""

from math import isnan, sqrt

import numpy as np
from numpy import ndarray as Array

from ..classification import Outcomes
from ..ranking import Ranking, beaten

Interval = tuple[float, float]
NONE = (np.nan, np.nan)
Z = 1.959964  # 95% of a bell curve lies within this many standard deviations


def share_interval(successes: float, n: float) -> Interval:
    """Wilson's interval for a share, such as accuracy, precision or recall.

    >>> [round(end, 2) for end in share_interval(5, 7)]
    [0.36, 0.92]
    """
    if n == 0:
        return NONE
    centre = (successes + Z**2 / 2) / (n + Z**2)
    reach = Z * sqrt(successes * (n - successes) / n + Z**2 / 4) / (n + Z**2)
    return (0.0 if successes == 0 else centre - reach), (1.0 if successes == n else centre + reach)


def f1_interval(counts: Outcomes) -> Interval:
    """F1 is 2s / (1 + s), where s is the share TP / (TP + FP + FN)."""
    low, high = share_interval(counts.tp, counts.tp + counts.fp + counts.fn)
    return 2 * low / (1 + low), 2 * high / (1 + high)


def mean_share_interval(successes: Array, sizes: Array) -> Interval:
    """For balanced accuracy: a normal interval, after sharing out two extra rights and wrongs."""
    k = len(sizes)
    padded = sizes + 4 / k
    shares = (successes + 2 / k) / padded
    reach = Z * sqrt(np.sum(shares * (1 - shares) / padded)) / k
    return max(0.0, float(shares.mean() - reach)), min(1.0, float(shares.mean() + reach))


def auc_interval(ranks: Ranking) -> Interval:
    """Every true AUC that would put the observed one within Z standard errors."""
    auc, m, n = ranks.roc_auc, len(ranks.positives), len(ranks.negatives)
    if isnan(auc):
        return NONE

    def typical_variance(a: Array | float) -> Array | float:
        return a * (1 - a) * (1 + ((m + n) / 2 - 1) * ((1 - a) / (2 - a) + a / (1 + a))) / (m * n)

    losses = beaten(ranks.negatives, ranks.positives)
    seen = np.var(ranks.wins / n) / m + np.var(losses / m) / n
    scale = _variance_scale(seen, typical_variance(auc), min(m, n))
    candidates = np.append(np.linspace(0, 1, 20_001), auc)
    kept = candidates[(candidates - auc) ** 2 <= Z**2 * scale * typical_variance(candidates)]
    return float(kept.min()), float(kept.max())


def average_precision_interval(ranks: Ranking) -> Interval:
    """Average precision is a mean over the positives, so treat it as a share of them."""
    ap, m = ranks.average_precision, len(ranks.positives)
    if isnan(ap):
        return NONE
    # How far each case pulls the score: it changes the precision at every positive below it.
    at = ranks.at_each_positive

    def pull(scores: Array, count: Array) -> Array:
        running = np.append(0, np.cumsum(count / (at.tp + at.fp) ** 2))
        return running[np.searchsorted(ranks.positives, scores, "right")]

    up, down = at.precision - ap + pull(ranks.positives, at.fp), pull(ranks.negatives, at.tp)
    seen = (np.sum(up**2) + np.sum(down**2)) / m**2
    size = m / _variance_scale(seen, ap * (1 - ap) / m, m)
    return share_interval(ap * size, size)


def _variance_scale(seen: float, typical: Array | float, cases: int) -> float:
    """How much more than typical these scores vary. It takes many cases to believe "less"."""
    if typical <= 0:
        return 1
    scale, trust = float(seen / typical), cases / (cases + 20)
    return max(scale, trust * scale + 1 - trust)
