"""Any other function of the truth and the predictions: the paired bootstrap.

The jackknife needs a smooth score, and a median is not one. The bootstrap needs only to call the
function, on draws picked again at random, with repeats. Every model gets the same picks.
"""

import sys
import warnings
from contextlib import suppress
from functools import cached_property
from math import inf, isfinite, sqrt
from time import perf_counter

import numpy as np
from numpy import ndarray as Array

from .._support import inputs
from .._support.randomness import random_generator
from .._support.signatures import Metric, is_known, name_of, takes, unwrapped
from .._support.undefined import Undefined
from ..text.words import _
from ..text.writing import printable
from .intervals import Interval, Score, no_interval, t_test
from .jackknife import ROUNDING, Count, Draws, Spread
from .t_distribution import LEVEL, critical, p_value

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
        self._check_rows_can_move()

    def _check_rows_can_move(self) -> None:
        """Weights that the function holds for itself would stay put while the rows move."""
        rows, answers = random_generator(0, "order").permutation(len(self.truth)), self.answers
        try:
            self._score(np.append(rows, 0))
            moved = self._score(rows)
        except (ValueError, IndexError, TypeError):
            moved = inf
        else:  # a metric of the top k may break ties by order, and short floats round by it
            tied = answers.dtype.kind == "f" and len(np.unique(answers)) < answers.size
            if tied or {self.truth.dtype.char, answers.dtype.char} & {"e", "f"}:
                return
        if abs(moved - self.value) > 1e-4 * abs(self.value) + ROUNDING * len(rows):
            raise ValueError(
                f"{name_of(self.metric)} depends on the rows' order or number, so they cannot be "
                "resampled. Give it any weights as a keyword: partial(metric, sample_weight=w)."
            )

    def _score(self, rows: Array, **more: Array) -> float:
        """A keyword with a value for each row, such as `sample_weight`, goes with its rows."""
        keywords = unwrapped(self.metric)[1].items()
        own = {
            k: np.asarray(v)[rows]
            for k, v in keywords
            if k != "labels" and np.shape(v)[:1] == self.truth.shape[:1]
        }
        return self.metric(self.truth[rows], self.answers[rows], **own, **more)

    @cached_property
    def resampled(self) -> Array:
        """The score on each resample; NaN where it has none, as when a class was not picked."""
        rng, n, scores = random_generator(0, "bootstrap"), self.draws.n, np.full(RESAMPLES, np.nan)
        order, start, told = np.arange(len(self.truth)), perf_counter(), False
        if inputs.is_text(self.truth):  # equal labels side by side are much quicker to sort
            order = np.lexsort([self.answers] * (self.answers.ndim == 1) + [self.truth])
        with warnings.catch_warnings(action="ignore"):
            for done in range(RESAMPLES):
                times = np.bincount(rng.integers(n, size=n), minlength=n)[self.draws.of_row]
                with suppress(ValueError, ZeroDivisionError):
                    scores[done] = self._score_repeated(order, times[order])
                spent = perf_counter() - start
                if not told and spent > 1 and spent / (done + 1) * RESAMPLES > PATIENCE:
                    told = self._say_how_long(spent / (done + 1) * RESAMPLES)
        return np.where(np.isfinite(scores), scores, np.nan)

    def _score_repeated(self, rows: Array, times: Array) -> float:
        """scikit-learn is slow on text, and can be told a row's repeats as its weight."""
        weighs = is_known(self.metric) and "sample_weight" not in unwrapped(self.metric)[1]
        if weighs and inputs.is_text(self.truth) and takes(self.metric, "sample_weight"):
            return self._score(rows[times > 0], sample_weight=times[times > 0])
        return self._score(rows.repeat(times))

    def _say_how_long(self, seconds: float) -> bool:
        news = _(
            "Scoring {n} resamples of one model with {metric}: about {seconds:,.0f} s.",
            n=RESAMPLES,
            metric=name_of(self.metric),
            seconds=seconds,
        )
        print(printable(news), file=sys.stderr, flush=True)
        return True

    def _obstacle(self) -> Interval | None:
        if name_of(self.metric) == "max_error":
            return no_interval("the bootstrap does not work for a maximum")
        if obstacle := super()._obstacle():
            return obstacle
        if np.isnan(self.resampled).mean() > LEVEL:  # more than an interval may leave out
            return no_interval("the metric has no value on too many resamples")
        return None

    def _rests_on(self, other: "Resampled", reach: float) -> Count:
        """The rows on which they differ; for scores of two classes, at most the rarer class."""
        ours, theirs = (each.answers.reshape(len(self.truth), -1) for each in (self, other))
        differing = self.draws.count((ours != theirs).any(axis=1))
        classes, sizes = np.unique(self.truth, return_counts=True)
        if len(classes) == 2 and self.truth.ndim == 1 and len(np.unique(ours)) > 2:
            return differing.at_most(self.draws.count(self.truth == classes[sizes.argmin()]))
        return differing

    def _interval(self) -> Interval:
        """Percentiles, moved out as far as Student's t would move them (Hesterberg)."""
        scores, n = self.resampled[~np.isnan(self.resampled)], self.draws.n
        if np.ptp(scores) == 0:
            return no_interval("every resample gives the same result")
        beyond = p_value(sqrt(n / (n - 1)) * critical(n - 1)) / 2
        low, high = np.quantile(scores, [beyond, 1 - beyond], method="weibull").tolist()
        return Interval(low, high, _("expanded percentile bootstrap")).holding(self.value)

    def _gap(self, other: "Resampled") -> Interval:
        gaps, n = self.resampled - other.resampled, self.draws.n
        gaps, gap = gaps[~np.isnan(gaps)], self.value - other.value
        method = _("t-test with a paired bootstrap's standard error")
        rounding = 100 * ROUNDING * max(abs(self.value), abs(other.value))
        if abs(gaps - gap).max() <= rounding:  # t is infinite, but so many draws can show no more
            p = 0.5**n if abs(gap) > rounding else 1.0
            return no_interval("every resample gives the same result", _("paired bootstrap"), p)
        variance = float(gaps.var(ddof=1)) * n / (n - 1)
        return t_test(gap, Spread(variance, 1 / (1 / (n - 1) + 1 / (len(gaps) - 1))), method)
