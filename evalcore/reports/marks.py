"""Results that are already marked, such as pass or fail, and so need no column of truth."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._support import inputs
from .._support.classes import distinct, listed, positives
from ..text.words import _
from .comparison import Comparison
from .digits import number
from .intervals import Score
from .jackknife import ROUNDING, Draws
from .leaderboard import Leaderboard, models_by_name, standings
from .means import MeanMark
from .result import Estimate, Report, assumption, report, title
from .scoring import as_numbers
from .shares import Share


def _scores(given: Mapping[str, Any], pos_label: Any, groups: Any) -> tuple[str, list[Score]]:
    """What the marks' mean is called, and each model's."""
    columns = {name: inputs.names(marks, name) for name, marks in given.items()}
    for name, each in columns.items():
        if pos_label is None and inputs.is_text(each):
            raise ValueError(
                f"{name} holds text: {listed(distinct(each))}. Name the pass with pos_label=, "
                "or convert the marks to numbers."
            )
    if pos_label is not None:
        passes = dict(zip(columns, positives(pos_label, **columns), strict=True))
        if not all(each.any() for each in passes.values()):
            _check_spelling(columns, passes, pos_label)
        columns = passes
    marks = as_numbers(**columns)
    draws = Draws(len(marks[0]), groups)
    if np.isin(marks, (0, 1)).all():
        return "pass rate", [
            Share(float(m.mean()), draws, draws.sums(m), draws.sizes) for m in marks
        ]
    return "mean mark", [MeanMark(float(m.mean()), draws, m, ROUNDING * abs(m)) for m in marks]


def _check_spelling(columns: Mapping[str, Any], passes: Mapping[str, Any], pos_label: Any) -> None:
    """A model that never passes, and has marks that no other has, may spell "pass" otherwise."""
    marks = {name: set(distinct(each)) for name, each in columns.items()}
    known = set().union(*(marks[name] for name in marks if passes[name].any()))
    for name, own in marks.items():
        if known and own - known and len(own | known) > 2:
            raise ValueError(
                f"{name} holds {listed(sorted(own))}, and never {pos_label!r}. "
                f"Spell the marks alike or, if they are, pass marks == {pos_label!r}."
            )


def marks_report(
    marks: ArrayLike, pos_label: Any = None, *, groups: ArrayLike | None = None
) -> Report:
    """How often does it pass, allowing for luck? `report["pass rate"]` has `.value .low .high`.

    `marks` holds True or 1 for a pass; or text, with `pos_label` naming the pass. Any other
    numbers, such as part marks, give `report["mean mark"]`.

    >>> marks_report(["pass"] * 17 + ["fail"] * 3, "pass").notes[0]
    'The pass rate is 0.85, and its 95% interval is 0.64 to 0.95.'
    """
    name, (score,) = _scores({"marks": marks}, pos_label, groups)
    found = Estimate.of(score.value, score.interval())
    words = dict(metric=title(name), value=number(found.value, found.places))
    if np.isnan(found.low):
        answer = _("The {metric} is {value}.", **words)
    else:
        answer = _(
            "The {metric} is {value}, and its 95% interval is {interval}.",
            interval=found.interval,
            **words,
        )
    return report({name: found}, [], [answer], [], score.draws)


def compare_marks(
    marks_a: ArrayLike,
    marks_b: ArrayLike,
    pos_label: Any = None,
    *,
    groups: ArrayLike | None = None,
    greater_is_better: bool = True,
) -> Comparison:
    """`compare`, for two sets of marks on the same questions, in the same order.

    >>> compare_marks([1] * 20, [1] * 10 + [0] * 10).winner
    'A'
    """
    name, (a, b) = _scores({"marks_a": marks_a, "marks_b": marks_b}, pos_label, groups)
    remarks = (assumption(a.draws),)
    return Comparison(name, a.value, b.value, *a.gap(b), greater_is_better, remarks)


def marks_leaderboard(
    models: Mapping[str, ArrayLike],
    pos_label: Any = None,
    *,
    groups: ArrayLike | None = None,
    greater_is_better: bool = True,
) -> Leaderboard:
    """`leaderboard`, for each model's marks on the same questions. It has no baseline.

    >>> marks_leaderboard({"short prompt": [1, 0, 0], "long prompt": [1, 1, 0]}).best
    {'pass rate': 'long prompt'}
    """
    models = models_by_name(models)
    given = {f"Model {name!r}": marks for name, marks in models.items()}
    name, scores = _scores(given, pos_label, groups)
    found = standings(name, dict(zip(models, scores, strict=True)), greater_is_better, {})
    return Leaderboard({name: found}, [assumption(scores[0].draws)])
