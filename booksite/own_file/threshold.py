"""The one threshold of a model that gives scores."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy import ndarray as Array

from evalcore._support.words import _
from evalcore._support.writing import short_cut

from .asking import Interview, Question, quoted
from .columns import File
from .reading import Reading
from .scores import Model


@dataclass
class Threshold:
    """`value` is None where the file's predictions come from no threshold on its scores."""

    key: str
    value: float | None
    is_applied: bool  # or else the file's own predictions stand
    is_chosen: bool = False  # by the reader, with these rows in view
    miss: float | None = None  # its price, in false alarms


def scale_of(file: File, model: Model) -> int:
    """1 for probabilities, 100 for percentages, and 0 for any other score."""
    return int(bool(model.table.total)) if model.table else file[model.score].top


def threshold_of(
    reading: Reading,
    name: str,
    model: Model,
    scores: Array,
    own: Array | None,
    positive: Any,
    negative: Any,
    ask: Interview,
) -> Threshold:
    """`own` holds the model's predictions, if the file has them."""
    key = f"threshold {reading.truth and reading.truth.name} {name} {positive} {model.owner}"
    if (miss := ask.number(f"{key} miss")) is not None and miss > 0:
        return Threshold(key, None, True, True, miss)
    usual = _usual(scale_of(reading.file, model), model, scores)
    if own is not None:
        answered = np.isin(own, [positive, negative])
        usual = _behind(own == positive, scores, usual) if answered.all() else None
    if (chosen := ask.number(key)) is not None and chosen != usual:
        return Threshold(key, chosen, True, True)
    if usual is None and own is None:
        text = _(
            "{score} runs from {low:.4g} to {high:.4g}. From what score up should a case count as "
            "{label}? You can move this later.",
            score=quoted(model.name),
            low=scores.min(),
            high=scores.max(),
            label=quoted(positive),
        )
        raise Question(key, text, None)
    return Threshold(key, usual, own is None)


def _usual(top: int, model: Model, scores: Array) -> float | None:
    """Half way along a known scale, or 0 for a score that takes both signs."""
    if top:
        return top / 2 if scores.max() > 0 or scores.min() >= 0 else -top / 2
    return 0.0 if model.table or scores.min() < 0 < scores.max() else None


def _behind(flagged: Array, scores: Array, usual: float | None) -> float | None:
    """A threshold that gives these predictions, if one does."""
    if usual is not None and ((scores >= usual) == flagged).all():
        return usual
    if not flagged.any():
        return float(np.floor(scores.max()) + 1)
    lowest, highest = (
        float(scores[flagged].min()),
        float(np.max(scores[~flagged], initial=scores.min() - 1)),
    )
    if lowest <= highest:
        return None
    rounder = (round(lowest - (lowest - highest) / 2, places) for places in range(3))
    return next((x for x in rounder if highest < x <= lowest), short_cut(lowest, highest))
