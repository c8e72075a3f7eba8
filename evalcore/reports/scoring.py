"""Which kind of score each metric is, and how its inputs are read."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray as Array

from .._support import inputs
from .._support.classes import distinct, encode, listed, looks_like_labels, positive_class
from .._support.probabilities import (
    class_table,
    column_count,
    each_against_the_rest,
    improper_rows,
    is_table,
)
from .._support.signatures import Metric, is_known, name_of, takes, takes_scores, unwrapped
from .._support.undefined import mean
from ..metrics import (
    accuracy,
    balanced_accuracy,
    error_rate,
    f1,
    mae,
    mse,
    precision,
    r2,
    recall,
    rmse,
    specificity,
)
from ..thresholds import average_precision, brier, log_loss, roc_auc, squared_misses, surprises
from . import baselines, foreign
from .baselines import for_all
from .bootstrap import Resampled
from .classes import ClassAverage, Classified, TwoClasses
from .intervals import Score
from .jackknife import ROUNDING, Draws
from .means import Mean, RootMean, RSquared
from .rankings import Auc, AveragePrecision, Turn
from .shares import Share

LARGEST = 1e50  # the variance of squared errors needs their fourth powers


class Scoring(NamedTuple):
    """One metric on one set of rows. `score` takes any of the `answers`, or of the `baselines`."""

    score: Callable[[Any], Score]
    answers: list[Any]
    baselines: Callable[[], dict[str, Array]]  # each way to do nothing, and what it answers


def scoring(
    metric: Metric,
    y_true: Any,
    given: Mapping[str, Any],
    draws: Draws,
    pos_label: Any = None,
    columns: Any = None,
) -> Scoring:
    """`given` holds each model's answers, under the name that an error should call them by.

    Where those are tables, `columns` holds each column's class.
    """
    plain, keywords = unwrapped(metric)
    pos_label, labels = keywords.pop("pos_label", pos_label), keywords.pop("labels", columns)
    if is_known(metric) and (odd := [key for key in keywords if not takes(plain, key)]):
        raise ValueError(f"{name_of(metric)} has no keyword {odd[0]}.")
    kind = keywords.pop("average", "binary")
    if not keywords and plain in (mae, mse, rmse, r2):
        truth, *answers = as_numbers(y_true=y_true, **given)
        score = partial(of_errors, plain, truth, draws=draws)
        return Scoring(score, answers, lambda: baselines.best_constant(plain, truth))
    if not keywords and plain in (roc_auc, average_precision, brier, log_loss):
        return _on_scores(plain, y_true, given, draws, pos_label, labels)
    if not keywords and (
        plain in (accuracy, error_rate, balanced_accuracy, precision, recall, f1)
        or (plain is specificity and kind == "binary")
    ):
        given = {name: likeliest(y_true, each, labels, name) for name, each in given.items()}
        return _on_classes(plain, kind, y_true, given, draws, pos_label)
    return _on_anything(metric, y_true, given, draws, pos_label, columns)


def check_one_order(metrics: Sequence[Metric], labels: Any) -> None:
    """One of the book's metrics may have `labels` of its own, but a table has only one order."""
    orders = [] if labels is None else [labels]
    for plain, keywords in map(unwrapped, metrics):
        ours = (getattr(plain, "__module__", None) or "").startswith("evalcore.")
        orders.append(keywords.get("labels", labels) if ours else labels)
    if len({each if each is None else tuple(each) for each in orders}) > 1:
        raise ValueError(
            "The metrics would read the columns in different orders. Pass labels= once, to the "
            "call, and not to a metric."
        )


def draws_of(y_true: Any, groups: Any) -> Draws:
    return Draws(len(y_true if is_table(y_true) else inputs.column(y_true, "y_true")), groups)


def as_numbers(**columns: Any) -> list[Array]:
    """The truth, then each prediction."""
    arrays = {name: inputs.numbers(values, name) for name, values in columns.items()}
    inputs.same_length(**arrays)
    truth, *_rest = found = list(arrays.values())
    if max(abs(values).max() for values in found) > LARGEST or 0 < np.ptp(truth) < 1 / LARGEST:
        raise ValueError("These numbers are too large or too small to square. Change their units.")
    return found


def of_errors(metric: Metric, truth: Array, predicted: Array, draws: Draws) -> Mean:
    errors, value = abs(truth - predicted), metric(truth, predicted)
    rounding = ROUNDING * (abs(truth) + errors)
    if metric is mae:
        return Mean(value, draws, errors, rounding)
    squares = (RootMean if metric is rmse else Mean)(
        value, draws, errors**2, rounding * (2 * errors + rounding)
    )
    if metric is r2:
        return RSquared(value, squares, of_errors(mse, truth, for_all(truth, truth.mean()), draws))
    return squares


def are_probabilities(table: Any) -> bool:
    """Whether each row of a table of scores adds up to 1, as log loss and Brier need."""
    return not len(improper_rows(inputs.features(table)))


def likeliest(y_true: Any, answers: Any, labels: Any, name: str) -> Any:
    """Predicted classes as they are, or the class to which each row of a table gives most."""
    if not is_table(answers):
        return answers
    classes, _truth, table = class_table(y_true, answers, labels, name)
    return np.array(classes)[table.argmax(axis=1)]


def _on_classes(
    metric: Metric, kind: str, y_true: Any, given: Mapping[str, Any], draws: Draws, pos_label: Any
) -> Scoring:
    columns = inputs.label_columns(y_true=y_true, **given)
    classes = distinct(*columns)
    for name, each in zip(given, columns[1:], strict=True):
        if len(classes) > 3 and not (each == columns[0]).any():
            called, true = distinct(each), distinct(columns[0])
            if min(len(called), len(true)) > 1 and not set(called) & set(true):
                raise ValueError(
                    f"{name} holds {listed(called)}, but y_true holds {listed(true)}. "
                    "Name the classes alike."
                )
    if takes(metric, "pos_label") and kind == "binary":
        positive = positive_class(classes, pos_label)
        actual, *flags = (each == positive for each in columns)
        rule, constant = baselines.one_answer(metric, positive, actual)
        return Scoring(
            lambda each: of_positives(metric, actual, each, draws), flags, lambda: {rule: constant}
        )
    truth, *answers = (encode(each, classes) for each in columns)
    commonest = np.bincount(truth).argmax()
    return Scoring(
        lambda each: of_classes(metric, Classified(classes, truth, each, draws), kind),
        answers,
        lambda: {baselines.always(classes[commonest]): for_all(truth, commonest)},
    )


def of_positives(metric: Metric, actual: Array, flagged: Array, draws: Draws) -> Score:
    """For precision, recall, specificity or F1 of one class."""
    value = metric(actual, flagged)
    if metric in (precision, f1):
        return TwoClasses(value, draws, metric.__name__, "binary", actual, flagged)
    cases = actual if metric is recall else ~actual
    return Share(value, draws, draws.sums(cases & (flagged == actual)), draws.sums(cases))


def of_classes(metric: Metric, rows: Classified, kind: str = "binary") -> Score:
    """For accuracy or an average over classes."""
    truth, predicted, k, draws = rows.truth, rows.predicted, len(rows.classes), rows.draws
    value = metric(truth, predicted, **({} if kind == "binary" else {"average": kind}))
    right = truth == predicted
    is_accuracy = metric is accuracy or kind == "micro" or (metric, kind) == (recall, "weighted")
    if is_accuracy or metric is error_rate:
        return Share(value, draws, draws.sums(right if is_accuracy else ~right), draws.sizes)
    name, kind = ("recall", "macro") if metric is balanced_accuracy else (metric.__name__, kind)
    if k == 2 or (metric is balanced_accuracy and np.count_nonzero(np.bincount(truth)) == 2):
        actual = truth == truth.max()
        return TwoClasses(value, draws, name, kind, actual, actual == right)
    return ClassAverage(value, name, kind == "weighted", rows)


def of_scores(
    metric: Metric, y_true: Any, y_score: Any, draws: Draws, pos_label: Any, labels: Any
) -> Score:
    if metric in (brier, log_loss):
        losses = squared_misses if metric is brier else surprises
        values = losses(y_true, y_score, pos_label, labels)
        most = inf if metric is log_loss else 1 + (column_count(y_score) > 2)
        return Mean(float(values.mean()), draws, values, ROUNDING * (1 + values), float(most))
    each = each_against_the_rest(y_true, y_score, pos_label, labels, symmetric=metric is roc_auc)
    return of_ranking(metric, [Turn(*turn) for turn in each], draws)


def of_ranking(metric: Metric, each: list[Turn], draws: Draws) -> Score:
    areas = [metric(turn.actual, turn.scores) for turn in each]
    value = areas[0] if len(each) == 1 else mean(areas, "a class has no cases")
    if len(each) == 2 and abs(areas[0] - areas[1]) < ROUNDING:  # mirror images of each other
        each, areas = each[1:], areas[1:]
    return (Auc if metric is roc_auc else AveragePrecision)(value, draws, each, areas)


def _checked_scores(metric: Metric, truth: Array, given: Mapping[str, Any]) -> dict[str, Array]:
    """Those models' scores that come as one column. Class labels may not compete with scores."""
    flat = {name: inputs.column(each, name) for name, each in given.items() if not is_table(each)}
    scores = {name: inputs.scores(each, name) for name, each in flat.items()}
    inputs.same_length(y_true=truth, **scores)
    varied = [name for name in given if name not in scores or np.ptp(scores[name])]
    hard = [name for name in varied if name in flat and looks_like_labels(flat[name], truth)]
    if 0 < len(hard) < len(varied):
        raise ValueError(
            f"{hard[0]} holds class labels, which would lose unfairly on {name_of(metric)}. "
            "Pass every model's scores, such as predict_proba(X)[:, 1]."
        )
    return scores


def _on_scores(
    metric: Metric, y_true: Any, given: Mapping[str, Any], draws: Draws, pos_label: Any, labels: Any
) -> Scoring:
    truth = inputs.labels(y_true, "y_true")
    if scores := _checked_scores(metric, truth, given):  # if one is for a single class, all are
        pos_label = positive_class(distinct(truth), pos_label)

    def baseline() -> Any:
        if scores:
            return for_all(truth, np.mean(truth == pos_label))
        table = next(iter(given.values()))
        classes = class_table(truth, table, labels)[0]
        shares = baselines.class_shares(truth, classes)
        return type(table)(shares, columns=table.columns) if hasattr(table, "iloc") else shares

    return Scoring(
        lambda each: of_scores(metric, truth, each, draws, pos_label, labels),
        [scores.get(name, each) for name, each in given.items()],
        lambda: {baselines.shares_rule(metric): baseline()},
    )


def _on_anything(
    metric: Metric, y_true: Any, given: Mapping[str, Any], draws: Draws, pos_label: Any, labels: Any
) -> Scoring:
    ours = foreign.counterpart(metric)
    metric, truth, answers = foreign.read(metric, y_true, dict(given), pos_label, labels)
    if is_known(metric) and takes_scores(metric):
        _checked_scores(metric, truth, answers)
    if ours:  # used only if it gives the same scores, as it may not for 0/0 or an unnamed class
        theirs = [metric(truth, each) for each in answers.values()]
        with suppress(ValueError):
            same = scoring(ours, y_true, given, draws, pos_label, labels)
            if np.allclose([same.score(each).value for each in same.answers], theirs, atol=1e-6):
                return same
    return Scoring(
        lambda each: Resampled(metric, draws, truth, each),
        list(answers.values()),
        lambda: baselines.constants(truth, next(iter(answers.values()))),
    )
