"""A test set that counts how often it has been scored."""

from collections.abc import Callable
from typing import Any

from . import checks
from .models import Predict
from .tables import Table


class SealedTestSet:
    """Holds the test rows. `.score(predict, metric)` gives the score and says which look this is.

    >>> from evalcore import accuracy
    >>> SealedTestSet([1, 2], [0, 1]).score(lambda X: [0, 0], accuracy)
    test set   score
    accuracy  0.5000
    First look at these 2 rows: this score can be reported.
    """

    def __init__(self, X: Any, y: Any) -> None:
        checks.same_length(X=X, y=y)
        self._X, self._y = X, y
        self.scores: list[float] = []

    def __repr__(self) -> str:
        return f"Sealed test set of {len(self._y):,} rows. Looks so far: {len(self.scores)}."

    def score(self, predict: Predict, metric: Callable[[Any, Any], float]) -> Table:
        self.scores.append(metric(self._y, predict(self._X)))
        note = (
            f"First look at these {len(self._y):,} rows: this score can be reported."
            if len(self.scores) == 1
            else f"Look number {len(self.scores)}. If you choose between these scores, "
            "the one you keep is likely to flatter the model."
        )
        name = getattr(metric, "__name__", "metric")
        return Table(["test set", "score"], [[name, self.scores[-1]]], [note])
