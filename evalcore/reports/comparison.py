"""Is one model better than another on the same rows, or only luckier?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isnan
from typing import Any

from numpy.typing import ArrayLike

from .._support import inputs
from .._support.probabilities import is_table
from .._support.signatures import Metric, direction, is_known, name_of, unwrapped
from .._support.tables import ShownAsTable, Table
from .._support.undefined import Undefined
from ..text.words import _
from .digits import apart, number, p_text, places, plain_places, span
from .intervals import Interval
from .result import assumption, cell, on_deciding_rows, on_disagreement, sure_sign, title
from .scoring import check_one_order, draws_of, scoring

SQUARED = ("mse", "rmse", "r2", "r2_score", "mean_squared_error", "root_mean_squared_error")
SPOKEN = {"f1": "F1", "roc_auc": "ROC AUC", "brier": "Brier score", "r2": "R²"}


@dataclass(frozen=True, repr=False)
class Comparison(ShownAsTable):
    """Two scores, and the 95% interval of their difference."""

    metric: str
    a: float
    b: float
    low: float
    high: float
    method: str
    p_value: float
    greater_is_better: bool | None
    remarks: tuple[str, ...]

    @property
    def difference(self) -> float:
        return self.a if isnan(self.a) else self.b if isnan(self.b) else self.a - self.b

    @property
    def _test(self) -> Interval:
        return Interval(self.low, self.high, self.method, self.p_value)

    @property
    def higher(self) -> str | None:
        return {1: "A", -1: "B"}.get(sure_sign(self._test, self.difference))

    @property
    def winner(self) -> str | None:
        if self.higher is None or self.greater_is_better is None:
            return None
        return self.higher if self.greater_is_better else "AB".replace(self.higher, "")

    @property
    def _places(self) -> int:
        if isnan(self.low):
            decimals = plain_places(self.a, self.b)
        else:
            decimals = places(self.difference, self.low, self.high)
        return apart(self.a, self.b, decimals) if self.higher else decimals

    @property
    def verdict(self) -> str:
        if isinstance(self.p_value, Undefined):
            return _("No verdict: {reason}.", reason=self.p_value.reason)
        if not (model := self.winner or self.higher):
            return _(
                "These rows cannot tell the two apart, which does not show that they are equal."
            )
        scores = [number(each, self._places) for each in (self.a, self.b)]
        value, other = scores if model == "A" else scores[::-1]
        found = dict(model=model, metric=spoken(self.metric), value=value, other=other)
        if self.winner:
            return _(
                "Model {model} is better, by more than luck usually gives: its {metric} is "
                "{value}, against {other}.",
                **found,
            )
        return _(
            "Model {model} scores higher, by more than luck usually gives: {value} against "
            "{other}. To name a winner, say whether that is better with greater_is_better=.",
            **found,
        )

    def table(self) -> Table:
        notes, decimals = [], self._places
        if not isnan(self.p_value):
            notes.append(
                _(
                    "{p} ({method}). That is about how often two equal models would give evidence "
                    "of a gap at least this strong.",
                    p=p_text(self.p_value),
                    method=self.method,
                )
            )
            if isinstance(self.low, Undefined):
                notes.append(_("No interval: {reason}.", reason=self.low.reason))
        rows = [
            ["A", cell(self.a, decimals), ""],
            ["B", cell(self.b, decimals), ""],
            ["A - B", cell(self.difference, decimals), span(self.low, self.high, decimals)],
        ]
        header = [_("model"), spoken(self.metric), _("95% interval")]
        return Table(
            header, rows, [*notes, *on_disagreement(self._test), *self.remarks], [self.verdict]
        )

    def columns(self) -> dict[str, Any]:
        names = "metric a b difference low high p_value winner higher method"
        return {name: [getattr(self, name)] for name in names.split()}


def compare(
    y_true: ArrayLike,
    y_pred_a: ArrayLike,
    y_pred_b: ArrayLike,
    metric: Metric,
    pos_label: Any = None,
    *,
    groups: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    greater_is_better: bool | None = None,
) -> Comparison:
    """Is the gap between two models, on the same rows, more than luck?

    `metric` is any function of `(y_true, y_pred)`; if it takes scores, pass scores. Fix its
    keywords with `functools.partial(f1, average="macro")`. `groups` names each row's person or
    source, where rows share one. `labels` names the columns of tables of class probabilities, if
    they are not the true classes in sorted order.

    Gives `.a .b`, their `.difference` with its 95% interval `.low .high`, `.p_value`, `.method`,
    and `.higher` and `.winner`: "A", "B" or None. A function of your own has a winner only if you
    pass `greater_is_better`.

    >>> from evalcore import accuracy
    >>> compare([1] * 20, [1] * 20, [0] * 20, accuracy).winner
    'A'
    """
    better = direction(metric, greater_is_better)
    given = dict(y_pred_a=y_pred_a, y_pred_b=y_pred_b)
    check_one_order([metric], labels)
    draws = draws_of(y_true, groups)
    score, answers, _baselines = scoring(metric, y_true, given, draws, pos_label, labels)
    remarks = (*on_squares([metric], y_true, {"A": y_pred_a, "B": y_pred_b}), assumption(draws))
    a, b = map(score, answers)
    return Comparison(full_name(metric), a.value, b.value, *a.gap(b), better, remarks)


def full_name(metric: Metric) -> str:
    """Such as "macro f1"."""
    average = unwrapped(metric)[1].get("average") or "binary"
    name = name_of(metric).replace("<lambda>", "metric")
    return name if average == "binary" else f"{average} {name}"


def spoken(name: str) -> str:
    """One of the book's metrics as its pages call it."""
    *average, metric = name.split(" ")
    if metric in ("mae", "mse", "rmse"):
        return metric.upper()
    if metric in ("error_rate", "balanced_accuracy", "average_precision", "log_loss"):
        metric = metric.replace("_", " ")
    return title(" ".join([*average, SPOKEN.get(metric, metric)]))


def on_squares(metrics: Sequence[Metric], y_true: Any, models: Mapping[str, Any]) -> list[str]:
    if not any(is_known(each) and name_of(each) in SQUARED for each in metrics) or is_table(y_true):
        return []
    predictions = {name: inputs.numbers(each, name) for name, each in models.items()}
    return on_deciding_rows(inputs.numbers(y_true, "y_true"), predictions)
