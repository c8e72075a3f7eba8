"""Does the truth hold classes, amounts, or answers that must match exactly?"""

import re

import numpy as np

from evalcore.files.columns import vector
from evalcore.reports.classification import most_classes
from evalcore.text.words import _

from . import names
from .asking import Interview, Refusal, named, quoted
from .columns import Column
from .evidence import both, has_classes_of, has_range_of

CLASSES, NUMBERS, EXACT, MARKS = "classes", "numbers", "exact", "marks"
FREE = "free"
FEW_CLASSES = 20
SELDOM = 0.3  # amounts match exactly less often than this
NEARLY_ALWAYS = 0.9
WITH_UNIT = re.compile(r"[-+]?\d[\d.,]*\s*([^\d.,]{1,6})")


def kind_of(truth: Column, outputs: list[Column], ask: Interview) -> str:
    options = {
        CLASSES: _("Classes, so that a prediction is right or wrong"),
        NUMBERS: _("Amounts, so that a prediction can be nearly right"),
        EXACT: _("Answers, of which only an exact match is right"),
    }
    if not truth.is_numeric or truth.values.dtype == bool:
        del options[NUMBERS]
        known = _of_words(truth, outputs)
    elif truth.is_whole:
        known = _of_whole_numbers(truth, outputs)
    else:  # codes such as 401.9 come again and again, in the predictions too
        few = truth.n_classes <= min(FEW_CLASSES, len(truth.known) / 2)
        known = (
            None if few and all(set(c.labels) <= set(truth.labels) for c in outputs) else NUMBERS
        )
    if known == NUMBERS and any(names.says(name, names.CHECKED) for name in truth.file.names):
        known = None if truth.is_whole else known  # sums are marked right or wrong, however near
    labels = {each for c in [truth, *outputs] if c.is_whole for each in c.keys}
    if len(labels) > most_classes(len(truth.known)):
        del options[CLASSES]
        known = None if known == CLASSES else known
    if NUMBERS not in options and known is None:
        options[FREE] = _("Free text, which a person or a program must judge")
    text = _("What does {truth} hold?", truth=quoted(truth.name))
    if (kind := ask.one(f"kind {truth.name}", text, options, known)) == FREE:
        raise Refusal(
            _(
                "This page cannot judge free text. Add a column that marks each row as pass or "
                "fail, then pick the file again."
            )
        )
    return kind


def require_amounts(truth: Column, outputs: list[Column], ask: Interview) -> None:
    for column in [truth, *outputs]:
        if not column.is_numeric:
            raise Refusal(
                _(
                    "{column} holds text, such as {values}. Choose a column of numbers.",
                    column=quoted(column.name),
                    values=named(column.labels[-2:]),
                )
            )
    if any(has_range_of(truth, each) for each in outputs):
        return
    own, true = (
        _("{low} to {high}", low=f"{c.spread[0]:.4g}", high=f"{c.spread[-1]:.4g}")
        for c in (outputs[0], truth)
    )
    found = dict(column=quoted(outputs[0].name), truth=quoted(truth.name))
    text = _(
        "{column} runs from {own}, but {truth} from {true}. Are they in the same units?",
        own=own,
        true=true,
        **found,
    )
    options = {
        "same": _("Yes, the model is that far off"),
        "other": _("No, one is scaled or logged"),
    }
    if ask.one(f"units {truth.name} {outputs[0].name}", text, options) == "other":
        raise Refusal(
            _("Put {column} back in the units of {truth}, then pick the file again.", **found)
        )


def _of_words(truth: Column, outputs: list[Column]) -> str | None:
    if "." in (first := str(truth.labels[0])) and vector(first):
        raise Refusal(
            _(
                "{column} holds several numbers in each cell, such as {cell}. Give each number a "
                "row of its own, then pick the file again.",
                column=quoted(truth.name),
                cell=quoted(truth.labels[0]),
            )
        )
    units = {found and found[1] for found in map(WITH_UNIT.fullmatch, map(str, truth.labels))}
    if truth.n_classes > FEW_CLASSES and len(units) == 1 and None not in units:
        raise Refusal(
            _(
                "{column} holds numbers with a unit, such as {cell}. Take the unit out of the "
                "file, then pick it again.",
                column=quoted(truth.name),
                cell=quoted(truth.labels[0]),
            )
        )
    most = max(truth.n_classes, *(0 if each.is_numeric else each.n_classes for each in outputs))
    return CLASSES if most <= max(FEW_CLASSES, len(truth.known) / 2) else None


def _of_whole_numbers(truth: Column, outputs: list[Column]) -> str | None:
    few = (k := truth.n_classes) <= FEW_CLASSES
    beside = all(has_range_of(truth, c) and not has_classes_of(truth, c) for c in outputs)
    if k <= 2 and beside and abs(truth.labels[-1]) > FEW_CLASSES:  # a tiny file of amounts
        return NUMBERS
    if k <= 2 or not all(each.is_numeric for each in outputs):
        return CLASSES if few else None
    if not (whole := [each for each in outputs if each.is_whole]):
        return None if few and all(each.top == 1 for each in outputs) else NUMBERS
    if any(not c.is_whole and c.top != 1 and has_range_of(truth, c) for c in outputs):
        return None if few else NUMBERS
    column = max(whole, key=lambda each: has_classes_of(truth, each))
    actual, predicted = (each.values[both(truth, column)].astype(float) for each in (truth, column))
    exact = np.mean(actual == predicted) if len(actual) else 0
    # Classes are numbered from 0 or 1 with few left out, and their errors fall anywhere.
    numbered = -1 <= truth.labels[0] <= 1 and truth.labels[-1] < 2 * k + 2
    scattered = numbered and not _errors_are_near(actual, predicted)
    between = not numbered and np.isin(column.known, truth.known).mean() < 0.8
    is_named = any(names.says(each.name, names.CLASSES) for each in [truth, *whole])
    if is_named and not between and (few or exact > SELDOM or scattered):
        return CLASSES
    if exact < SELDOM and (between or not (few or scattered)):
        return NUMBERS
    return (
        CLASSES
        if (numbered and (k <= 3 or exact > NEARLY_ALWAYS)) or (scattered and exact > 2 / k)
        else None
    )


def _errors_are_near(actual: np.ndarray, predicted: np.ndarray) -> bool:
    """Whether the wrong predictions are much closer than shuffled ones would be."""
    errors = abs(actual - predicted)
    shuffled = abs(actual - np.random.default_rng(0).permutation(predicted))
    if np.count_nonzero(errors) < 5 or not shuffled.any():
        return False
    return bool(errors[errors > 0].mean() < 0.6 * shuffled[shuffled > 0].mean())
