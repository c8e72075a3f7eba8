"""What a report holds, and how it shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan
from typing import Any, NamedTuple

from .._support.tables import Shown, Table
from .._support.undefined import Undefined
from .._support.words import _
from .._support.writing import span, written
from .comparison import Comparison


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    baseline: float
    baseline_rule: str

    @classmethod
    def of(cls, value: float, ends: Sequence[float], baseline: float, rule: str) -> "Estimate":
        return cls(value, ends[0], ends[1], baseline, rule)

    @property
    def interval(self) -> str:
        return span(self.low, self.high)


def title(key: str) -> str:
    """What a row of a report is called in the reader's language. Its key never changes."""
    metric, of, label = key.partition(" of ")
    name = {
        "accuracy": _("accuracy"),
        "balanced accuracy": _("balanced accuracy"),
        "precision": _("precision"),
        "recall": _("recall"),
        "average precision": _("average precision"),
        "macro precision": _("macro precision"),
        "macro F1": _("macro F1"),
        "weighted F1": _("weighted F1"),
    }.get(metric, metric)
    return _("{metric} of {label}", metric=name, label=label) if of else name


@dataclass(frozen=True, repr=False)
class Report(Shown):
    """`report["recall"]` has `.value .low .high .baseline`; `.notes` holds the sentences."""

    estimates: dict[str, Estimate]
    notes: list[str]

    def __getitem__(self, metric: str) -> Estimate:
        return self.estimates[metric]

    def table(self) -> Table:
        rows = [
            [title(key), each.value, each.interval, each.baseline, each.baseline_rule]
            for key, each in self.estimates.items()
        ]
        header = [_("metric"), _("score"), _("95% interval"), _("baseline"), _("from")]
        return Table(header, rows, self.notes)

    def columns(self) -> dict[str, Any]:
        values = zip(*self.estimates.values(), strict=True)
        return {"metric": list(self.estimates)} | dict(zip(Estimate._fields, values, strict=True))


def report(estimates: dict[str, Estimate], notes: list[str]) -> Report:
    """Adds why any interval is missing, and what all the intervals assume."""
    missing: dict[str, list[str]] = {}
    for key, each in estimates.items():
        if isinstance(each.low, Undefined) and not isnan(each.value):
            missing.setdefault(each.low.reason, []).append(title(key))
    why = [
        _("No interval for {metrics}: {reason}.", metrics=", ".join(names), reason=reason)
        for reason, names in missing.items()
    ]
    assumed = _(
        "The intervals assume independent rows that played no part in training or choosing the "
        "model. With repeated people or a time series they are usually too narrow."
    )
    return Report(estimates, [*notes, *why, assumed])


def against_baseline(name: str, rule: str, result: Comparison) -> str:
    """The verdict of `compare`, with the model as A and its baseline as B."""
    if isinstance(result.p_value, Undefined):
        return _(
            "{metric} gets no verdict against its baseline: {reason}.",
            metric=name,
            reason=result.p_value.reason,
        )
    gap = written(result.difference)
    if not isnan(result.low):
        gap = _("{value} ({interval})", value=gap, interval=span(result.low, result.high))
    found = dict(metric=name, rule=rule, gap=gap)
    if result.winner == "A":
        return _(
            "{metric} is above its baseline ({rule}): on the same rows, the gap is {gap}.", **found
        )
    if result.winner == "B":
        return _(
            "{metric} is below its baseline ({rule}): on the same rows, the gap is {gap}.", **found
        )
    return _(
        "{metric} cannot be told apart from its baseline ({rule}): on the same rows, the gap is "
        "{gap}.",
        **found,
    )
