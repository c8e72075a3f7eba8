"""What a report holds, and how it shows."""

from dataclasses import dataclass
from math import isnan
from typing import NamedTuple

from ..tables import Shown, Table, written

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


def against_baseline(name: str, estimate: Estimate) -> str:
    if isnan(estimate.low):
        return ""
    rule = f"its baseline ({estimate.baseline_rule})"
    if estimate.low > estimate.baseline:
        return f"{name} is above {rule}, and so is its whole interval."
    if estimate.high < estimate.baseline:
        return f"{name} is below {rule}, and so is its whole interval."
    return f"{name} cannot be told apart from {rule} on these rows."
