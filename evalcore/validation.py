"""Score a model on rows that it was not trained on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from ._support import inputs, phrases
from ._support.judge import Judge, fitted, judges_of, rows_as_given
from ._support.rows import checked_splits, row_count, take
from ._support.signatures import Metric
from ._support.tables import ShownAsTable, Table, TranslatedTable
from ._support.undefined import Undefined, average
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

    `model` is a function `fit(X, y) -> predict`, or a scikit-learn estimator, which is cloned
    and asked for labels or scores as the metric needs. `X` reaches it as the kind of thing it
    was. `.predictions` holds the held-out predictions for the rows `.rows`, in row order.
    A list of metrics shares one set of fits, and `result["f1"]` picks one.

    If a metric of your own could take either, say what a classifier should give it:
    `response_method` is "predict", "predict_proba" or "decision_function", or a dict of them by
    the metrics' names. It gets the real labels, and `pos_label` if it has that parameter.

    >>> from evalcore import leave_one_out, mae, mean_guess
    >>> cross_validate(mean_guess, [0, 0, 0], [1, 2, 6], leave_one_out(3), mae).predictions
    array([4. , 3.5, 1.5])
    """
    truth = inputs.names(y, "y")
    inputs.same_length(X=range(row_count(X)), y=truth)
    judges = judges_of(metric, truth, pos_label, response_method)
    askers = {judge.question: judge for judge in judges}  # one for labels, one for scores
    held_out, answers = [], []
    with rows_as_given(X, truth):
        for train, test in checked_splits(splits, len(truth)):
            predict = fitted(model, take(X, train), truth[train])
            answers.append({key: each.ask(predict, take(X, test)) for key, each in askers.items()})
            held_out.append(test)
        results = {
            each.name: _scored(each, truth, held_out, [fold[each.question] for fold in answers])
            for each in judges
        }
    return results[judges[0].name] if callable(metric) else SeveralMetrics(results)


def _scored(judge: Judge, y: Array, held_out: list[Array], answers: list[Array]) -> Any:
    folds = [judge.score(y[test], each) for test, each in zip(held_out, answers, strict=True)]
    rows, predictions = np.concatenate(held_out), np.concatenate(answers)
    # The RMSE of one row is only its error, so tiny folds are scored together. A ranking
    # cannot be: its scores come from different fits.
    tiny = np.median([len(test) for test in held_out]) < TINY_FOLD and not judge.wants_scores
    pooled = judge.score(y[rows], predictions) if tiny else None
    order = np.argsort(rows, kind="stable")
    return CrossValidation(folds, rows[order], predictions[order], pooled)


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
        return average(self.scores, "a fold has no score") if self.pooled is None else self.pooled

    @property
    def std(self) -> float:
        """The spread of the fold scores: their standard deviation, dividing by k."""
        return (
            Undefined("a fold has no score")
            if np.isnan(self.scores).any()
            else float(self.scores.std())
        )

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


class SealedTestSet:
    """Holds the test rows. `.score(predict, metric)` gives the score and says which look this is.

    `predict` may also be a fitted scikit-learn estimator. The keywords are `cross_validate`'s.

    >>> from evalcore import accuracy
    >>> SealedTestSet([1, 2], [0, 1]).score(lambda X: [0, 0], accuracy)
    test set   score
    accuracy  0.5000
    First look at these 2 rows: this score can be reported.
    """

    def __init__(self, X: Any, y: ArrayLike) -> None:
        self._X, self._y = X, inputs.names(y, "y")
        inputs.same_length(X=range(row_count(X)), y=self._y)
        self.scores: list[float] = []

    def __repr__(self) -> str:
        return f"Sealed test set of {len(self._y):,} rows. Looks so far: {len(self.scores)}."

    def score(
        self, predict: Any, metric: Metric, pos_label: Any = None, *, response_method: Any = None
    ) -> Table:
        (judge,) = judges_of([metric], self._y, pos_label, response_method)
        answers = judge.ask(predict, self._X)
        score = judge.score(self._y, answers)
        note = phrases.look(self._count_look(answers, score), len(self._y))
        return TranslatedTable(["test set", "score"], [[judge.name, score]], [note])

    def _count_look(self, answers: Any, score: float) -> int:
        """The book's web pages replace this, to keep count when the cells are run again."""
        self.scores.append(score)
        return len(self.scores)
