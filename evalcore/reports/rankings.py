"""ROC AUC and average precision: the jackknife, which for AUC gives DeLong's variance."""

from functools import cached_property
from math import sqrt
from typing import Any

import numpy as np
from numpy import ndarray as Array

from .._support.randomness import random_generator
from ..text.words import _
from .intervals import Interval, Score, deciding_class, effective_wilson, no_interval, t_test
from .jackknife import Count, Draws
from .t_distribution import p_value

NORMAL_FROM, SHUFFLES = 20, 3999  # below so many in a class, Mann-Whitney shuffles the ranks
MOST_WORK, FEWEST_BLOCKS = 30_000_000, 30  # rows × groups, past which groups are dealt into blocks


class Turn:
    """One class against the rest: whether each row is positive, and its score."""

    def __init__(self, actual: Array, scores: Array) -> None:
        self.actual, self.scores = actual, scores

    @cached_property
    def step(self) -> Array:
        """Each row's place among the distinct scores, lowest first. Both metrics share the sort."""
        return np.unique(self.scores, return_inverse=True)[1].astype(np.int64)


class Ranking(Score):
    """The mean over `turns`: one for two classes, or one for each class against the rest."""

    def __init__(self, value: float, draws: Draws, turns: list[Turn], areas: list[float]) -> None:
        super().__init__(value, draws)
        self.turns, self.areas = turns, np.array(areas)
        self.actual = turns[0].actual if len(turns) == 1 else None

    def _left_out(self, turn: Turn) -> Array:
        """The score with each draw left out."""
        raise NotImplementedError

    @cached_property
    def shifts(self) -> Array:
        """A class that goes with its only row or group drops out of the mean."""
        total, classes = np.zeros((2, self.draws.n))
        with np.errstate(invalid="ignore", divide="ignore"):
            for turn in self.turns:
                defined = np.isfinite(left_out := self._left_out(turn))
                total, classes = total + np.where(defined, left_out, 0), classes + defined
            return total / classes - self.value

    def _rarer(self) -> Count:
        """The rows of the rarer of two classes. Many classes are worth Kish's effective number."""
        if self.actual is not None:
            return self.draws.count(self.actual == (self.actual.mean() <= 0.5))
        counts = np.array([self.draws.count(turn.actual) for turn in self.turns])
        rows, draws = len(counts) ** 2 / (1 / counts).sum(axis=0)
        return Count(round(rows), min(round(draws), self.draws.n))

    def _gap(self, other: "Ranking") -> Interval:
        spread = self.draws.spread(self.shifts - other.shifts, self.actual)
        return t_test(self.value - other.value, spread, _("jackknife t-test")).within(-1.0, 1.0)

    def _rests_on(self, other: "Ranking", reach: float) -> Count:
        """The rows whose scores differ; at most the rarer class, or the one that decides."""
        label = deciding_class((self.areas - other.areas) / len(self.turns), reach)
        decides = self.actual is None and label is not None
        cases = self.draws.count(self.turns[label or 0].actual) if decides else self._rarer()
        differ = [a.scores != b.scores for a, b in zip(self.turns, other.turns, strict=False)]
        return cases.at_most(self.draws.count(np.any(differ, axis=0)))


class Auc(Ranking):
    def _left_out(self, turn: Turn) -> Array:
        if np.ptp(turn.scores) == 0:
            return np.full(self.draws.n, 0.5)
        sums, actual, step = self.draws.sums, turn.actual, turn.step
        positives = sums(actual)
        negatives = self.draws.sizes - positives
        won = _pairs_won(actual, step)  # a pair is counted at both of its rows
        lost_with_draw = sums(won)
        if self.draws.grouped:  # so a pair within one group was counted twice
            within = np.unique(self.draws.of_row * len(step) + step, return_inverse=True)[1]
            earlier = (negatives.cumsum() - negatives) * positives  # won against other groups
            lost_with_draw -= sums(_pairs_won(actual, within) * actual) - earlier
        pairs = (positives.sum() - positives) * (negatives.sum() - negatives)
        return (won.sum() / 2 - lost_with_draw) / pairs

    def _interval(self) -> Interval:
        if self._is_flat():
            return no_interval("the scores are all equal")
        rarer, spread = self._rarer(), self.draws.spread(self.shifts, self.actual)
        pairs = rarer.rows * max(self.draws.rows - rarer.rows, rarer.rows)
        return effective_wilson(self.value, spread, pairs, rarer.draws)

    def _is_flat(self) -> bool:
        return not any(np.ptp(turn.scores) for turn in self.turns)

    def gap(self, other: Any) -> Interval:
        """If one of them ranks nothing, the question is whether the other does."""
        if self._is_plain() and self._is_flat() != other._is_flat() and not self._obstacle():
            model, side = (other, -1) if self._is_flat() else (self, 1)
            low, high = model.interval().converted(lambda auc: side * (auc - 0.5))[:2]
            method = _("Mann-Whitney test, with the AUC's own interval")
            return Interval(low, high, method, mann_whitney(model.value, model.turns[0]))
        return super().gap(other)

    def _is_plain(self) -> bool:
        """Two classes and no groups, as the classic tests assume."""
        return len(self.turns) == 1 and not self.draws.grouped

    def _gap(self, other: Ranking) -> Interval:
        test = super()._gap(other)
        delong = _("DeLong's test, with Student's t")
        return test._replace(method=delong) if self._is_plain() else test


def _pairs_won(actual: Array, step: Array) -> Array:
    """For each row, how many of its pairs are in the right order. `step` ranks the scores."""
    positives, negatives = np.bincount(step, actual), np.bincount(step, ~actual)
    negatives_below = negatives.cumsum() - negatives / 2  # a tie counts as half
    positives_above = positives.sum() - positives.cumsum() + positives / 2
    return np.where(actual, negatives_below[step], positives_above[step])


def mann_whitney(auc: float, turn: Turn) -> float:
    """How often scores that had nothing to do with the truth would give an AUC so far from 0.5."""
    n, rare = len(turn.actual), int(min(turn.actual.sum(), (~turn.actual).sum()))
    tied = np.bincount(turn.step)
    ranks = (tied.cumsum() - tied / 2 - n / 2).repeat(tied)  # from the middle; ties share theirs
    stray = abs(auc - 0.5) * rare * (n - rare)  # as the sum of the rarer class's ranks
    if rare >= NORMAL_FROM:
        return p_value(stray / sqrt(ranks.var() * rare * (n - rare) / (n - 1)))
    rng = random_generator(0, "permutation")
    sums = np.array([rng.choice(ranks, rare, replace=False).sum() for _each in range(SHUFFLES)])
    return float(1 + np.sum(abs(sums) >= stray - 0.25)) / (1 + SHUFFLES)  # sums move by halves


class AveragePrecision(Ranking):
    """Each group costs a pass over the positives, so on large data they are first dealt at
    random into blocks: the delete-a-group jackknife."""

    def __init__(self, value: float, draws: Draws, turns: list[Turn], areas: list[float]) -> None:
        blocks = max(MOST_WORK // draws.rows, FEWEST_BLOCKS)
        if draws.grouped and draws.n > blocks:
            block = random_generator(0, "blocks").permutation(draws.n) % blocks
            draws = Draws(draws.rows, block[draws.of_row])
        super().__init__(value, draws, turns, areas)

    def _left_out(self, turn: Turn) -> Array:
        # The thresholds are the positives' scores. A row's step is the first that flags it.
        actual, step = turn.actual, turn.step.max() - turn.step
        has_positive = np.bincount(step, actual) > 0
        step = (has_positive.cumsum() - has_positive)[step]
        steps = np.count_nonzero(has_positive) + 1  # the last is for rows that none flags
        found, rows = np.bincount(step, actual, steps), np.bincount(step, None, steps)
        if self.draws.grouped:
            order = np.argsort(self.draws.of_row.astype(np.int16), kind="stable")
            return np.array(
                [
                    _average_precision(
                        found - np.bincount(step[own], actual[own], steps),
                        rows - np.bincount(step[own], None, steps),
                    )
                    for own in np.split(order, self.draws.sizes.cumsum()[:-1].astype(int))
                ]
            )
        # Leaving out one row changes the precision at its step and at all that follow.
        tp, flagged = found.cumsum(), rows.cumsum()
        terms, fewer = found * tp / flagged, np.maximum(flagged - 1, 1)
        before = terms.cumsum() - terms
        less_negative = before + (found * tp / fewer)[::-1].cumsum()[::-1]
        less_positive = before + (found * (tp - 1) / fewer)[::-1].cumsum()[::-1] - (tp - 1) / fewer
        return np.where(actual, less_positive[step] / (tp[-1] - 1), less_negative[step] / tp[-1])

    def _interval(self) -> Interval:
        spread = self.draws.spread(self.shifts, self.actual)
        positives = self._rarer() if self.actual is None else self.draws.count(self.actual)
        return effective_wilson(self.value, spread, positives.rows, positives.draws)


def _average_precision(found: Array, rows: Array) -> float:
    """From how many positives, and how many rows, each threshold adds."""
    return found @ (found.cumsum() / rows.cumsum().clip(1)) / found.sum()
