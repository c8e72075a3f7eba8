"""The cases behind the labs on a rare class."""

from functools import cache

from ...datasets import two_clouds
from ...models import logistic_regression
from ...thresholds import Sweep, threshold_sweep


@cache
def scored_population(percent: float) -> Sweep:
    """One model, fit on balanced data, scoring 20,000 new cases with this share of positives."""
    risk = logistic_regression(*two_clouds(2000, seed=1))
    X, y = two_clouds(20_000, positive_share=percent / 100)
    return threshold_sweep(y, risk(X))
