"""Is one model better than another on the same rows, or only luckier?"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import isnan
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._support import inputs
from .._support.classes import distinct, encode, looks_like_labels, positives
from .._support.signatures import takes, takes_scores, unwrapped
from .._support.tables import Shown, Table
from .._support.undefined import Undefined
from .._support.words import _
from .._support.writing import percent, span
from ..metrics import error_rate, mae, mse, r2, rmse
from ..thresholds import brier, log_loss, surprises
from . import amounts
from .intervals import no_interval
from .pulls import PULLS, interval_of

ON_AMOUNTS = (mae, mse, rmse, r2)
ERRORS = (error_rate, mae, mse, rmse, brier, log_loss)  # lower is better


@dataclass(frozen=True, repr=False)
class Comparison(Shown):
    """Two scores, and the 95% interval of their difference."""

    metric: str
    a: float
    b: float
    leader: str
    low: float
    high: float
    p_value: float

    @property
    def difference(self) -> float:
        return self.a if isnan(self.a) else self.b if isnan(self.b) else self.a - self.b

    @property
    def winner(self) -> str | None:
        return self.leader if self.p_value < 0.05 else None

    @property
    def verdict(self) -> str:
        if isnan(self.p_value):
            return _("No verdict: {reason}.", reason=getattr(self.p_value, "reason", ""))
        if self.winner:
            return _(
                "Model {winner} is better by more than luck usually gives.", winner=self.winner
            )
        return _("These rows cannot tell the two apart, which does not show that they are equal.")

    def table(self) -> Table:
        notes = [self.verdict]
        if not isnan(self.p_value):
            often = _("under 0.1%") if self.p_value < 0.001 else percent(self.p_value, 1)
            notes.append(
                _(
                    "Equally good models would show a gap this large in {share} of data sets of "
                    "this size, if "
                    "the rows are independent.",
                    share=often,
                )
            )
            if isinstance(self.low, Undefined):
                notes.append(_("No interval: {reason}.", reason=self.low.reason))
        rows = [
            ["A", self.a, ""],
            ["B", self.b, ""],
            ["A − B", self.difference, span(self.low, self.high)],
        ]
        return Table([_("model"), self.metric, _("95% interval")], rows, notes)

    def columns(self) -> dict[str, Any]:
        return {
            name: [getattr(self, name)]
            for name in ("metric", "a", "b", "difference", "low", "high", "p_value", "winner")
        }


def compare(
    y_true: ArrayLike,
    y_pred_a: ArrayLike,
    y_pred_b: ArrayLike,
    metric: Callable[..., float],
    pos_label: Any = None,
) -> Comparison:
    """Is the gap between two models, on the same rows, more than luck?

    `metric` is any of the book's metrics; for those that take scores, pass scores. For an
    average over classes, pass `functools.partial(f1, average="macro")`.
    Gives `.a .b`, their `.difference` with its 95% interval `.low .high`, `.p_value`, and
    `.winner`: "A", "B" or None.

    >>> from evalcore import accuracy
    >>> compare([1] * 20, [1] * 20, [0] * 20, accuracy).winner
    'A'
    """
    plain, keywords = unwrapped(metric)
    pos_label, average = keywords.pop("pos_label", pos_label), keywords.pop("average", "binary")
    if keywords or plain not in (*PULLS, *ON_AMOUNTS, log_loss):
        known = ", ".join(each.__name__ for each in (*PULLS, *ON_AMOUNTS, log_loss))
        raise ValueError(f"compare takes one of evalcore's own functions, as it is: {known}.")
    metric = plain if average == "binary" else partial(plain, average=average)
    if metric in ON_AMOUNTS:
        truth, a, b = amounts.checked(y_true=y_true, y_pred_a=y_pred_a, y_pred_b=y_pred_b)
    else:
        truth, a, b = _classes(metric, pos_label, y_true, y_pred_a=y_pred_a, y_pred_b=y_pred_b)
    score_a, score_b = metric(truth, a), metric(truth, b)
    if undefined := [each for each in (score_a, score_b) if isinstance(each, Undefined)]:
        interval = no_interval(undefined[0].reason)
    elif metric in ON_AMOUNTS:
        interval = amounts.gap(metric, truth, a, b)
    elif metric is log_loss:  # as unbounded as an error in a number, and averaged like one
        interval = amounts.gap(mae, np.zeros(len(a)), surprises(truth, a), surprises(truth, b))
    else:
        interval = interval_of(metric, score_a - score_b, truth, a, b)
    leader = "A" if (score_a < score_b if metric in ERRORS else score_a > score_b) else "B"
    name = plain.__name__ if average == "binary" else f"{average} {plain.__name__}"
    return Comparison(name, score_a, score_b, leader, *interval)


def _classes(metric: Callable[..., float], pos_label: Any, y_true: Any, **given: Any) -> list[Any]:
    """The truth and both models' answers. Where the metric has a positive class, it is True."""
    if not takes_scores(metric):
        if takes(metric, "pos_label") and not isinstance(metric, partial):
            return positives(pos_label, y_true=y_true, **given)
        columns = inputs.label_columns(y_true=y_true, **given)
        classes = distinct(*columns)
        return [encode(each, classes) for each in columns]
    truth = inputs.labels(y_true, "y_true")
    scores = {name: inputs.scores(values, name) for name, values in given.items()}
    inputs.same_length(y_true=truth, **scores)
    hard = [name for name in given if looks_like_labels(inputs.column(given[name], name), truth)]
    if len(hard) == 1 and all(each.min() < each.max() for each in scores.values()):
        raise ValueError(
            f"{hard[0]} holds class labels, which would lose unfairly on {metric.__name__}. "
            "Pass both models' scores, such as predict_proba(X)[:, 1]."
        )
    return [*positives(pos_label, y_true=truth), *scores.values()]
