"""Simulated test sets whose true scores are known, for checking verdicts and intervals."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np
from scipy import stats
from scipy.optimize import brentq
from scipy.special import ndtr

import evalcore as ev

ROWS = (30, 100, 1000, 10_000)
SHARES = (0.005, 0.03, 0.15, 0.5)


@dataclass(frozen=True)
class World:
    """`draw(rng)` gives the truth, both models' answers, and both models' true scores."""

    kind: str
    setting: str  # what a reader can see: the rows, and the classes or the tails
    models: str
    metric: Any
    equal: bool
    draw: Callable[[np.random.Generator], tuple[Any, Any, Any, float, float]]

    def __str__(self) -> str:
        gap = "equal" if self.equal else "unequal"
        return f"{self.metric.__name__}, {self.setting}, {self.models}, {gap}"


def _noise(rng: np.random.Generator, n: int, likeness: float) -> tuple[Any, Any]:
    first, second = rng.normal(size=(2, n))
    return first, likeness * first + (1 - likeness**2) ** 0.5 * second


def _root(function: Callable[[float], float], low: float, high: float) -> float | None:
    return brentq(function, low, high) if function(low) * function(high) <= 0 else None


# A's recall and false positive rate; B's; how alike their luck is.
FLAGGERS = {
    "alike": ((0.75, 0.1), (0.75, 0.1), 0.95),
    "independent": ((0.6, 0.25), (0.6, 0.25), 0),
    "opposed": ((0.5, 0.5), (0.5, 0.5), -0.9),
    "two thresholds": ((0.9, 0.2), (0.8, 0.1), 1),
    "flag at random, or hardly ever": ((0.05, 0.05), (0.001, 0.001), 0),
    "near-perfect": ((0.995, 0.01), (0.97, 0.001), 0.3),
}


def _true_score(metric: Any, share: float, rates: tuple[float, float]) -> float:
    found, alarms = rates
    tp, fp, fn, tn = (
        share * found,
        (1 - share) * alarms,
        share * (1 - found),
        (1 - share) * (1 - alarms),
    )
    return {
        ev.accuracy: tp + tn,
        ev.balanced_accuracy: (found + 1 - alarms) / 2,
        ev.precision: tp / (tp + fp),
        ev.recall: found,
        ev.f1: 2 * tp / (2 * tp + fp + fn),
    }[metric]


def _flags(metric: Any, n: int, share: float, a: Any, b: Any, likeness: float, rng: Any) -> Any:
    y, luck = rng.random(n) < share, _noise(rng, n, likeness)
    flags = [ndtr(z) < np.where(y, *rates) for z, rates in zip(luck, (a, b), strict=True)]
    return y, *flags, _true_score(metric, share, a), _true_score(metric, share, b)


def _tying_rates(metric: Any, share: float, a: Any, b: Any) -> Any:
    """B's rates, with one of them moved until it scores exactly as A does."""
    score = partial(_true_score, metric, share)
    if score(a) == score(b):
        return b
    if (alarms := _root(lambda x: score((b[0], x)) - score(a), 1e-9, 1)) is not None:
        return b[0], alarms
    found = _root(lambda x: score((x, b[1])) - score(a), 1e-9, 1)
    return None if found is None else (found, b[1])


def two_classes() -> Iterator[World]:
    metrics = (ev.accuracy, ev.balanced_accuracy, ev.precision, ev.recall, ev.f1)
    for n, share, (name, (a, b, likeness)), metric in product(
        ROWS, SHARES, FLAGGERS.items(), metrics
    ):
        step = 1.5 / n**0.5
        worse = (max(a[0] - step, 1e-3), a[1] + step)
        for equal, rates in [(True, _tying_rates(metric, share, a, b)), (False, worse)]:
            if rates:
                draw = partial(_flags, metric, n, share, a, rates, likeness)
                yield World(
                    "labels", f"{n:,} rows, {share:.1%} positive", name, metric, equal, draw
                )


def _answers(metric: Any, n: int, sizes: Any, models: Any, step: float, rng: Any) -> Any:
    """Balanced accuracy is about the classes that occur, so the recalls are set for those."""
    level, tilt, likeness, on_one = models
    _, y = np.unique(rng.choice(len(sizes), n, p=sizes / sizes.sum()), return_inverse=True)
    counts = np.bincount(y)
    weights = counts if metric is ev.accuracy else None
    slope = (
        -tilt * (np.arange(len(counts)) == counts.argmin())
        if on_one
        else np.linspace(tilt, -tilt, len(counts))
    )
    slope = (slope - np.average(slope, weights=weights)) / 2
    recalls, luck = (level + slope, level - slope - step), _noise(rng, n, likeness)
    a, b = (np.where(ndtr(z) < r[y], y, y ^ 1) for z, r in zip(luck, recalls, strict=True))
    return y, a, b, level, level - step


def many_classes() -> Iterator[World]:
    kinds = {  # mean recall; how far B favours rare classes; likeness; whether only the rarest
        "alike": (0.7, 0, 0.95, False),
        "unlike": (0.65, 0.3, 0, False),
        "B better on the rarest class alone": (0.7, 0.4, 1, True),
        "near-perfect": (0.985, 0.015, 0, False),
    }
    grid = product(ROWS, (3, 12, 100), (0, 1.3), kinds, (ev.accuracy, ev.balanced_accuracy), (0, 1))
    for n, k, skew, name, metric, worse in grid:
        sizes, setting = 1 / np.arange(1, k + 1) ** skew, f"{n:,} rows, {k} classes"
        draw = partial(_answers, metric, n, sizes, kinds[name], worse * 1.5 / n**0.5)
        yield World(
            "labels", setting + " of unequal size" * (skew > 0), name, metric, not worse, draw
        )


# A's positives: their gap, their width, and the share that rank last; then how many negatives
# rank first, for each positive; then how alike the two models' luck is. B is two bell curves.
RANKERS = {
    "alike": (1.5, 1, 0, 0, 0.97),
    "useless": (0, 1, 0, 0, 0),
    "wide positives": (1.8, 3, 0, 0, 0.5),
    "near-perfect, a few positives lost": (6, 1, 0.025, 0, 0),
    "near-perfect, a few negatives on top": (4.5, 0.7, 0, 0.04, 0),
}
CUTS = np.linspace(20, -20, 8001)


def _true_area(metric: Any, share: float, model: Any) -> float:
    gap, width, lost, decoys = model
    decoys *= share / (1 - share)
    found = (1 - lost) * ndtr((gap - CUTS) / width) + lost * ndtr(-3 - CUTS)
    alarms = (1 - decoys) * ndtr(-CUTS) + decoys * ndtr(gap + 2 - CUTS)
    if metric is ev.roc_auc:
        return float(np.trapezoid(found, alarms))
    return float(np.trapezoid(share * found / (share * found + (1 - share) * alarms), found))


def _scores(n: int, share: float, models: Any, likeness: float, areas: Any, rng: Any) -> Any:
    y, answers = rng.random(n) < share, []
    for (gap, width, lost, decoys), z in zip(models, _noise(rng, n, likeness), strict=True):
        odd = rng.random(n) < np.where(y, lost, decoys * share / (1 - share))
        answers.append(np.where(y, np.where(odd, z - 3, gap + width * z), z + odd * (gap + 2)))
    return y, *answers, *areas


def rankings() -> Iterator[World]:
    for n, share, name, metric in product(
        ROWS, SHARES, RANKERS, (ev.roc_auc, ev.average_precision)
    ):
        *a, likeness = RANKERS[name]
        area = partial(_true_area, metric, share)
        gap = brentq(lambda gap, area=area, a=a: area((gap, 1, 0, 0)) - area(a), -1, 9)
        for equal in (True, False):
            b = (gap if equal else gap - 0.7, 1, 0, 0)
            draw = partial(_scores, n, share, (a, b), likeness, (area(a), area(b)))
            yield World("scores", f"{n:,} rows, {share:.1%} positive", name, metric, equal, draw)


ERRORS = {
    "normal": stats.norm(),
    "uniform": stats.uniform(-1, 2),
    "skewed": stats.skewnorm(6, -0.787),
    "Laplace": stats.laplace(),
    "exponential": stats.expon(-1),
    "t₃": stats.t(3),
    "lognormal": stats.lognorm(1.5),
}
TAILS = {
    "light tails": ["normal", "uniform", "skewed"],
    "exponential tails": ["Laplace", "exponential"],
    "heavy tails": ["t₃", "lognormal"],
}


@cache
def _size(errors: str, power: int) -> float:
    return ERRORS[errors].expect(lambda e: abs(e) ** power) ** (1 / power)


def _amounts(metric: Any, n: int, name: str, rival: str, worse: float, rng: Any) -> Any:
    """The truth has variance 4. A's errors have size 1, and B's have size `worse`."""
    power, y = 1 if metric is ev.mae else 2, rng.normal(0, 2, n)
    a = ERRORS[name].rvs(n, rng) / _size(name, power)
    if rival == "alike":  # the same errors, on all but a random third of the rows
        b = np.where(rng.random(n) < 1 / 3, ERRORS[name].rvs(n, rng) / _size(name, power), a)
    else:
        b = ERRORS[rival].rvs(n, rng) / _size(rival, power)
    true = [{ev.mse: size**2, ev.r2: 1 - size**2 / 4}.get(metric, size) for size in (1, worse)]
    return y, y + a, y + worse * b, *true


def amounts() -> Iterator[World]:
    for (tails, names), n, metric in product(TAILS.items(), ROWS, (ev.mae, ev.mse, ev.rmse, ev.r2)):
        for name, rival, equal in product(names, ("alike", "normal"), (True, False)):
            draw = partial(_amounts, metric, n, name, rival, 1 if equal else 1 + 2.5 / n**0.5)
            yield World(tails, f"{n:,} rows", f"{name} errors against {rival}", metric, equal, draw)


def every_world() -> list[World]:
    return [*two_classes(), *many_classes(), *rankings(), *amounts()]
