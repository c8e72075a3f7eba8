"""The report on predicted classes."""

from dataclasses import replace
from math import isnan
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from .._support import inputs
from .._support.classes import listed, numbered_pair, positive_class
from .._support.probabilities import class_table, column_count, each_against_the_rest, is_table
from .._support.undefined import Undefined, mean
from ..confusion import MAX_CLASSES, check_class_count
from ..metrics import (
    Outcomes,
    accuracy,
    balanced_accuracy,
    f1,
    outcomes,
    precision,
    recall,
    specificity,
)
from ..text.words import _, plural
from ..thresholds import average_precision, brier, chance_average_precision, log_loss, roc_auc
from .baselines import always, class_shares, for_all, one_answer, shares_rule
from .classes import Classified
from .digits import number
from .intervals import Score
from .jackknife import Count, Draws
from .rankings import Turn
from .result import Estimate, Report, Verdict, headlines, joined, report, verdict
from .scoring import are_probabilities, likeliest, of_classes, of_positives, of_ranking, of_scores
from .shares import class_interval

# These choose what is said, and change no number.
FEW_CASES, MOST_LISTED, WORST_NAMED = 30, 5, 3
OF_A_CLASS = {"precision": precision, "recall": recall, "F1": f1}
Findings = tuple[dict[str, Estimate], list[Verdict]]


def classification_report(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    y_score: ArrayLike | None = None,
    pos_label: Any = None,
    *,
    groups: ArrayLike | None = None,
    labels: ArrayLike | None = None,
) -> Report:
    """How good are these predicted classes, against doing nothing and allowing for luck?

    With more than two classes and no `pos_label`, each class takes a turn as positive. `y_score`,
    higher for the positive class, adds ROC AUC and average precision. A table of class
    probabilities also adds log loss and the Brier score; given as `y_pred`, it predicts the
    likeliest class. `labels` names its columns, if they are not the true classes in sorted order.
    `groups` names each row's person or source, where rows share one.

    >>> report = classification_report([1, 1, 0, 0, 0], [1, 0, 0, 0, 0])
    >>> report["accuracy"].value, report["accuracy"].baseline
    (0.8, 0.6)
    """
    if is_table(y_pred):
        y_score = y_pred if y_score is None else y_score
        y_pred = likeliest(y_true, y_pred, labels, "y_pred")
    classes, truth, predicted = numbered_pair(y_true, y_pred)
    draws = Draws(len(truth), groups)
    check_class_count(len(classes), most_classes(draws.rows))
    rows = Classified(classes, truth, predicted, draws)
    commonest = np.bincount(truth).argmax()
    constant, rule = replace(rows, predicted=for_all(truth, commonest)), always(classes[commonest])
    estimates, verdicts = _overall(rows, constant, rule)

    of_each: dict[str, Estimate] = {}
    many = max(len(classes), column_count(y_score)) > 2
    if many and pos_label is None and (y_score is None or is_table(y_score)):
        estimates |= _averages(rows, constant, rule)
        of_each, shown, summary, notes = _each_class(rows)
    else:
        pos_label, shown = positive_class(classes, pos_label), []
        is_positive = np.array([each == pos_label for each in classes])
        actual, flagged = is_positive[truth], is_positive[predicted]
        of_positive, summary, notes = _positive_class(pos_label, actual, flagged, draws)
        estimates |= of_positive
    if y_score is not None:
        y_true = inputs.labels(y_true, "y_true")
        ranking, on_ranking = _of_scores(y_true, y_score, draws, pos_label, labels)
        estimates, verdicts = estimates | ranking, verdicts + on_ranking
        if pos_label is not None and any(each.sign < 0 for each in on_ranking):
            notes.append(
                _(
                    "Perhaps the score is for the other class: higher should mean {label}.",
                    label=pos_label,
                )
            )
    remarks = _on_errors(classes, truth, predicted) + notes
    return report(estimates | of_each, verdicts, summary, remarks, draws, [*estimates, *shown])


def most_classes(rows: int) -> float:
    """More than a confusion matrix takes, if they average two rows each."""
    return max(MAX_CLASSES, rows / 2)


def _estimate(score: Score, baseline: float, rule: str) -> Estimate:
    return Estimate.of(score.value, score.interval(), baseline, rule)


def _overall(rows: Classified, constant: Classified, rule: str) -> Findings:
    """With a rare class a useful model can lose on accuracy, so balanced accuracy counts too."""
    found, verdicts = {}, []
    for key, metric in [("accuracy", accuracy), ("balanced accuracy", balanced_accuracy)]:
        model, baseline = of_classes(metric, rows), of_classes(metric, constant)
        found[key] = _estimate(model, baseline.value, rule)
        verdicts.append(verdict(key, found[key], model.gap(baseline)))
    return found, headlines(*verdicts)


def _averages(rows: Classified, constant: Classified, rule: str) -> dict[str, Estimate]:
    """Macro recall is balanced accuracy. Weighted recall and the micro averages are accuracy."""
    chance = 1 / len(rows.classes), _("random guesses")  # a constant leaves precisions undefined
    found = {"macro precision": _estimate(of_classes(precision, rows, "macro"), *chance)}
    for kind in ("macro", "weighted"):
        baseline = f1(constant.truth, constant.predicted, average=kind)
        found[f"{kind} F1"] = _estimate(of_classes(f1, rows, kind), baseline, rule)
    return found


def _positive_class(
    label: Any, actual: Array, flagged: Array, draws: Draws
) -> tuple[dict[str, Estimate], list[str], list[str]]:
    found, c = {}, outcomes(actual, flagged)
    for key, metric in (OF_A_CLASS | {"specificity": specificity}).items():
        rule, constant = one_answer(metric, label, actual)
        score = of_positives(metric, actual, flagged, draws)
        found[key] = _estimate(score, metric(actual, constant), rule)
    summary = _(
        "The positive class is {label}. The model finds {tp:,} of {positives:,}, and wrongly flags "
        "{fp:,} of the other {negatives:,}.",
        label=label,
        tp=c.tp,
        positives=c.tp + c.fn,
        fp=c.fp,
        negatives=c.fp + c.tn,
    )
    return found, [summary], _few_cases(label, draws.count(actual), found["recall"])


def _in_turn(label: Any, counts: Any, draws: Draws) -> dict[str, Estimate]:
    """`counts` holds each draw's TP, FP and FN."""
    tp, fp, fn = (int(each.sum()) for each in counts)
    model, flag_all = Outcomes(tp, fp, fn, 0), Outcomes(tp + fn, draws.rows - tp - fn, 0, 0)
    reasons = {  # no class is the positive one here, so the reason for a 0/0 names the class
        "precision": _("class {label} was never predicted", label=label),
        "recall": _("no case is of class {label}", label=label),
    }
    found = {}
    for key, metric in OF_A_CLASS.items():
        if isnan(value := getattr(model, name := metric.__name__)):
            value = Undefined(reasons[key])
        ends = class_interval(name, value, draws, counts)
        found[key] = Estimate.of(value, ends, getattr(flag_all, name), always(label))
    return found


def _each_class(rows: Classified) -> tuple[dict[str, Estimate], list[str], list[str], list[str]]:
    """Every class's estimates; the keys of those to list; and sentences for above and below."""
    classes, tally = rows.classes, rows.tally
    own = [_in_turn(*each, rows.draws) for each in zip(classes, tally.by_class(), strict=True)]
    sizes = np.bincount(rows.truth, minlength=len(classes))
    present = np.flatnonzero(sizes).tolist()
    worst = sorted(range(len(classes)), key=lambda at: (not sizes[at], own[at]["F1"].value))
    lowest = [
        _("{label} ({value})", label=classes[at], value=number(row.value, row.places))
        for at in worst[: min(WORST_NAMED, len(present) - 1)]
        if (row := own[at]["F1"]).value < 1
    ]
    summary = _("The worst true classes, by F1: {classes}.", classes=joined(lowest))
    notes = [_("No one class was taken as positive: each takes a turn against the rest.")]
    if len(classes) > MOST_LISTED:
        notes.append(
            _(
                "The worst {shown} of {n:,} classes are listed. .to_frame() has them all.",
                shown=MOST_LISTED,
                n=len(classes),
            )
        )
    holders = np.bincount(tally.label, tally.counts[0] + tally.counts[2] > 0)  # TP or FN
    rarest = min(present, key=holders.__getitem__)
    size = Count(int(sizes[rarest]), int(holders[rarest]))
    notes += _few_cases(classes[rarest], size, own[rarest]["recall"])
    found = {
        f"{key} of {c}": e for c, row in zip(classes, own, strict=True) for key, e in row.items()
    }
    shown = [f"{key} of {classes[at]}" for at in worst[:MOST_LISTED] for key in OF_A_CLASS]
    return found, shown, [summary] if lowest else [], notes


def _of_scores(truth: Array, y_score: Any, draws: Draws, positive: Any, labels: Any) -> Findings:
    each = [Turn(*turn) for turn in each_against_the_rest(truth, y_score, positive, labels)]
    flat = [Turn(turn.actual, np.zeros(len(truth))) for turn in each]
    model, constant = (of_ranking(roc_auc, these, draws) for these in (each, flat))
    found = {"ROC AUC": _estimate(model, constant.value, shares_rule(roc_auc))}
    verdicts = [verdict("ROC AUC", found["ROC AUC"], model.gap(constant))]
    found["average precision"] = _estimate(
        of_ranking(average_precision, each, draws),
        mean([chance_average_precision(turn.actual) for turn in each], "a class has no cases"),
        _("random scores"),
    )
    columns = class_table(truth, y_score, labels)[0] if is_table(y_score) else None
    if columns and are_probabilities(y_score):
        for key, metric in [("log loss", log_loss), ("Brier score", brier)]:
            baseline = metric(truth, class_shares(truth, columns), positive, labels=columns)
            score = of_scores(metric, truth, y_score, draws, positive, columns)
            found[key] = _estimate(score, baseline, shares_rule(metric))
    return found, verdicts * (not isnan(model.value))


def _few_cases(label: Any, size: Count, its_recall: Estimate) -> list[str]:
    if size.draws >= FEW_CASES or isnan(its_recall.low):
        return []
    found = dict(label=label, interval=its_recall.interval)
    if size.draws < size.rows:
        note = _(
            "Class {label} is in only {n} groups: its recall is plausibly anywhere from "
            "{interval}.",
            n=size.draws,
            **found,
        )
    else:
        note = plural(
            "Class {label} has only {n} case: its recall is plausibly anywhere from {interval}.",
            "Class {label} has only {n} cases: its recall is plausibly anywhere from {interval}.",
            size.rows,
            **found,
        )
    return [note]


def _on_errors(classes: list[Any], truth: Array, predicted: Array) -> list[str]:
    notes, wrong, k = [], truth != predicted, len(classes)
    if k > 2 and wrong.any():
        cells, counts = np.unique(truth[wrong] * k + predicted[wrong], return_counts=True)
        row, column = divmod(int(cells[counts.argmax()]), k)
        found = dict(truth=classes[row], called=classes[column], n=counts.max(), all=counts.sum())
        most = _("Most errors are class {truth} called class {called} ({n:,} of {all:,}).", **found)
        many = _(
            "No error is commoner than class {truth} called class {called} ({n:,} of {all:,}).",
            **found,
        )
        notes.append(most if counts.max() > counts.sum() / 2 else many)
    if strangers := [classes[at] for at in np.flatnonzero(np.bincount(truth, minlength=k) == 0)]:
        notes.append(
            _(
                "Predicted, but never the truth in these rows: {labels}. Check the spelling and "
                "the column.",
                labels=listed(strangers),
            )
        )
    return notes
