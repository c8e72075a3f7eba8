"""How often `compare` and the reports are wrong, beside the standard tests."""

from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from math import isnan
from typing import Any

import numpy as np
from numpy import ndarray as Array
from scipy.stats import norm
from threadpoolctl import threadpool_limits

from evalcore import balanced_accuracy, compare, mse, roc_auc
from evalcore.reports.scoring import draws_of, scoring

from .peers import bca, standard_test
from .timing import Rows
from .worlds import Population, World, every_world

GRID, SEED, TRIALS, BCA_TRIALS = 2027, 1, 1000, 400
COVERAGE = 0.92
VALID = 0.06  # a peer holds its 5% if it stays within this, allowing for the luck of the trials
Rates = dict[str, float]


def rates(world: World, trials: int = TRIALS, peers: bool = True) -> Rates:
    """A verdict that is declined counts as a gap missed. Coverage is of the intervals given."""
    people, rng = Population(world), np.random.default_rng(SEED)
    seen: dict[str, list[int]] = defaultdict(list)
    true_gap = people.true_a - people.true_b[False]
    for equal in (True, False):
        for y, a, b, groups in people.samples(equal, trials, SEED):
            score, answers, _ = scoring(world.metric, y, dict(a=a, b=b), draws_of(y, groups))
            ours, theirs = map(score, answers)
            gap = ours.gap(theirs)
            found = [gap.p_value < 0.05, peers and standard_test(world.name, y, a, b, groups, rng)]
            rightly = equal or (ours.value - theirs.value) * true_gap > 0
            for who, named in zip(("", "peer's "), found, strict=True):
                seen[who + ("false winners" if equal else "gaps found")].append(named and rightly)
            kind, truth = ("score", people.true_a) if equal else ("gap", true_gap)
            low, high = (ours.interval() if equal else gap)[:2]
            seen[f"{kind} declined"].append(isnan(low))
            seen[f"{kind} covered"] += [low <= truth <= high] * (not isnan(low))
    shares = {name: float(np.mean(each or [0])) for name, each in seen.items()}
    for kind, truth, equal in [("score", people.true_a, True), ("gap", true_gap, False)]:
        if shares[f"{kind} covered"] < COVERAGE and peers:  # on the first of the same samples
            samples = people.samples(equal, BCA_TRIALS, SEED)
            ends = (bca(world.name, y, a, None if equal else b, g, rng) for y, a, b, g in samples)
            held = [low <= truth <= high for low, high in ends if not isnan(low)]
            shares[f"{kind} covered by BCa"] = float(np.mean(held or [0]))
    return shares


def faults(each: Rates) -> dict[str, float]:
    """By how much a setting misses each target, where that is above 0."""
    valid = each["peer's false winners"] <= VALID
    return {
        "false winners over 8%": each["false winners"] - 0.08,
        "false winners 2 points over the peer's and over 5%": each["false winners"]
        - max(each["peer's false winners"] + 0.02, 0.05),
        "gaps found 5 points under a valid peer's": (
            valid * (each["peer's gaps found"] - each["gaps found"]) - 0.05
        ),
        **{
            f"a {kind}'s interval under 92% and under BCa": (
                min(COVERAGE, each.get(f"{kind} covered by BCa", 1)) - each[f"{kind} covered"]
            )
            for kind in ("score", "gap")
        },
    }


def summary(found: dict[World, Rates]) -> Rows:
    shown = ["false winners", "gaps found", "score covered", "gap covered"]
    shown[1:1], shown[3:3] = ["peer's false winners"], ["peer's gaps found"]
    yield ["settings", "how many", *shown, "score declined", "gap declined"]
    parts = defaultdict(list)
    for world, each in found.items():
        for part in ("all", world.family, f"{world.rows:,} rows", "groups" * bool(world.groups)):
            parts[part].append(each)
    for part, some in sorted(parts.items()):
        names = [*shown, "score declined", "gap declined"]
        means = (f"{np.mean([each[name] for each in some]):.1%}" for name in names)
        yield [part or "no groups", str(len(some)), *means]
    ours, peers = np.array([[each[name] for name in shown[:2]] for each in found.values()]).T
    yield ["the worst setting", "", f"{ours.max():.1%}", f"{peers.max():.1%}"]
    yield ["settings over 8%", "", str(np.sum(ours > 0.08)), str(np.sum(peers > 0.08))]
    yield ["settings with a valid peer", str(np.sum(peers <= VALID))]
    for world, each in found.items():
        for fault in (name for name, by in faults(each).items() if by > 1e-9):
            figures = (
                f"{name} {rate:.1%}" for name, rate in each.items() if name[-8:] != "declined"
            )
            yield [fault, str(world), ", ".join(figures)]


def unkind_cases() -> Rows:
    """Two models are equal, but what evens them out is often missing from a small sample."""
    rng = np.random.default_rng(SEED)

    def ranks(n: int) -> tuple[Array, Array, Array]:  # both have an AUC of 0.95
        y, lost = np.arange(25 * n) < n, rng.random(25 * n) < 0.05
        a, b = rng.normal(size=(2, 25 * n))
        return y, a + y * np.where(lost, -99, 99), b + y * 2**0.5 * norm.ppf(0.95)

    def errors(n: int) -> tuple[Array, Array, Array]:  # both have an MSE of 1
        y, a, b = rng.normal(size=(3, n))
        return y, y + a * np.where(rng.random(n) < 0.05, 15.25, 0.25) ** 0.5, y + b

    def guesses(n: int) -> tuple[Array, Array, Array]:  # both have a balanced accuracy of 1/3
        y = np.repeat(range(3), [100, 100, n])
        return y, rng.integers(3, size=len(y)), 0 * y

    yield ["unkind cases", "false winners", "peer's false winners"]
    cases: list[Any] = [("ROC AUC", roc_auc, ranks, n, "positives") for n in (20, 200, 2000)]
    cases += [("MSE", mse, errors, n, "rows") for n in (20, 200, 2000)]
    cases += [("balanced accuracy", balanced_accuracy, guesses, n, "rare") for n in (3, 10, 30)]
    for name, metric, sample, n, unit in cases:
        found = [
            (
                compare(y, a, b, metric).winner is not None,
                standard_test(name, y, a, b, np.arange(len(y)), rng),
            )
            for y, a, b in (sample(n) for _ in range(TRIALS))
        ]
        yield [f"{name}, {n:,} {unit}", *(f"{rate:.1%}" for rate in np.mean(found, axis=0))]


def table() -> Rows:
    """Verdicts and intervals: the means, every setting that misses a target, and unkind cases"""
    worlds = every_world(GRID)
    with ProcessPoolExecutor(initializer=threadpool_limits, initargs=(1,)) as pool:
        yield from summary(dict(zip(worlds, pool.map(rates, worlds), strict=True)))
    yield from unkind_cases()
