"""How often `compare` and the reports are wrong, in worlds where the truth is known."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import isnan
from typing import Any
from zlib import crc32

import numpy as np

import evalcore as ev

from .timing import Rows
from .worlds import World, every_world

TRIALS, RETRIALS = 400, 4000
ROW = {
    ev.f1: "F1",
    ev.roc_auc: "ROC AUC",
    ev.r2: "R²",
    ev.mae: "MAE",
    ev.mse: "MSE",
    ev.rmse: "RMSE",
}
Rates = dict[str, float]


def _own_estimate(world: World, y: Any, answers: Any) -> Any:
    if world.kind == "scores":
        report = ev.classification_report(y, y, answers)
    else:
        report = (ev.classification_report if world.kind == "labels" else ev.regression_report)(
            y, answers
        )
    return report[ROW.get(world.metric, world.metric.__name__.replace("_", " "))]


def _swap_test(metric: Any, y: Any, a: Any, b: Any, rng: np.random.Generator) -> str | None:
    """The peer: swap the two models' answers on random rows (a paired permutation test)."""
    if metric in (ev.mae, ev.mse):
        gaps = abs(y - a) ** (power := 1 + (metric is ev.mse)) - abs(y - b) ** power
    else:
        gaps = ((y != a) * 1.0 - (y != b)) * (1 if metric is ev.accuracy else ev.class_weights(y))
    gaps = gaps[gaps != 0]
    gaps = np.bincount(np.arange(len(gaps)) % 300, gaps)  # on many rows, swap batches
    swapped = (2.0 * (rng.random((999, len(gaps))) < 0.5) - 1) @ gaps
    if 1 + np.sum(abs(swapped) >= abs(gaps.sum()) - 1e-9) > 50:
        return None
    return "A" if gaps.sum() < 0 else "B"


def rates(world: World, trials: int = TRIALS, seed: int = 0) -> Rates:
    """Each share is of the trials in which a verdict, or that interval, was given."""
    rng = np.random.default_rng([seed, crc32(str(world).encode())])
    seen: dict[str, list[int]] = defaultdict(list)
    for _ in range(trials):
        y, a, b, true_a, true_b = world.draw(rng)
        result = ev.compare(y, a, b, world.metric)
        seen["verdict given"].append(not isnan(result.p_value))
        if world.equal and not isnan(result.p_value):
            seen["false winner"].append(result.winner is not None)
        if not isnan(result.low):
            seen["gap missed"].append(
                not result.low - 1e-9 <= true_a - true_b <= result.high + 1e-9
            )
        if world.equal and not isnan((own := _own_estimate(world, y, a)).low):
            seen["score missed"].append(not own.low <= true_a <= own.high)
        if world.metric in (ev.accuracy, ev.balanced_accuracy, ev.mae, ev.mse):
            peer = _swap_test(world.metric, y, a, b, rng)
            if world.equal:
                seen["peer's false winner"].append(peer is not None)
            elif not isnan(result.a):
                seen["power lost"].append((peer == "A") - (result.winner == "A"))
    found = {name: float(np.mean(each)) for name, each in seen.items() if len(each) >= trials / 10}
    return found | {f"{name} of": len(each) / trials for name, each in seen.items()}


def _worst(pool: Any, found: dict[World, Rates], name: str) -> list[str]:
    """The worst of many noisy figures is too bad by luck, so the six worst are run afresh."""
    suspects = sorted((w for w in found if name in found[w]), key=lambda w: -found[w][name])[:6]
    again = pool.map(partial(rates, trials=RETRIALS, seed=1), suspects)
    rate, given, world = max(
        (each.get(name, 0), each.get(f"{name} of", 0), str(w))
        for each, w in zip(again, suspects, strict=True)
    )
    return [name, f"{rate:.1%} of the {given:.0%} given", world]


def _where_the_peer_is_valid(found: dict[World, Rates]) -> Iterator[World]:
    """A reader cannot tell which kind of models they have, so the peer must suit every kind."""
    invalid = {
        (w.metric, w.setting) for w in found if found[w].get("peer's false winner", 0) > 0.08
    }
    return (w for w in found if "power lost" in found[w] and (w.metric, w.setting) not in invalid)


def table() -> Rows:
    """Verdicts and intervals: the worst cell of each kind"""
    worlds = every_world()
    with ProcessPoolExecutor() as pool:
        everything = dict(zip(worlds, pool.map(rates, worlds), strict=True))
        for kind in dict.fromkeys(world.kind for world in worlds):
            found = {world: each for world, each in everything.items() if world.kind == kind}
            given = np.mean([each["verdict given"] for each in found.values()])
            yield [kind, f"{len(found)} cells", f"verdict given in {given:.0%} of trials"]
            for name in ("false winner", "gap missed", "score missed"):
                yield _worst(pool, found, name)
            for metric in dict.fromkeys(world.metric for world in _where_the_peer_is_valid(found)):
                valid = {w: found[w] for w in _where_the_peer_is_valid(found) if w.metric is metric}
                mean = np.mean([each["power lost"] for each in valid.values()])
                yield [*_worst(pool, valid, "power lost"), f"mean of {len(valid)} cells {mean:.1%}"]
