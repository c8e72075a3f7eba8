"""Made-up populations in which two models' true scores are known. A test set is a sample of one.

A seed picks every setting at random from the ranges here, so a new seed is a new grid.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy import ndarray as Array
from scipy.optimize import brentq
from scipy.special import expit, softmax

import evalcore as ev

POPULATION = 120_000


def cost(y: Array, flagged: Array) -> float:
    """Not one of the book's metrics, so it takes the bootstrap. So does the next."""
    return float(np.mean(5 * (y & ~flagged) + (~y & flagged)))


def median_error(y: Array, predicted: Array) -> float:
    return float(np.median(abs(y - predicted)))


METRICS: dict[str, dict[str, Any]] = {
    "two classes": {
        "accuracy": ev.accuracy,
        "recall": ev.recall,
        "balanced accuracy": ev.balanced_accuracy,
        "precision": ev.precision,
        "F1": ev.f1,
        "cost": cost,
    },
    "scores": {
        "ROC AUC": ev.roc_auc,
        "average precision": ev.average_precision,
        "log loss": ev.log_loss,
        "Brier score": ev.brier,
    },
    "many classes": {
        "accuracy": ev.accuracy,
        "balanced accuracy": ev.balanced_accuracy,
        "macro F1": partial(ev.f1, average="macro"),
        "weighted F1": partial(ev.f1, average="weighted"),
        "log loss": ev.log_loss,
    },
    "numbers": {
        "MAE": ev.mae,
        "MSE": ev.mse,
        "RMSE": ev.rmse,
        "R²": ev.r2,
        "median error": median_error,
    },
}
Answers = Callable[[float], Array]  # model B's, at a given level of noise


@dataclass(frozen=True)
class World:
    family: str
    name: str  # of the metric
    rows: int
    groups: int  # 0 for independent rows
    data: Any  # the share of positives, the number of classes, or the kind of target
    alike: bool  # whether the two models make the same kind of error
    seed: int

    @property
    def metric(self) -> Any:
        metric = METRICS[self.family][self.name]
        of_table = (self.family, self.name) == ("many classes", "log loss")
        return partial(metric, labels=range(self.data)) if of_table else metric  # one may be absent

    def __str__(self) -> str:
        data = {"many classes": f"{self.data} classes", "numbers": self.data}
        rows = f"{self.rows:,} rows" + f" in {self.groups} groups" * bool(self.groups)
        what = data.get(self.family) or f"{self.data:.0%} positive"
        return f"{self.name}, {rows}, {what}, {'like' if self.alike else 'unlike'} models"


def every_world(seed: int, each: int = 12) -> list[World]:
    """`each` settings for each metric, a third of them with groups."""
    rng, worlds = np.random.default_rng(seed), []
    for family, metrics in METRICS.items():
        for name in metrics:
            for index in range(each):
                rows = [50, 150, 500, 2000][index % 4]
                groups = int(rng.choice([6, 12, 30, 100])) * (index % 3 == 2)
                shares = [share for share in (0.02, 0.05, 0.2, 0.5) if share * rows >= 10]
                choices: Any = {
                    "many classes": [k for k in (3, 8, 30) if 15 * k <= rows],
                    "numbers": ["even errors", "prices", "costs", "counts"],
                }.get(family, shares)
                data, alike = choices[rng.integers(len(choices))], bool(rng.integers(2))
                groups, own = min(groups, rows // 4), int(rng.integers(2**31))
                worlds.append(World(family, name, rows, groups, data, alike, own))
    return worlds


class Population:
    """`b[True]` holds the answers of a model that is as good as A; `b[False]`, of a worse one."""

    def __init__(self, world: World) -> None:
        self.world, self._rng = world, np.random.default_rng(world.seed)
        self.sizes = np.ones(POPULATION, int)
        if world.groups:  # of sizes from half to one and a half times the mean
            mean = world.rows / world.groups
            count = max(round(POPULATION / mean), 1000)
            self.sizes = (mean * self._rng.uniform(0.5, 1.5, count)).round().astype(int)
        self._group = np.repeat(np.arange(len(self.sizes)), self.sizes)
        self._starts = self.sizes.cumsum() - self.sizes
        self._shared = self._rng.uniform(0.05, 0.4) * bool(world.groups)  # a group's part of luck
        make = {"many classes": self._many_classes, "numbers": self._numbers}
        self.y, self.a, b = make.get(world.family, self._two_classes)()
        self.true_a = world.metric(self.y, self.a)

        def lead(noise: float) -> float:
            return self.true_a - world.metric(self.y, b(noise))

        tie = brentq(lead, 0.02, 12, xtol=1e-5)
        self.b = {True: b(tie)}
        # The real gap is 2.5 standard errors, where tests differ most in how often they find it.
        gaps = [world.metric(y, a) - world.metric(y, b) for y, a, b, _ in self.samples(True, 200)]
        wanted = min(2.5 * np.nanstd(gaps), 0.9 * abs(lead(12)))
        self.b[False] = b(brentq(lambda noise: abs(lead(noise)) - wanted, tie, 12, xtol=1e-3))
        self.true_b = {equal: world.metric(self.y, each) for equal, each in self.b.items()}

    def samples(self, equal: bool, trials: int, seed: int = 0) -> Any:
        rng = np.random.default_rng([self.world.seed, seed, equal])
        for _ in range(trials):
            picked = rng.integers(len(self.sizes), size=self.world.groups or self.world.rows)
            sizes = self.sizes[picked]
            rows = np.repeat(self._starts[picked] - sizes.cumsum() + sizes, sizes)
            rows, groups = rows + np.arange(len(rows)), np.repeat(np.arange(len(picked)), sizes)
            yield self.y[rows], self.a[rows], self.b[equal][rows], groups

    def _luck(self, *shape: int) -> Array:
        own = self._rng.normal(size=(len(self._group), *shape))
        shared = self._rng.normal(size=(len(self.sizes), *shape))[self._group]
        return (1 - self._shared) ** 0.5 * own + self._shared**0.5 * shared

    def _pair(self, *shape: int) -> tuple[Array, Array]:
        first, likeness = self._luck(*shape), self._rng.uniform(0.2, 0.9)
        return first, likeness * first + (1 - likeness**2) ** 0.5 * self._luck(*shape)

    def _two_classes(self) -> tuple[Array, Array, Answers]:
        """An unlike B has its own threshold, or is erratic on the positives."""
        world, risk = self.world, self._luck()
        y, apart = risk > np.quantile(risk, 1 - world.data), self._rng.uniform(1, 3)
        (ours, theirs), centre = self._pair(), apart * (y - 0.5)
        if world.family == "two classes":
            cut = self._rng.uniform(-0.1, 0.35) * apart
            other = cut + (not world.alike) * self._rng.choice([-0.1, 0.1]) * apart
            return y, centre + ours > cut, lambda noise: centre / noise + theirs > other
        prior, wide = np.log(world.data / (1 - world.data)), 1 + 0.7 * (not world.alike) * y
        return (
            y,
            expit(prior + apart * (centre + ours)),
            lambda noise: expit(
                prior + apart * ((centre + apart / 2) / noise - apart / 2 + wide * theirs)
            ),
        )

    def _many_classes(self) -> tuple[Array, Array, Answers]:
        """Class sizes fall as 1, 1/2, 1/3… An unlike B favours the rare classes."""
        k, shares = self.world.data, 1 / np.arange(1, self.world.data + 1)
        place = self._luck().argsort().argsort() / len(self._group)
        y = np.searchsorted(shares.cumsum() / shares.sum(), place)
        signal, (ours, theirs) = self._rng.uniform(1.5, 3.5) * np.eye(k)[y], self._pair(k)
        bias = np.log(shares) / 4

        def answers(logits: Array) -> Array:
            return (
                softmax(2 * logits, axis=1) if self.world.name == "log loss" else logits.argmax(1)
            )

        other = bias * self.world.alike
        return y, answers(signal + bias + ours), lambda n: answers(signal + other + n * theirs)

    def _numbers(self) -> tuple[Array, Array, Answers]:
        """Each model sees a case's expected value through noise. An unlike B guesses low."""
        kind, rng, (ours, theirs) = self.world.data, self._rng, self._pair()
        level, rest = self._luck(), self._luck()
        if kind == "even errors":
            other = theirs if self.world.alike else rng.laplace(size=len(rest)) / 2 + theirs / 2
            return 2 * level + rest / 2, 2 * level + ours, lambda noise: 2 * level + noise * other
        expected = np.exp(0.6 * level)
        y = {
            "prices": 300_000 * expected * np.exp(0.2 * rest),
            "costs": 2000 * expected * np.exp(rest) * (rng.random(len(rest)) < 0.8),
            "counts": 1.0 * rng.poisson(3 * expected * rng.gamma(1.5, 1 / 1.5, len(rest))),
        }[kind]
        expected *= y.mean() / expected.mean()
        low = 1 if self.world.alike else 0.9
        return (
            y,
            expected * np.exp(0.35 * ours),
            lambda n: low * expected * np.exp(0.35 * n * theirs),
        )
