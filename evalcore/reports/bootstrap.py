"""Any other function of the truth and the predictions: the paired bootstrap.

The jackknife needs a smooth score, and a median is not one. The bootstrap needs only to call the
function, on draws picked again at random, with repeats. Every model gets the same picks.
"""

import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from math import isfinite, sqrt
from time import perf_counter

import numpy as np
from numpy import ndarray as Array

from .._support import inputs
from .._support.randomness import stream
from .._support.signatures import Metric, name_of
from .._support.undefined import Undefined
from .._support.words import _
from .._support.writing import printable
from .intervals import Interval, Score, no_interval, t_test
from .jackknife import ROUNDING, Draws, Spread
from .student import critical, p_value

RESAMPLES = 200  # they give a standard error to about 5%, which the degrees of freedom allow for
PATIENCE = 2.5  # the reader is told if one model will take more seconds than this


class Resampled(Score):
    def __init__(self, metric: Metric, draws: Draws, truth: Array, answers: Array) -> None:
        self.metric, self.truth, self.answers = metric, truth, answers
        value = metric(truth.copy(), answers.copy())
        if np.ndim(value) or not isinstance(inputs.plain(np.asarray(value)[()]), int | float):
            raise ValueError(f"{name_of(metric)} must give one number, but gave {value!r}.")
        if not isinstance(value, Undefined):
            value = float(value) if isfinite(value) else Undefined("the metric gave no number")
        super().__init__(value, draws)

    @cached_property
    def resampled(self) -> Array:
        """The score on each resample; NaN where it has none, as when a class was not picked."""
        rng, n, scores = stream(0, "bootstrap"), self.draws.n, np.full(RESAMPLES, np.nan)
        score, start, told = self._scorer(), perf_counter(), False
        with warnings.catch_warnings(action="ignore"):
            for done in range(RESAMPLES):
                times = np.bincount(rng.integers(n, size=n), minlength=n)[self.draws.of_row]
                with suppress(ValueError, ZeroDivisionError):
                    scores[done] = score(times)
                spent = perf_counter() - start
                if not told and spent > 1 and spent / (done + 1) * RESAMPLES > PATIENCE:
                    told = self._tell(spent / (done + 1) * RESAMPLES)
        return np.where(np.isfinite(scores), scores, np.nan)

    def _tell(self, seconds: float) -> bool:
        news = _(
            "Scoring {n} resamples of one model with {metric}: about {seconds:,.0f} s.",
            n=RESAMPLES,
            metric=name_of(self.metric),
            seconds=seconds,
        )
        print(printable(news), file=sys.stderr, flush=True)
        return True

    def _scorer(self) -> Callable[[Array], float]:
        """The score, given how many times each row was picked."""
        truth, answers = self.truth, self.answers
        if inputs.is_text(truth):  # equal labels side by side are much quicker to sort
            order = np.lexsort([answers, truth] if answers.ndim == 1 else [truth])
        else:
            order = np.arange(len(truth))

        def score(times: Array) -> float:
            rows = order.repeat(times[order])
            return self.metric(truth[rows], answers[rows])

        return score

    def _interval(self) -> Interval:
        """Percentiles, moved out as far as Student's t would move them (Hesterberg)."""
        scores, n = self.resampled[~np.isnan(self.resampled)], self.draws.n
        if len(scores) < RESAMPLES / 2:
            return no_interval("the metric has no value on most resamples")
        if np.ptp(scores) == 0:
            return no_interval("every resample gives the same result")
        beyond = p_value(sqrt(n / (n - 1)) * critical(n - 1)) / 2
        low, high = np.quantile(scores, [beyond, 1 - beyond], method="weibull").tolist()
        ends = min(low, self.value), max(high, self.value)
        return Interval(*ends, _("expanded percentile bootstrap"))

    def _gap(self, other: "Resampled") -> Interval:
        gaps, n = self.resampled - other.resampled, self.draws.n
        gaps, gap = gaps[~np.isnan(gaps)], self.value - other.value
        method = _("t-test with a paired bootstrap's standard error")
        if len(gaps) < RESAMPLES / 2:
            return no_interval("the metric has no value on most resamples")
        rounding = 100 * ROUNDING * max(abs(self.value), abs(other.value))
        if abs(gaps - gap).max() <= rounding:  # the least p that so many resamples, or draws, show
            p = max(2 / (len(gaps) + 1), 2 * 0.5**n) if abs(gap) > rounding else 1.0
            return no_interval("every resample gives the same result", _("paired bootstrap"), p)
        variance = float(gaps.var(ddof=1)) * n / (n - 1)
        return t_test(gap, Spread(variance, 1 / (1 / (n - 1) + 1 / (len(gaps) - 1))), method)
