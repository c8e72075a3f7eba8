"""The lab on choosing the right way to split."""

from functools import cache

import numpy as np
from numpy import ndarray as Array

from .._support.randomness import random_generator
from ..datasets import rare_labels
from ..metrics import accuracy, recall
from ..models import nearest_neighbours
from ..plots.drawing import BOLD, Axes, block, key
from ..plots.palette import BLUE, GREY, INK, MUTED, YELLOW, mark
from ..plots.things import patients
from ..splits import group_k_fold, k_fold, stratified_k_fold, time_series_splits
from ..text.words import _
from ..validation import CrossValidation, cross_validate
from .engine.lab import Lab
from .shared.wording import two_decimals

PEOPLE, DAYS, SHOWN = 60, 18, 5
DAY, PERSON = np.divmod(np.arange(PEOPLE * DAYS), PEOPLE)
MATCHING = {"groups": "by person", "time": "forward", "rare class": "stratified"}


def visits(data: str, seed: int = 0) -> tuple[Array, Array]:
    """Sixty people seen on eighteen days, with one of three catches."""
    rng = random_generator(seed, data)
    noise = rng.normal(size=(len(DAY), 4))
    if data == "rare class":  # each of the people who are shown is ill once
        y = np.isin(np.arange(len(DAY)), PEOPLE * rng.integers(DAYS, size=SHOWN) + range(SHOWN))
        return noise + 3 * y[:, None], y.astype(int)
    if data == "time":  # illness raises a reading, and the meter drifts upward
        y = rng.permutation(rare_labels(len(DAY), 0.5))
        return np.column_stack([3 * y + DAY + noise[:, 0], DAY]), y
    # The measurements identify the person, but say nothing about the illness.
    labels, fingerprints = rng.permutation(rare_labels(PEOPLE, 0.5)), rng.normal(size=(PEOPLE, 4))
    return fingerprints[PERSON] + 0.15 * noise, labels[PERSON]


def splitters() -> Lab:
    """Match the way of splitting to the data."""
    kinds = {"groups": _("groups"), "time": _("time"), "rare class": _("rare class")}
    ways = {
        "shuffled": _("shuffled"),
        "stratified": _("stratified"),
        "by person": _("by person"),
        "by day": _("random days"),
        "forward": _("in time order"),
    }
    datasets = {key: visits(key) for key in kinds}
    splits = {
        key: {
            "shuffled": k_fold(len(y)),
            "stratified": stratified_k_fold(y),
            "by person": group_k_fold(PERSON),
            "by day": group_k_fold(DAY),
            "forward": time_series_splits(DAY),
        }
        for key, (_X, y) in datasets.items()
    }

    @cache
    def run(data: str, split: str) -> CrossValidation:
        metric = recall if data == "rare class" else accuracy
        return cross_validate(nearest_neighbours(3), *datasets[data], splits[data][split], metric)

    lab = Lab("splitters", _("The split must match the question"))
    lab.choice("data", _("Data"), kinds, kinds.__getitem__)
    lab.choice("split", _("Split"), ways, ways.__getitem__)
    lab.on_paper(split="by person")
    figure = lab.sketch(_("Five people's visits in one of five folds, and the mean score"), 336)
    x, y, shown = 42 + 16.6 * DAY, 50 + 36 * PERSON, PERSON < SHOWN

    @figure.draw
    def headings(ax: Axes) -> None:
        key(ax, 34, 16, _("held out"), YELLOW)
        key(ax, 140, 16, _("training"), GREY, 0.35)
        ax.text(246, 16, _("● ill that day"), color=BLUE)
        ax.text(34, 228, _("5 of the 60 people. Days run →"), color=MUTED)

    @lab.draws(figure)
    def one_fold(ax: Axes, data: str, split: str) -> None:
        """The fold that holds out the middle person's visit on the middle day."""
        middle = PEOPLE * (DAYS // 2) + SHOWN // 2
        train, held_out = next(fold for fold in splits[data][split] if middle in fold[1])
        for rows, colour, alpha in [(train, GREY, 0.35), (held_out, YELLOW, 1)]:
            rows = rows[shown[rows]]
            block(ax, x[rows] - 7.3, y[rows] - 13, x[rows] + 7.3, y[rows] + 13, colour, alpha=alpha)
        ill = shown & (datasets[data][1] == 1)
        ax.plot(x[ill], y[ill], **mark(BLUE, size=7))
        for person in range(SHOWN if data == "groups" else 0):
            known, met = person in PERSON[train], person in PERSON[held_out]
            words = (_("in both") if known else _("new")) if met else ""
            ax.text(344, y[person] + 5, words, **BOLD)
        always_ill = ill[shown].reshape(DAYS, SHOWN).all(axis=0)
        patients(ax, 14, y[:SHOWN], always_ill, 19)

    @lab.draws(figure)
    def scores(ax: Axes, data: str, split: str) -> None:
        ax.text(2, 264, _("mean recall") if data == "rare class" else _("mean accuracy"), **BOLD)
        for middle, way in zip((287, 319), dict.fromkeys(["shuffled", split]), strict=False):
            mean, colour = run(data, way).mean, INK if way == split else MUTED
            end = 112 + 274 * np.nan_to_num(mean)
            block(ax, 112, middle - 12, end, middle + 12, colour)
            ax.text(end + 6, middle + 5, two_decimals(mean), color=colour, **BOLD)
            ax.text(2, middle + 5, ways[way], color=colour)

    @lab.sentence
    def meaning(data: str, split: str) -> str:
        result = run(data, split)
        score, empty = two_decimals(result.mean), np.isnan(result.scores).sum()
        if empty:
            return _(
                "Of the five folds, {n} had nobody ill to find, so recall is undefined.", n=empty
            )
        matching, other = {
            "rare class": (
                _("Every fold has someone ill, by design. Mean recall is {score}.", score=score),
                _("Every fold has someone ill, by luck. Mean recall is {score}.", score=score),
            ),
            "groups": (
                _(
                    "Accuracy {score} on new people: the model was only recognising people.",
                    score=score,
                ),
                _(
                    "Accuracy {score}, but the held-out people are in the training rows too.",
                    score=score,
                ),
            ),
            "time": (
                _(
                    "Accuracy {score} on later days, by when the readings have drifted.",
                    score=score,
                ),
                _(
                    "Accuracy {score}, but the model has seen the days that come after.",
                    score=score,
                ),
            ),
        }[data]
        return matching if split == MATCHING[data] else other

    return lab
