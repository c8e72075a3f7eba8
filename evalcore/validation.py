"""Score a model on rows that it was not trained on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from ._support import phrases
from ._support.rows import checked_splits, one_for_each_row, take
from ._support.scorers import Scorer, Scorers, errors_by_row, fit
from ._support.signatures import Metric
from ._support.tables import ShownAsTable, Table, TranslatedTable
from ._support.undefined import Undefined, mean
from .splits import FOLDS_SHOWN

TINY_FOLD = 5


def cross_validate(
    model: Any,
    X: Any,
    y: ArrayLike,
    splits: Iterable[tuple[ArrayLike, ArrayLike]],
    metric: Metric | Sequence[Metric],
    pos_label: Any = None,
    *,
    response_method: str | dict[str, str] | None = None,
) -> Any:
    """How does the model score on rows it was not trained on? Gives `.scores .mean .std`.

    `model` is a function `fit(X, y) -> predict`, or a scikit-learn estimator, which is copied
    and asked for labels or scores as the metric needs. It gets `X` as given: a DataFrame stays
    one. `.predictions` holds the held-out predictions for the rows `.rows`, in row order.
    A list of metrics shares one set of fits, and `result["f1"]` picks one.

    If a metric of your own could take labels or scores, say which a classifier should give it:
    `response_method` is "predict", "predict_proba" or "decision_function", or a dict of them by
    the metrics' names. It gets the real labels, and `pos_label` if it has that parameter.

    >>> from evalcore import leave_one_out, mae, mean_guess
    >>> cross_validate(mean_guess, [0, 0, 0], [1, 2, 6], leave_one_out(3), mae).predictions
    array([4. , 3.5, 1.5])
    """
    y = one_for_each_row(y, X)
    scorer = Scorers(metric, y, pos_label, response_method)  # the metric, ready to be used
    folds = []
    with errors_by_row(X, y):  # only rewords an error about bad data
        for train, test in checked_splits(splits, len(y)):
            fitted = fit(model, take(X, train), y[train])  # from scratch, on the training rows
            predictions = scorer.predict(fitted, take(X, test))  # for the held-out rows
            score = scorer.score(y[test], predictions)
            folds.append(Fold(test, predictions, score))
        if isinstance(metric, list | tuple):  # only for several metrics
            return SeveralMetrics({each.name: _result(folds, each, y) for each in scorer.each})
        return _result(folds, scorer.each[0], y)  # whose .mean is the mean of the folds' scores


class Fold(NamedTuple):
    test: Array
    predictions: dict[str, Array]
    scores: dict[str, float]


def _result(folds: list[Fold], scorer: Scorer, y: Array) -> "CrossValidation":
    """One metric's results from every fold."""
    rows = np.concatenate([fold.test for fold in folds])
    predictions = np.concatenate([fold.predictions[scorer.name] for fold in folds])
    # The RMSE of one row is only its error, so tiny folds are scored together. A ranking
    # cannot be: its scores come from different fits.
    tiny = np.median([len(fold.test) for fold in folds]) < TINY_FOLD and not scorer.wants_scores
    pooled = scorer.score(y[rows], predictions) if tiny else None
    order = np.argsort(rows, kind="stable")
    scores = [fold.scores[scorer.name] for fold in folds]
    return CrossValidation(scores, rows[order], predictions[order], pooled)


@dataclass(frozen=True, repr=False, eq=False)
class CrossValidation(ShownAsTable):
    """One score per fold. `predictions[i]` was made for row `rows[i]` while it was held out."""

    folds: list[float]
    rows: Array
    predictions: Array
    pooled: float | None

    @property
    def scores(self) -> Array:
        return np.array(self.folds, dtype=float)

    @property
    def mean(self) -> float:
        """The mean of the fold scores or, for tiny folds, the score of all their predictions."""
        return mean(self.scores, "a fold has no score") if self.pooled is None else self.pooled

    @property
    def std(self) -> float:
        """The spread of the fold scores: their standard deviation, dividing by k."""
        spread = float(self.scores.std())
        return Undefined("a fold has no score") if np.isnan(spread) else spread

    def table(self) -> Table:
        return SeveralMetrics({"score": self}).table()

    def columns(self) -> dict[str, Any]:
        return {"score": self.scores}


@dataclass(frozen=True, repr=False, eq=False)
class SeveralMetrics(ShownAsTable):
    """`result["f1"]` is that metric's `CrossValidation`."""

    results: dict[str, CrossValidation]

    def __getitem__(self, name: str) -> CrossValidation:
        return self.results[name]

    def table(self) -> Table:
        runs = list(self.results.values())
        k = len(runs[0].folds)
        rows: list[Any] = [[i + 1, *(r.folds[i] for r in runs)] for i in range(k)[:FOLDS_SHOWN]]
        rows += [["mean", *(run.mean for run in runs)], ["spread", *(run.std for run in runs)]]
        notes = phrases.first_of(FOLDS_SHOWN, k)
        notes += [phrases.pooled()] if any(run.pooled is not None for run in runs) else []
        return Table(["fold", *self.results], rows, notes)

    def columns(self) -> dict[str, Any]:
        return {name: run.scores for name, run in self.results.items()}


class LookLog:
    """The looks that have been taken at one test set."""

    def __init__(self, X: Any, y: Array) -> None:
        self._scores: list[float] = []

    def scores(self) -> list[float]:
        return self._scores

    def add(self, predictions: Array, score: float) -> int:
        """Gives the number of this look."""
        self._scores.append(score)
        return len(self._scores)


class SealedTestSet:
    """Holds the test rows. `.score(predict, metric)` gives the score and says which look this is.

    `predict` may also be a fitted scikit-learn estimator. The keywords are `cross_validate`'s.

    >>> from evalcore import accuracy
    >>> SealedTestSet([1, 2], [0, 1]).score(lambda X: [0, 0], accuracy)
    test set   score
    accuracy  0.5000
    First look: this score, on 2 rows, can be reported.
    """

    look_log: ClassVar[Any] = LookLog  # the book's web pages put one here that outlasts a restart

    def __init__(self, X: Any, y: ArrayLike) -> None:
        self._X, self._y = X, one_for_each_row(y, X)
        self._looks = self.look_log(X, self._y)

    @property
    def scores(self) -> list[float]:
        return self._looks.scores()

    def __repr__(self) -> str:
        return f"Sealed test set of {len(self._y):,} rows. Looks so far: {len(self.scores)}."

    def score(
        self, predict: Any, metric: Metric, pos_label: Any = None, *, response_method: Any = None
    ) -> Table:
        (scorer,) = Scorers([metric], self._y, pos_label, response_method).each
        predictions = scorer.predict(predict, self._X)
        score = scorer.score(self._y, predictions)
        note = phrases.look(self._looks.add(predictions, score), len(self._y))
        return TranslatedTable(["test set", "score"], [[scorer.name, score]], [note])
