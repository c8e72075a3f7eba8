"""Is one model better than another on the same rows, or only luckier?"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from .. import checks
from ..classification import accuracy, balanced_accuracy, error_rate
from ..randomness import stream
from ..regression import mae, mse, r2, residuals, rmse
from ..resampling import class_weights
from ..tables import Shown, Table
from .bootstrap import batch_sums

SWAPS = 9999
BATCHES = 1000


def _wrong(y_true: ArrayLike, y_pred: ArrayLike) -> Array:
    truth, predicted = checks.label_pair(y_true, y_pred)
    return (truth != predicted).astype(float)


# What each row adds to the error behind each metric.
ROW_LOSS: dict[Callable[..., float], Callable[[Any, Any], Array]] = {
    accuracy: _wrong,
    error_rate: _wrong,
    balanced_accuracy: lambda y_true, y_pred: _wrong(y_true, y_pred) * class_weights(y_true),
    mae: lambda y_true, y_pred: abs(residuals(y_true, y_pred)),
    **dict.fromkeys([mse, rmse, r2], lambda y_true, y_pred: residuals(y_true, y_pred) ** 2),
}


@dataclass(frozen=True, repr=False)
class Comparison(Shown):
    """Two scores, and `p_value`: how often luck alone makes a gap at least this large."""

    metric: str
    a: float
    b: float
    leader: str
    p_value: float

    @property
    def difference(self) -> float:
        return self.a - self.b

    def table(self) -> Table:
        often = "under 0.1%" if self.p_value < 0.001 else f"{self.p_value:.1%}"
        verdict = (
            f"Model {self.leader} is better by more than luck usually gives."
            if self.p_value <= 0.05
            else "These rows cannot tell the two apart, which does not show that they are equal."
        )
        luck = (
            "Swapping the two models' answers at random makes a gap at least this large in "
            f"{often} of tries. This assumes independent rows."
        )
        rows = [["A", self.a], ["B", self.b], ["A − B", self.difference]]
        return Table(["model", self.metric], rows, [verdict, luck])


def compare(
    y_true: ArrayLike,
    y_pred_a: ArrayLike,
    y_pred_b: ArrayLike,
    metric: Callable[..., float],
    *,
    seed: int = 0,
) -> Comparison:
    """Is the gap between two models more than luck? Gives `.a .b .difference .p_value`.

    If the models were equally good, each row would be as likely to favour either. So swap their
    answers at random, and count how often the gap is as large as the real one. `metric` is one
    of `accuracy`, `error_rate`, `balanced_accuracy`, `mae`, `mse`, `rmse` and `r2`.

    >>> compare([1] * 20, [1] * 20, [0] * 20, accuracy).p_value < 0.05
    True
    """
    if metric not in ROW_LOSS:
        known = ", ".join(each.__name__ for each in ROW_LOSS)
        raise ValueError(
            f"compare needs a metric that adds up row by row: {known}. "
            "Pass the function itself. For a rare class, use balanced_accuracy."
        )
    given = {"y_true": y_true, "y_pred_a": y_pred_a, "y_pred_b": y_pred_b}
    columns = {name: checks.names(values, name) for name, values in given.items()}
    checks.same_length(**columns)
    truth, a, b = columns.values()
    gaps = ROW_LOSS[metric](truth, a) - ROW_LOSS[metric](truth, b)
    gaps = batch_sums(gaps[gaps != 0], BATCHES, seed)
    signs = stream(seed, "swaps").integers(2, size=(SWAPS, len(gaps)), dtype=np.int8) * 2 - 1
    as_large = abs(signs @ gaps) >= abs(gaps.sum()) - 1e-9 * abs(gaps).sum()
    p_value = (1 + int(as_large.sum())) / (1 + SWAPS)
    leader = "A" if gaps.sum() < 0 else "B"
    return Comparison(metric.__name__, metric(truth, a), metric(truth, b), leader, p_value)
