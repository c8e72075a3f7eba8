"""The lab on choosing the right way to split."""

from functools import cache

import numpy as np
from numpy import ndarray as Array

from .._support.randomness import random_generator
from ..datasets import rare_labels
from ..metrics import accuracy, recall
from ..models import nearest_neighbours
from ..plots.drawing import BOLD, MIDDLE, Axes, block
from ..plots.palette import BLUE, INK, MUTED, ORANGE, mark
from ..splits import group_k_fold, k_fold, stratified_k_fold, time_series_splits
from ..text.words import _
from ..validation import CrossValidation, cross_validate
from .engine.lab import Lab
from .shared.wording import two_decimals

PEOPLE = DAYS = 20
PERSON, DAY = np.arange(PEOPLE * DAYS) % PEOPLE, np.arange(PEOPLE * DAYS) // PEOPLE


def clinic(data: str, seed: int = 0) -> tuple[Array, Array]:
    """Twenty people seen on twenty days, with one of three catches."""
    rng = random_generator(seed, data)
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
    kinds = {"groups": _("groups"), "time": _("time"), "rare class": _("rare class")}
    ways = {
        "shuffled": _("shuffled"),
        "stratified": _("stratified"),
        "by person": _("by person"),
        "forward": _("forward"),
    }
    datasets = {key: clinic(key) for key in kinds}
    splits = {
        key: {
            "shuffled": k_fold(len(y)),
            "stratified": stratified_k_fold(y),
            "by person": group_k_fold(PERSON),
            "forward": time_series_splits(DAY),
        }
        for key, (_X, y) in datasets.items()
    }

    @cache
    def run(data: str, split: str) -> CrossValidation:
        metric = recall if data == "rare class" else accuracy
        return cross_validate(nearest_neighbours(1), *datasets[data], splits[data][split], metric)

    lab = Lab("splitters", _("The split must match the question"))
    lab.choice("data", _("Data"), kinds, kinds.__getitem__)
    lab.choice("split", _("Split"), ways, ways.__getitem__)
    lab.on_paper(split="by person")
    figure = lab.sketch(_("Four hundred visits in one of five folds, and the mean score"), 318)
    x, y = 8 + 13 * DAY, 36 + 13 * PERSON

    @figure.draw
    def headings(ax: Axes) -> None:
        ax.text(2, 18, _("held out"), color=ORANGE, **BOLD)
        ax.text(84, 18, _("training"), color=BLUE, **BOLD)
        ax.text(164, 18, _("● ill"), **BOLD)
        ax.text(2, 310, _("one line for each person; days run →"), color=MUTED)

    @lab.draws(figure)
    def visits(ax: Axes, data: str, split: str) -> None:
        (train, held_out), ill = splits[data][split][2], datasets[data][1] == 1
        ax.plot(x[train], y[train], **mark(BLUE, "s", size=10, alpha=0.2))
        ax.plot(x[held_out], y[held_out], **mark(ORANGE, "s", size=10, alpha=0.75))
        ax.plot(x[ill], y[ill], **mark(INK, size=4))

    @lab.draws(figure)
    def scores(ax: Axes, data: str, split: str) -> None:
        ax.text(
            356,
            18,
            _("mean recall") if data == "rare class" else _("mean accuracy"),
            **MIDDLE,
            **BOLD,
        )
        for middle, way in zip((312, 396), dict.fromkeys(["shuffled", split]), strict=False):
            mean, colour = run(data, way).mean, INK if way == split else MUTED
            top = 268 - 210 * np.nan_to_num(mean)
            block(ax, middle - 24, top, middle + 24, 269, colour)
            ax.text(middle, top - 8, two_decimals(mean), color=colour, **MIDDLE)
            ax.text(middle, 288, ways[way], color=colour, **MIDDLE)

    @lab.sentence
    def meaning(data: str, split: str) -> str:
        result = run(data, split)
        score, empty = two_decimals(result.mean), np.isnan(result.scores).sum()
        if data == "rare class" and empty:
            return _(
                "Of the five folds, {n} had nobody ill to find, so recall is undefined.", n=empty
            )
        return {
            ("rare class", True): _(
                "Every fold has someone ill, by design. Mean recall is {score}.", score=score
            ),
            ("rare class", False): _(
                "Every fold has someone ill, by luck. Mean recall is {score}.", score=score
            ),
            ("groups", True): _(
                "Accuracy {score} on new people: the model was only recognising people.",
                score=score,
            ),
            ("groups", False): _(
                "Accuracy {score}, but the held-out people are in the training rows too.",
                score=score,
            ),
            ("time", True): _(
                "Accuracy {score} on new days: the model was only recognising days.", score=score
            ),
            ("time", False): _(
                "Accuracy {score}, but the held-out days are in the training rows too.", score=score
            ),
        }[
            data,
            split == {"rare class": "stratified", "groups": "by person", "time": "forward"}[data],
        ]

    return lab
