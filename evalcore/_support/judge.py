"""Join a model, whether a function or a scikit-learn estimator, to the metric that judges it."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np
from numpy import ndarray as Array

from . import inputs
from .classes import distinct, label_pair, looks_like_labels, positive_class
from .signatures import Metric, name_of, takes, takes_scores, unwrapped
from .undefined import Undefined


def fitted(model: Any, X: Any, y: Array) -> Any:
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


def judges_of(metrics: Any, y: Array, pos_label: Any) -> list["Judge"]:
    several = isinstance(metrics, list | tuple)
    judges = [Judge(each, y, pos_label) for each in (metrics if several else [metrics])]
    if len({judge.name for judge in judges}) < max(len(judges), 1):
        raise ValueError("Pass at least one metric, and give each function a name of its own.")
    return judges


class Judge:
    """A metric, told the positive class of all of `y`, since one fold may not show it."""

    def __init__(self, metric: Metric, y: Array, pos_label: Any = None) -> None:
        if not callable(metric):
            raise ValueError(f"metric must be a function, such as ev.f1, not {metric!r}.")
        self.name, self.wants_scores = name_of(metric), takes_scores(metric)
        self._metric, self._keywords = unwrapped(metric)
        self._y, self._positive = y, self._keywords.pop("pos_label", pos_label)
        average = self._keywords.get("average", "binary")
        one_class = self.wants_scores or (takes(metric, "pos_label") and average == "binary")
        every_class = self.name.startswith("balanced_accuracy") or average == "macro"
        classes = distinct(inputs.labels(y, "y")) if self.wants_scores or every_class else []
        self._table = (
            self.name.startswith("roc_auc") and len(classes) > 2 and self._positive is None
        )
        if one_class and not self._table and (self.wants_scores or self._positive is not None):
            self._positive = positive_class(distinct(inputs.labels(y, "y")), self._positive)
        else:
            self._positive = None
        self._classes = classes if every_class or self._table else []

    @property
    def question(self) -> Any:
        """Judges with the same question can share one set of answers."""
        return (self._positive,) if self.wants_scores else None

    def ask(self, model: Any, X: Any) -> Array:
        """The fitted model's labels or scores, whichever the metric needs."""
        if self.wants_scores and hasattr(model, "classes_"):
            return self._estimators_scores(model, X)
        predict: Callable[[Any], Any] = getattr(model, "predict", model)
        if self._table:
            return np.asarray(predict(X))
        answers = inputs.column(predict(X), "the prediction")
        if self.wants_scores and (_is_classifiers(predict) or looks_like_labels(answers, self._y)):
            raise ValueError(
                f"{self.name} needs scores, but the model gave class labels. Pass a scikit-learn "
                "estimator as it is, or return scores as floats, such as predict_proba(X)[:, 1]."
            )
        return answers

    def _estimators_scores(self, model: Any, X: Any) -> Array:
        classes = list(model.classes_)
        method = getattr(model, "predict_proba", None) or getattr(model, "decision_function", None)
        if method is None:
            raise ValueError(f"{self.name} needs scores, and {type(model).__name__} gives none.")
        if self._table:
            return np.asarray(method(X))
        if self._positive not in classes:
            raise ValueError(f"The model was trained on no {self._positive!r}. Stratify the split.")
        scores = np.asarray(method(X))
        table = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
        return table[:, classes.index(self._positive)]

    def score(self, truth: Array, answers: Array) -> float:
        if self._classes and len(distinct(truth)) < len(self._classes):
            return Undefined("a class is missing from the fold")
        if self._positive is not None:
            if not self.wants_scores:
                truth, answers = label_pair(truth, answers)
                answers = answers == self._positive
            truth = truth == self._positive
        score = self._metric(truth, answers, **self._keywords)
        undefined = np.isnan(score) and not isinstance(score, Undefined)
        return Undefined("the metric gave no number") if undefined else score
