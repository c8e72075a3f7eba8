"""The clinic's blood test, as the labs on a rare illness use it."""

from functools import cache

from ...datasets import clinic
from ...metrics import Outcomes
from ...models import logistic_regression
from ...thresholds import Sweep, threshold_sweep


@cache
def _scored() -> Sweep:
    """One model, scoring 20,000 people whom it has not seen."""
    risk = logistic_regression(*clinic(2000, seed=1))
    X, y = clinic(20_000)
    return threshold_sweep(y, risk(X))


def screened(people: int, percent: float, threshold: float) -> Outcomes:
    """What it does on average, to the nearest person, when this percentage of people are ill."""
    rates, ill = _scored().at(threshold), round(people * percent / 100)
    tp, fp = round(ill * rates.recall), round((people - ill) * rates.false_positive_rate)
    return Outcomes(tp=tp, fp=fp, fn=ill - tp, tn=people - ill - fp)
