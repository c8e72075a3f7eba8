"""The one threshold of a model that gives scores."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy import ndarray as Array

from evalcore.text.words import _
from evalcore.text.writing import shortest_threshold

from .asking import Interview, Question, Refusal, quoted
from .columns import top_of
from .missing import places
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


def scale_of(reading: Reading, name: str, model: Model, rows: Array, ask: Interview) -> int:
    """1 for probabilities, 100 for percentages, and 0 for any other score, on this model's rows."""
    if model.table:
        return int(bool(model.table.total))
    column = reading.file[model.score]
    values = column.values[rows := rows[~column.empty[rows]]]
    under, over = (np.sum((end / 2 < values) & (values < end)) for end in (1, 2))
    if values.min(initial=0) >= 0 and values.max(initial=0) > 1 and under > 5 + 4 * over:
        found = dict(score=quoted(model.score), where=places(reading.file, rows[values > 1]))
        text = _(
            "{score} looks like a probability, but goes above 1 ({where}). Is it all on one scale?",
            **found,
        )
        options = {"one": _("Yes, one scale"), "mixed": _("No, some are percentages or mistakes")}
        if ask.one(f"scale {name}", text, options, rows=rows[values > 1][:5].tolist()) == "mixed":
            raise Refusal(
                _("Put all of {score} on one scale ({where}), then pick the file again.", **found)
            )
    return top_of(values)


def threshold_of(
    key: str,
    name: str,
    label: Any,
    scores: Array,
    usual: float | None,
    own: Array | None,
    ask: Interview,
) -> Threshold:
    """`own` is 1 where the file itself predicts the positive class, 0 for the other, else −1."""
    if (miss := ask.number(f"{key} miss")) is not None and miss > 0:
        return Threshold(key, None, True, True, miss)
    if own is not None:
        usual = _behind(own == 1, scores, usual) if own.min() >= 0 else None
    elif usual is None and (usual := ask.number(f"first {key}")) is None:
        text = _(
            "{score} runs from {low:.4g} to {high:.4g}. From what score up should a case count as "
            "{label}? You can move this later.",
            score=quoted(name),
            low=scores.min(),
            high=scores.max(),
            label=quoted(label),
        )
        raise Question(f"first {key}", text, None)
    if (chosen := ask.number(key)) is not None and chosen != usual:
        return Threshold(key, chosen, True, True)
    return Threshold(key, usual, own is None)


def usual_threshold(model: Model, top: int, scores: Array) -> float | None:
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
    return next((x for x in rounder if highest < x <= lowest), shortest_threshold(lowest, highest))
