"""The few lines of Python that evaluate a file. The page runs exactly the lines that it shows."""

from typing import NamedTuple

import numpy as np

from .._support.files import Columns
from .._support.words import _
from ..plots.of_classes import MOST_DRAWN
from .proposal import Choices, is_text, is_whole, label_text, role_of


class Program(NamedTuple):
    setup: list[str]
    results: list[tuple[str, str]]  # a heading, or "" to go on under the last; an expression
    notes: list[str]


def program(file_name: str, table: Columns, choices: Choices) -> Program:
    roles = {role: str(choices.get(role)) for role in ("truth", "prediction", "score", "rival")}
    chosen = {role: name for role, name in roles.items() if name}
    if "truth" not in chosen or not {"prediction", "score"} & set(chosen):
        raise ValueError(_("Choose the column that holds the truth, and one that the model made."))
    if len(set(chosen.values())) < len(chosen):
        raise ValueError(_("One column is chosen twice. Give each column one job."))
    setup = ["import evalcore as ev", "", f"table = ev.read_table({file_name!r})"]
    setup += [f"{role} = table[{name!r}]" for role, name in chosen.items()]
    columns = {role: table[name] for role, name in chosen.items()}
    for role, column in columns.items():
        if (role == "score" or choices["kind"] == "numbers") and is_text(column):
            raise ValueError(
                _("Column {name!r} holds text. Choose a column of numbers.", name=chosen[role])
            )
    if "prediction" in columns and is_text(columns["prediction"]) != is_text(columns["truth"]):
        raise ValueError(
            _(
                "Of the columns {truth!r} and {prediction!r}, one holds text and one holds "
                "numbers. Choose two that name the classes in the same way.",
                **chosen,
            )
        )
    found = Program(setup, [], [])
    for name, column in table.items():
        if (
            role_of(name) == "id"
            and name.casefold().endswith("id")
            and len(set(column.tolist())) < len(column)
        ):
            found.notes.append(
                _(
                    "Column {name!r} repeats. If the file holds several models, or the same case "
                    "more than once, keep only one.",
                    name=name,
                )
            )
    if choices["kind"] == "numbers":
        _numbers(found, "rival" in columns)
    elif choices["positive"]:
        _two_classes(found, columns, choices["positive"])
    else:
        _many_classes(found, columns)
    return found


def _compare(found: Program, ours: str, metrics: list[str], more: str = "") -> None:
    found.notes.append(_("In the comparison, A is your model and B is the second model."))
    for at, metric in enumerate(metrics):
        call = f"ev.compare(truth, {ours}, rival, ev.{metric}{more})"
        found.results.append(("" if at else _("The two models"), call))


def _numbers(found: Program, has_rival: bool) -> None:
    found.results.append((_("The report"), "ev.regression_report(truth, prediction)"))
    found.results.append((_("The errors"), "ev.plots.residuals(truth, prediction)"))
    if has_rival:
        _compare(found, "prediction", ["mae", "rmse"])


def _many_classes(found: Program, columns: dict[str, np.ndarray]) -> None:
    if "prediction" not in columns:
        raise ValueError(_("Choose the column of predicted classes, or name a positive class."))
    few = len({*columns["truth"].tolist(), *columns["prediction"].tolist()}) <= MOST_DRAWN
    found.results.extend(
        [
            (_("The report"), "ev.classification_report(truth, prediction)"),
            (_("The matrix"), f"ev.{'plots.' * few}confusion_matrix(truth, prediction)"),
            (_("Each class, and the averages"), "ev.per_class(truth, prediction)"),
            ("", "ev.per_class(truth, prediction).averages()"),
        ]
    )
    if "rival" in columns:
        _compare(found, "prediction", ["accuracy", "balanced_accuracy"])


def _two_classes(found: Program, columns: dict[str, np.ndarray], positive: str) -> None:
    label = next(each for each in set(columns["truth"].tolist()) if label_text(each) == positive)
    found.setup.append(f"positive = {label!r}")
    score = columns.get("score")
    are_risks = score is not None and score.min() >= 0 and score.max() <= 1
    with_score = "truth, score, pos_label=positive"
    if score is not None and "prediction" not in columns:
        cut = 0.5 if are_risks else 0 if score.min() < 0 < score.max() else float(np.median(score))
        found.notes.append(
            _("There is no column of predictions, so a score of {cut} or more is flagged.", cut=cut)
        )
        report = f"truth == positive, score >= {cut}, score"
    else:
        report = f"truth, prediction, {'score, ' * (score is not None)}pos_label=positive"
    found.results.append((_("The report"), f"ev.classification_report({report})"))
    if "prediction" in columns:
        found.results.append(("", "ev.outcomes(truth, prediction, pos_label=positive)"))
    rival_scores = "rival" in columns and not is_whole(columns["rival"])
    if score is not None:
        both = "truth, {'A': score, 'B': rival}, pos_label=positive" if rival_scores else with_score
        found.results.append((_("Try other thresholds"), f"ev.labs.threshold({with_score})"))
        found.results.append((_("Every threshold at once"), f"ev.plots.curves({both})"))
    if are_risks:
        found.results.append(
            (_("Can you believe the risks?"), f"ev.plots.calibration({with_score})")
        )
    if "rival" not in columns:
        return
    if ("score" if rival_scores else "prediction") not in columns:
        raise ValueError(
            _("To compare two models, choose scores for both or predictions for both.")
        )
    if rival_scores:
        _compare(found, "score", ["roc_auc", "average_precision"], ", positive")
    else:
        _compare(found, "prediction", ["accuracy", "balanced_accuracy", "f1"], ", positive")
