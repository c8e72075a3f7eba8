"""Labs on folds and on choosing the right way to split."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy import ndarray as Array

from .._support.randomness import stream
from .._support.writing import written
from ..datasets import rare_labels, two_clouds
from ..metrics import accuracy, recall
from ..models import least_squares_classifier, nearest_neighbours
from ..plots.palette import BLUE, FAINT, INK, MUTED, ORANGE, mark
from ..splits import group_k_fold, k_fold, stratified_k_fold, time_series_splits
from ..validation import CrossValidation, cross_validate
from .engine.lab import Lab
from .readouts import two

PEOPLE = DAYS = 20
PERSON, DAY = np.arange(PEOPLE * DAYS) % PEOPLE, np.arange(PEOPLE * DAYS) // PEOPLE
FITTING_SPLIT = {"rare class": "stratified", "groups": "by person", "time": "forward"}
BUTT: dict[str, Any] = {"solid_capstyle": "butt"}


def folds() -> Lab:
    """Change the number of folds, and shuffle again."""
    n = 120
    X, y = two_clouds(n, distance=1.5)

    @cache
    def run(k: int, shuffle: int) -> CrossValidation:
        return cross_validate(least_squares_classifier, X, y, k_fold(n, k, seed=shuffle), accuracy)

    lab = Lab("folds", "Every row gets one turn")
    ks = [2, 3, 4, 5, 6, 10, 20, 30, n]
    lab.slider("k", "Folds, k", ks, 5, lambda k: f"{k} (leave one out)" if k == n else str(k))
    lab.slider("shuffle", "Shuffle number", range(1, 7), 1)
    lanes = dict(ylim=(1, 0), yticks=[], ylabel="folds, first to last", left=24, top=50)
    rows = lab.panel("Which rows each fold holds out", xlim=(0, n + 1), xlabel="row", **lanes)
    rows.key({"test": mark(ORANGE, "s"), "training": mark(FAINT, "s")})

    @lab.draws(rows)
    def held_out(ax: Axes, k: int, shuffle: int) -> None:
        fold_of = np.empty(n)
        for fold, (_, test) in enumerate(k_fold(n, k, seed=shuffle)):
            fold_of[test] = fold
        middles, half = (np.arange(k) + 0.5) / k, 0.4 / k
        ax.plot(*_strokes(0.5, n + 0.5, middles, middles), color=FAINT, lw=118 / k, **BUTT)
        at, tall = (fold_of + 0.5) / k, max(half, 0.008)
        row = np.arange(1, n + 1)
        ax.plot(*_strokes(row, row, at - tall, at + tall), color=ORANGE, lw=2.2, **BUTT)

    scores = lab.panel("Each fold's accuracy", xlim=(-0.03, 1.03), xlabel="accuracy", **lanes)
    scores.key({"fold": mark(BLUE), "mean": dict(color=INK), "± spread": mark(FAINT, "s")})

    @lab.draws(scores)
    def dots(ax: Axes, k: int, shuffle: int) -> None:
        result = run(k, shuffle)
        ax.axvspan(result.mean - result.std, result.mean + result.std, color=FAINT, lw=0)
        ax.axvline(result.mean, color=INK)
        ax.plot(result.scores, (np.arange(k) + 0.5) / k, **mark(BLUE, size=8 if k <= 10 else 4))

    @lab.sentence
    def meaning(k: int, shuffle: int) -> str:
        result = run(k, shuffle)
        tested = "1 row, which is either right or wrong" if k == n else f"{n // k} rows"
        mean, spread = written(result.mean, 3), written(result.std, 3)
        return f"{k} fits, each tested on {tested}. Mean {mean}, spread {spread}."

    return lab


def _strokes(x0: Any, x1: Any, y0: Array, y1: Array) -> tuple[Array, Array]:
    """Many separate strokes as one line with gaps, which makes a small frame."""
    x0, x1, y0, y1, gap = np.broadcast_arrays(x0, x1, y0, y1, np.nan)
    return np.column_stack([x0, x1, gap]).ravel(), np.column_stack([y0, y1, gap]).ravel()


def clinic(data: str, seed: int = 0) -> tuple[Array, Array]:
    """Twenty people seen on twenty days, with one of three catches."""
    rng = stream(seed, data)
    noise = rng.normal(size=(len(DAY), 4))
    if data == "rare class":
        y = rng.permutation(rare_labels(len(DAY), 5 / len(DAY)))
        return noise + 2 * y[:, None], y
    # The features identify the person (or the day), but say nothing about the label.
    owner = PERSON if data == "groups" else DAY
    labels, fingerprints = rng.permutation(rare_labels(20, 0.5)), rng.normal(size=(20, 4))
    return fingerprints[owner] + 0.25 * noise, labels[owner]


def splitters() -> Lab:
    """Match the way of splitting to the data."""
    datasets = {name: clinic(name) for name in FITTING_SPLIT}
    splits = {
        name: {
            "shuffled": k_fold(len(y)),
            "stratified": stratified_k_fold(y),
            "by person": group_k_fold(PERSON),
            "forward": time_series_splits(DAY),
        }
        for name, (_, y) in datasets.items()
    }
    ways = list(splits["time"])

    @cache
    def run(data: str, split: str) -> CrossValidation:
        metric = recall if data == "rare class" else accuracy
        return cross_validate(nearest_neighbours(1), *datasets[data], splits[data][split], metric)

    lab = Lab("splitters", "The split must match the question")
    lab.choice("data", "Data", ["groups", "time", "rare class"])
    lab.choice("split", "Split", ways)
    axes = dict(xlim=(-1, DAYS), ylim=(-1, PEOPLE), xticks=[], yticks=[], height=280, top=50)
    grid = lab.panel("Fold 3 of 5", left=24, bottom=24, xlabel="day →", ylabel="person", **axes)
    grid.key(
        {
            "test": mark(ORANGE, "s", filled=False),
            "training": mark(FAINT, "s"),
            "positive": mark(INK, size=3),
        }
    )

    @lab.draws(grid)
    def rows(ax: Axes, data: str, split: str) -> None:
        train, test = splits[data][split][2]
        positive = datasets[data][1] == 1
        ax.plot(DAY[train], PERSON[train], **mark(FAINT, "s", size=7))
        ax.plot(DAY[test], PERSON[test], **mark(ORANGE, "s", size=8, filled=False))
        ax.plot(DAY[positive], PERSON[positive], **mark(INK, size=3))

    scores = lab.panel(
        "Fold scores, beside a plain shuffle",
        height=280,
        left=76,
        xlim=(-0.05, 1.05),
        ylim=(3.5, -0.7),
        xticks=[0, 0.5, 1],
        yticks=range(4),
        yticklabels=ways,
    )

    @lab.draws(scores)
    def dots(ax: Axes, data: str, split: str) -> None:
        for way in dict.fromkeys(["shuffled", split]):
            row, result, colour = ways.index(way), run(data, way), BLUE if way == split else MUTED
            look = mark(colour, size=7, filled=way == split)
            ax.plot(result.scores, row + np.linspace(-0.12, 0.2, 5), **look)
            weight = "bold" if way == split else "normal"
            ax.text(0, row - 0.3, f"mean {two(result.mean)}", color=colour, weight=weight)
        ax.text(
            0.5, 4.2, "recall" if data == "rare class" else "accuracy", color=MUTED, ha="center"
        )

    @lab.sentence
    def meaning(data: str, split: str) -> str:
        result = run(data, split)
        if data == "rare class":
            if empty := np.isnan(result.scores).sum():
                return f"No positive case in {empty} of 5 folds: recall is undefined."
            how = "by design" if split == "stratified" else "by luck"
            return f"Every fold has a positive case, {how}. Mean recall is {two(result.mean)}."
        unit = "people" if data == "groups" else "days"
        if split == FITTING_SPLIT[data]:
            return (
                f"Accuracy {two(result.mean)} on new {unit}: the model was only recognising them."
            )
        return f"Accuracy {two(result.mean)}, but the test {unit} are in the training rows too."

    return lab
