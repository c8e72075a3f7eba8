"""Join a model, whether a function or a scikit-learn estimator, to the metric that scores it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import cached_property
from typing import Any

import numpy as np
from numpy import ndarray as Array

from . import inputs
from .classes import distinct, label_pair, listed, looks_like_labels, positive_class
from .probabilities import class_columns, is_table
from .signatures import (
    RANKING,
    Metric,
    check_names,
    check_reads_positive,
    for_each,
    is_known,
    name_of,
    responses,
    takes,
    takes_scores,
    unwrapped,
)
from .undefined import Undefined


def fit(model: Any, X: Any, y: Array) -> Any:
    """A predict function, or a fresh copy of an estimator, fit on these rows."""
    if isinstance(model, type):
        raise ValueError(f"Pass an estimator, {model.__name__}(), and not its class.")
    if hasattr(model, "fit"):
        copy = model.__sklearn_clone__() if hasattr(model, "__sklearn_clone__") else deepcopy(model)
        copy.fit(X, y)
        return copy
    if not callable(model):
        raise ValueError("model must be a function fit(X, y), or a scikit-learn estimator.")
    predict = model(X, y)
    if not callable(predict) and not hasattr(predict, "predict"):
        raise ValueError("fit(X, y) must return a function that predicts, or a fitted estimator.")
    return predict


def _is_classifiers(predict: Any) -> bool:
    """Whether this is a classifier's own `predict`, which gives floats if its labels were."""
    return hasattr(getattr(predict, "__self__", None), "classes_") and predict.__name__ == "predict"


@contextmanager
def errors_by_row(X: Any, y: Array) -> Iterator[None]:
    """A bad value that is met in a fold is named by its place in the whole data."""
    try:
        yield
    except inputs.BadValue as error:
        try:
            if str(error).startswith(("y ", "y_true ")):
                (inputs.labels if "class label" in str(error) else inputs.numbers)(y, "y")
            elif str(error).startswith(("X ", "Column ")):
                inputs.features(X)
        except inputs.BadValue as in_the_whole:
            raise in_the_whole from None
        raise ValueError(f"{error} That position counts the rows of one fold.") from None


class Scorers:
    """One metric or a list of them. Predictions and scores come by each metric's name."""

    def __init__(self, metrics: Any, y: Array, pos_label: Any, response_method: Any) -> None:
        self.each = [Scorer(m, y, pos_label, way) for m, way in for_each(metrics, response_method)]
        check_names([each.name for each in self.each])

    def predict(self, model: Any, X: Any) -> dict[str, Array]:
        """The model predicts once for all that need the same thing."""
        one_for_each_need = {each.needs: each for each in self.each}
        made = {needs: each.predict(model, X) for needs, each in one_for_each_need.items()}
        return {each.name: made[each.needs] for each in self.each}

    def score(self, truth: Array, predictions: dict[str, Array]) -> dict[str, float]:
        return {each.name: each.score(truth, predictions[each.name]) for each in self.each}


class Scorer:
    """A metric, told the positive class of all of `y`, since one fold may not show it."""

    def __init__(self, metric: Metric, y: Array, pos_label: Any, stated: str | None) -> None:
        """`stated` is the reader's `response_method`."""
        self.name, self._responses = name_of(metric), responses(metric)
        self.wants_scores = takes_scores(metric)
        if stated:
            inputs.one_of(stated, "response_method", ("predict", *RANKING))
            self._responses, self.wants_scores = (stated,), stated != "predict"
        self._metric, self._keywords = unwrapped(metric)
        self._labels = None  # the reader's names for the columns that a function gives
        self._y, self._positive = y, self._keywords.pop("pos_label", pos_label)
        average = self._keywords.get("average", "binary")
        one_class = self.wants_scores or (takes(metric, "pos_label") and average == "binary")
        every_class = self.name.startswith("balanced_accuracy") or average == "macro"
        classes = distinct(inputs.labels(y, "y")) if self.wants_scores or every_class else []
        either_class = self.name.startswith("log_loss") and not set(classes) <= {-1, 0, 1}
        self._table = self.wants_scores and self._positive is None
        self._table &= len(classes) > 2 or either_class
        if one_class and not self._table and (self.wants_scores or self._positive is not None):
            self._positive = positive_class(distinct(inputs.labels(y, "y")), self._positive)
        else:
            self._positive = None
        if self._table and self._responses == RANKING:  # as scikit-learn does for many classes
            self._responses, every_class = RANKING[::-1], True
        if self._table and takes(metric, "labels"):
            self._labels, self._keywords["labels"] = self._keywords.get("labels"), classes
        self._real_labels = bool(stated) and not is_known(metric) and self._positive is not None
        if self._real_labels and takes(metric, "pos_label"):
            self._keywords["pos_label"] = self._positive
        elif self._real_labels:
            check_reads_positive(metric, classes, self._positive)
        self._classes, self._needs_every_class = classes, every_class

    @property
    def needs(self) -> Any:
        """Scorers with equal needs can share one set of predictions."""
        return (self._responses or self.name, self.wants_scores and (self._positive,))

    def predict(self, model: Any, X: Any) -> Array:
        """The fitted model's labels or scores, whichever the metric needs."""
        if hasattr(model, "classes_") and not self._responses:
            self._ask_the_reader(model)
        if hasattr(model, "classes_") and self.wants_scores:
            return self._estimators_scores(model, X)
        predict: Callable[[Any], Any] = getattr(model, "predict", model)
        answers = predict(X)
        if is_table(answers) and self.wants_scores:
            return self._columns(
                *class_columns(answers, self._classes, self._labels, "the prediction")
            )
        if is_table(answers) and not self._responses:
            return np.asarray(answers)
        answers = inputs.column(answers, "the prediction")
        if self.wants_scores and (_is_classifiers(predict) or looks_like_labels(answers, self._y)):
            raise ValueError(
                f"{self.name} needs scores, but the model gave class labels. Pass a scikit-learn "
                "estimator as it is, or return scores as floats, such as predict_proba(X)[:, 1]."
            )
        return answers

    def _ask_the_reader(self, model: Any) -> None:
        """A classifier can answer in several ways, and the reader's function may take them all."""
        if self.wants_scores or (any(hasattr(model, m) for m in RANKING) and self._reads_scores):
            raise ValueError(
                f"Should {self.name} be given classes or scores? Pass response_method='predict' "
                "for classes, 'predict_proba' for probabilities, or 'decision_function'."
            )

    @cached_property
    def _reads_scores(self) -> bool:
        """Whether two sets of made-up scores get two results. A metric of classes refuses them."""
        shape = (2, len(self._y))
        tables = np.random.default_rng(0).dirichlet(np.ones(len(distinct(self._y))), shape)
        for both in (tables[..., 0], tables):
            with suppress(Exception):
                if np.ptp([self._metric(self._y, each, **self._keywords) for each in both]) > 0:
                    return True
        return False

    def _estimators_scores(self, model: Any, X: Any) -> Array:
        classes = list(map(inputs.plain, model.classes_))
        method = next((name for name in self._responses if hasattr(model, name)), None)
        if method is None:
            wanted = " or ".join(self._responses)
            raise ValueError(f"{self.name} needs {wanted}, and {type(model).__name__} has none.")
        if method == "decision_function" and len(classes) > 2:
            model = _one_column_a_class(model)
        scores = np.asarray(getattr(model, method)(X))
        return self._columns(
            classes, np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
        )

    def _columns(self, classes: list[Any], table: Array) -> Array:
        """The positive class's column, or every class's in sorted order."""
        needed = self._classes if self._table else [self._positive]
        if unseen := [label for label in needed if label not in classes]:
            raise ValueError(f"The model was trained on no {listed(unseen)}. Stratify the split.")
        columns = [classes.index(label) for label in needed]
        return table[:, columns if self._table else columns[0]]

    def score(self, truth: Array, answers: Array) -> float:
        if self._needs_every_class and len(distinct(truth)) < len(self._classes):
            return Undefined("a class is missing from the fold")
        if self._positive is not None and not self._real_labels:
            if not self.wants_scores:
                truth, answers = label_pair(truth, answers)
                answers = answers == self._positive
            truth = truth == self._positive
        score = self._metric(truth, answers, **self._keywords)
        undefined = np.isnan(score) and not isinstance(score, Undefined)
        return Undefined("the metric gave no number") if undefined else score


def _one_column_a_class(model: Any) -> Any:
    """A support vector machine can be set to give a column for each pair of classes instead."""
    model = getattr(model, "best_estimator_", model)
    settings = model.get_params() if hasattr(model, "get_params") else {}
    shapes = [key for key in settings if key.endswith("decision_function_shape")]
    by_pairs = [key for key in shapes if settings[key] == "ovo"]
    return deepcopy(model).set_params(**dict.fromkeys(by_pairs, "ovr")) if by_pairs else model
