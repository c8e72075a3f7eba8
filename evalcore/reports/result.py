"""What a report holds, and how it shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan
from typing import NamedTuple

from .._support.tables import Shown, Table
from .._support.undefined import Undefined
from .._support.writing import written
from .comparison import Comparison

INDEPENDENT = (
    "The intervals assume independent rows that played no part in training or choosing the model. "
    "With repeated people or a time series they are too narrow."
)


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
        return "none" if isnan(self.low) else f"{written(self.low)} to {written(self.high)}"


@dataclass(frozen=True, repr=False)
class Report(Shown):
    """`report["recall"]` has `.value .low .high .baseline`; `.notes` holds the sentences."""

    estimates: dict[str, Estimate]
    notes: list[str]

    def __getitem__(self, metric: str) -> Estimate:
        return self.estimates[metric]

    def table(self) -> Table:
        rows = [
            [name, each.value, each.interval, each.baseline, each.baseline_rule]
            for name, each in self.estimates.items()
        ]
        return Table(["metric", "score", "95% interval", "baseline", "from"], rows, self.notes)


def against_baseline(name: str, rule: str, result: Comparison) -> str:
    """The verdict of `compare`, with the model as A and its baseline as B."""
    if isinstance(result.p_value, Undefined):
        return f"{name} gets no verdict against its baseline: {result.p_value.reason}."
    verdict = {"A": "is above", "B": "is below", None: "cannot be told apart from"}[result.winner]
    ends = "" if isnan(result.low) else f" ({written(result.low)} to {written(result.high)})"
    return (
        f"{name} {verdict} its baseline ({rule}): "
        f"on the same rows, the gap is {written(result.difference)}{ends}."
    )


def why_none(estimates: dict[str, Estimate]) -> list[str]:
    names: dict[str, list[str]] = {}
    for name, each in estimates.items():
        if isinstance(each.low, Undefined) and not isnan(each.value):
            names.setdefault(each.low.reason, []).append(name)
    return [f"No interval for {', '.join(found)}: {reason}." for reason, found in names.items()]
