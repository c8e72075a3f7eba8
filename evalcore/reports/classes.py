"""Scores that combine several classes' counts, such as F1: the jackknife, with Student's t."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import inf
from typing import Any

import numpy as np
from numpy import ndarray as Array

from ..metrics import Outcomes
from ..text.words import _
from .intervals import Interval, Score, deciding_class, effective_wilson, t_test
from .jackknife import Count, Draws, design_effects, satterthwaite
from .shares import class_interval

Statistic = Callable[[Array], Array]  # of a table of counts: truth × A × B


class TwoClasses(Score):
    """With few positives, a kind of row may happen not to turn up, and the jackknife then misses
    its variance. So half a row is first added to each cell of truth × A × B, as Agresti and Min
    do for paired shares. For one model that is Agresti and Caffo's whole row in each cell.
    With groups, a "row" is as many rows as are worth one independent case.
    """

    def __init__(
        self, value: float, draws: Draws, metric: str, kind: str, actual: Array, flagged: Array
    ) -> None:
        """`kind` is "binary" for the positive class alone, or an average over both."""
        super().__init__(value, draws)
        self.metric, self.kind, self.actual, self.flagged = metric, kind, actual, flagged

    def _score(self, table: Array) -> Array:
        """`table[truth, prediction]` holds counts, or arrays of them."""
        (tn, fp), (fn, tp) = table
        score = getattr(Outcomes(tp, fp, fn, tn), self.metric)
        if self.kind == "binary":
            return score
        weight = (tp + fn) / (tp + fp + fn + tn) if self.kind == "weighted" else 0.5
        return weight * score + (1 - weight) * getattr(Outcomes(tn, fn, fp, tp), self.metric)

    def _in_a_pair(self, table: Array) -> Array:
        """A constant gives its one answer on the added rows too."""
        if self.flagged.all() or not self.flagged.any():
            table = table.sum(axis=1, keepdims=True) * np.eye(2)[int(self.flagged[0]), :, None]
        return self._score(table)

    def _interval(self) -> Interval:
        if self.kind == "binary":  # a plain share, but of cases that differ from model to model
            actual, flagged = self.actual, self.flagged
            cells = [actual & flagged, ~actual & flagged, actual & ~flagged]
            counts = [self.draws.sums(each) for each in cells]
            return class_interval(self.metric, self.value, self.draws, counts)

        def of(flagged: Array) -> Interval:
            method = _("jackknife t, with the Agresti-Caffo adjustment")
            return self._adjusted(flagged, flagged, lambda t: self._score(t.sum(axis=2)), method)

        found = of(self.flagged).holding(self.value)  # the added rows move its centre
        if self.draws.grouped:  # as in `effective_wilson`, none may claim more than a perfect score
            low, high = min(found.low, of(self.actual).low), max(found.high, of(~self.actual).high)
            found = found._replace(low=low, high=high)
        return found.within(0.0, 1.0)

    def _gap(self, other: "TwoClasses") -> Interval:
        def gap(table: Array) -> Array:
            return self._in_a_pair(table.sum(axis=2)) - other._in_a_pair(table.sum(axis=1))

        method = _("jackknife t-test, with the Agresti-Min adjustment")
        found = self._adjusted(self.flagged, other.flagged, gap, method)
        return found.holding(self.value - other.value).within(-1.0, 1.0)

    def _rests_on(self, other: "TwoClasses", reach: float) -> Count:
        return self.draws.count(self.flagged != other.flagged)

    def _adjusted(self, a: Array, b: Array, statistic: Statistic, method: str) -> Interval:
        cell, case = 4 * self.actual + 2 * a + b, np.ones(8)
        if self.draws.grouped:
            own = np.array([self.draws.sums(cell == each) for each in range(8)])
            case = design_effects(own.reshape(2, 4, -1)).repeat(4)
        table = (np.bincount(cell, minlength=8) + case / 2).reshape(2, 2, 2, 1)
        centre = statistic(table).item()

        def without(counts: Array) -> Array:
            return statistic(table - counts.reshape(2, 2, 2, -1)) - centre

        one_case = without(np.diag(case))
        shifts = without(own) if self.draws.grouped else one_case[cell]
        seen, added = self.draws.spread(shifts, self.actual), one_case @ one_case / 2
        spread = satterthwaite(np.array([seen.variance, added]), np.array([seen.df, inf]))
        if self.draws.grouped:  # added rows say nothing of how groups differ
            spread = spread._replace(df=seen.df)
        return t_test(centre, spread, method)


class Tally:
    """TP, FP and FN for each pair of a class and a draw that occurs, so never classes × classes."""

    def __init__(self, truth: Array, predicted: Array, k: int, draws: Draws) -> None:
        wrong = np.flatnonzero(truth != predicted)  # one class's FN, and another's FP
        label = np.append(truth, predicted[wrong])
        draw = np.append(draws.of_row, draws.of_row[wrong])
        outcome = np.append(2 * (truth != predicted), np.ones(len(wrong), int))
        pairs, pair = np.unique(label * draws.n + draw, return_inverse=True)
        self.label, self.draw = np.divmod(pairs, draws.n)
        self.counts = np.array([np.bincount(pair, outcome == each) for each in range(3)])
        self.totals = np.array([np.bincount(self.label, each, k) for each in self.counts])

    def by_class(self) -> Iterator[Array]:
        """For each class, the counts of the draws that have any."""
        starts = np.searchsorted(self.label, range(self.totals.shape[1] + 1))
        return (self.counts[:, start:end] for start, end in pairwise(starts))


@dataclass(frozen=True, eq=False)
class Classified:
    """Each row's true and predicted class, as its place in `classes`."""

    classes: list[Any]
    truth: Array
    predicted: Array
    draws: Draws

    @cached_property
    def tally(self) -> Tally:
        return Tally(self.truth, self.predicted, len(self.classes), self.draws)


class ClassAverage(Score):
    """The mean over classes of precision, recall or F1, or the mean weighted by their sizes."""

    def __init__(self, value: float, metric: str, weighted: bool, rows: Classified) -> None:
        super().__init__(value, rows.draws)
        self.metric, self.weighted, self.rows, self.tally = metric, weighted, rows, rows.tally

    def _weighted_scores(self, counts: Array) -> tuple[Array, Array]:
        """Each class's score times its weight, and that weight. A class with no score has none."""
        tp, fp, fn = counts
        scores = getattr(Outcomes(tp, fp, fn, 0), self.metric)
        weights = ~np.isnan(scores) * (tp + fn if self.weighted else 1.0)
        return np.nan_to_num(scores) * weights, weights

    @cached_property
    def shifts(self) -> Array:
        """Leaving out a draw changes only the classes that it touches."""
        tally, before = self.tally, self._weighted_scores(self.tally.totals)
        after = self._weighted_scores(tally.totals[:, tally.label] - tally.counts)
        top, bottom = (
            whole.sum() + np.bincount(tally.draw, rest - whole[tally.label])
            for whole, rest in zip(before, after, strict=True)
        )
        with np.errstate(invalid="ignore"):
            return top / bottom - self.value

    def _interval(self) -> Interval:
        tp, fp, fn = self.tally.totals
        weights = self._weighted_scores(self.tally.totals)[1]
        cases = {"precision": tp + fp, "recall": tp + fn, "f1": tp + (fp + fn) / 2}
        cases, draws = cases[self.metric], np.bincount(self.tally.label, None, len(tp))
        spread = self.draws.spread(self.shifts)
        worth = _effective_cases(weights, cases)
        fewest = min(_effective_cases(weights, draws), worth, self.draws.n)
        return effective_wilson(self.value, spread, worth, fewest)

    def _gap(self, other: "ClassAverage") -> Interval:
        spread = self.draws.spread(self.shifts - other.shifts)
        return t_test(self.value - other.value, spread, _("jackknife t-test")).within(-1.0, 1.0)

    def _rests_on(self, other: "ClassAverage", reach: float) -> Count:
        """The rows on which they differ or, if one class decides the gap, that class's."""
        ours, theirs = (s._weighted_scores(s.tally.totals) for s in (self, other))
        parts = ours[0] / ours[1].sum() - theirs[0] / theirs[1].sum()
        differing = self.draws.count(self.rows.predicted != other.rows.predicted)
        if (label := deciding_class(parts, reach)) is not None:
            return differing.at_most(self.draws.count(self.rows.truth == label))
        return differing


def _effective_cases(weights: Array, sizes: Array) -> float:
    """How many cases of equal weight are worth classes of these weights and sizes (Kish)."""
    weights, sizes = weights[weights > 0], sizes[weights > 0]
    return float(weights.sum() ** 2 / (weights**2 / sizes).sum())
