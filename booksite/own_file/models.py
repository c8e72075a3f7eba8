"""Which columns did a model make, and does it predict classes or numbers?"""

import numpy as np

from evalcore._support.words import _

from . import names
from .asking import Interview, Refusal, as_options, quoted
from .columns import Column, File
from .evidence import (
    agreement,
    as_classes_of,
    both,
    fits,
    has_classes_of,
    has_range_of,
    is_cut_from,
    is_recoding,
    is_score_for,
)
from .names import Role, role, stem, subject
from .tables import ClassTable, class_tables, mentions

CLASSES, NUMBERS, EXACT, MARKS = "classes", "numbers", "exact", "marks"
FEW_CLASSES = 20


def outputs_of(file: File, truth: Column, ask: Interview) -> tuple[list[str], list[ClassTable]]:
    """The single columns that models made, and their tables with a column for each class."""
    tables = {f" {each.name}": each for each in class_tables(file, truth)}
    taken = {truth.name, *(name for each in tables.values() for name in each.columns)}
    others = [each for each in file.sample if each.name not in taken and each.labels]
    own = [key for key, each in tables.items() if each.classes or role(each.name) is not Role.NONE]
    likely, sure = _likely(file.sample[truth.name], others, len(own))
    options = {
        key: _("{name} ({n:,} columns)", name=each.name[:60], n=len(each.columns))
        for key, each in tables.items()
    } | as_options([*likely, *(name for name in file.names if name not in taken)])
    if not options:
        raise Refusal(
            _(
                "The file has no column besides {truth}. Add one for the model's predictions.",
                truth=quoted(truth.name),
            )
        )
    text = _("Which columns did a model make? Tick each prediction and each score.")
    chosen = ask.several(f"models {truth.name}", text, options, own + likely, sure)
    return [x for x in chosen if x not in tables], [tables[x] for x in chosen if x in tables]


def _likely(truth: Column, others: list[Column], tables: int) -> tuple[list[str], bool]:
    rivals = [c for c in others if role(c.name) is Role.TRUTH and not is_recoding(truth, c)]
    others = [
        each
        for each in others
        if role(each.name) is not Role.TRUTH
        and not names.is_aside(each.name, truth.name)
        and not names.is_identifier(each.name)
        and not (each.counts_rows and role(each.name) is Role.NONE)
    ]
    usable = [each for each in others if fits(truth, each)]
    sure = True
    if subject(truth.name) and (own := [c for c in usable if subject(truth.name) <= stem(c.name)]):
        if rivals or role(truth.name) is Role.NONE:  # the file may predict several things
            usable = [c for c in usable if c in own or not (rivals or subject(c.name))]
    elif rivals:
        sure = not any(fits(rival, each) for rival in rivals for each in usable)
    scores = [each for each in usable if is_score_for(truth, each)]
    predictions = _distinct(
        [c for c in usable if c not in scores and role(c.name) is Role.PREDICTION]
    )
    scores = [each for each in scores if _is_models_score(truth, each, predictions)]
    by_model = [c for c in usable if role(c.name) is Role.MODEL and _is_like_an_output(truth, c)]
    if predictions or scores or tables:
        by_model = [
            c for c in by_model if not any(map(str.isalpha, subject(c.name) - stem(truth.name)))
        ]
        found = list(dict.fromkeys(predictions + scores + by_model))
        if len(scores) + tables > len(predictions) > 0:
            sure &= not any(_is_stray(truth, each, predictions) for each in scores)
        return [each.name for each in found], sure
    agreeing = [c for c in usable if agreement(truth, c) > 0.1 and _is_like_an_output(truth, c)]
    found = list(dict.fromkeys(by_model + agreeing))
    unplaced = [
        c for c in others if c not in found and (c in usable or c.is_numeric & truth.is_numeric)
    ]
    if not found:  # a prediction may name the classes otherwise, or be in other units
        found = [
            each
            for each in others
            if role(each.name) in (Role.PREDICTION, Role.PROBABILITY, Role.SCORE)
        ]
        renamed = len(found) == 1 and found[0].is_whole and found[0].n_classes == truth.n_classes
        lone_score = (
            len(found) == 1 and is_score_for(truth, found[0]) and agreement(truth, found[0]) > 0
        )
        return [each.name for each in found], sure and (
            lone_score or (renamed and role(found[0].name) is Role.PREDICTION)
        )
    copies = any(is_recoding(truth, each) for each in agreeing if each not in by_model)
    clear = not (unplaced or copies) or set(found) == set(by_model)
    return [each.name for each in found], sure and clear


def _distinct(columns: list[Column]) -> list[Column]:
    """`pred` and `pred_label` are one model if they never differ."""
    kept: list[Column] = []
    for column in sorted(columns, key=lambda each: len(stem(each.name))):
        if not any(stem(c.name) <= stem(column.name) and c.cells == column.cells for c in kept):
            kept.append(column)
    return kept


def _is_like_an_output(truth: Column, column: Column) -> bool:
    return column.top == 1 or not is_score_for(truth, column)


def _is_models_score(truth: Column, score: Column, predictions: list[Column]) -> bool:
    """A credit score or a review's score is a feature."""
    if role(score.name) in (Role.PROBABILITY, Role.PREDICTION):
        return True
    if role(score.name) is not Role.SCORE:
        return False
    if any(is_cut_from(each, score) for each in predictions):  # or was it by chance, on few rows?
        return len(score.labels) > 20 or not subject(score.name) or score.top == 1
    classes = {word for label in truth.labels for word in names.words(str(label)).split()}
    plain = not any(len(word) > 1 for word in subject(score.name) - classes - stem(truth.name))
    paired = any(stem(score.name) == stem(each.name) for each in predictions)
    return (plain and not predictions) or (score.top == 1 and (plain or paired))


def _is_stray(truth: Column, score: Column, predictions: list[Column]) -> bool:
    """One such as `rain_probability`, which belongs to no prediction and names no model."""
    if not subject(score.name) or any(mentions(score.name, label) for label in truth.labels):
        return False
    return not any(stem(c.name) == stem(score.name) or is_cut_from(c, score) for c in predictions)


def kind_of(truth: Column, outputs: list[Column], ask: Interview) -> str:
    if not truth.is_whole:
        return NUMBERS
    options = {
        CLASSES: _("Classes, so that a prediction is right or wrong"),
        NUMBERS: _("Amounts, so that a prediction can be nearly right"),
        EXACT: _("Answers, of which only an exact match is right"),
    }
    if not truth.is_numeric or truth.values.dtype == bool:
        del options[NUMBERS]
    text = _("What does {truth} hold?", truth=quoted(truth.name))
    return ask.one(f"kind {truth.name}", text, options, _evident_kind(truth, outputs))


def _evident_kind(truth: Column, outputs: list[Column]) -> str | None:
    k, n = truth.n_classes, len(truth.known)
    if not truth.is_numeric:
        guesses = max(0 if each.is_numeric else each.n_classes for each in outputs)
        return CLASSES if max(k, guesses) <= max(FEW_CLASSES, n / 2) else None
    beside = all(has_range_of(truth, c) and not has_classes_of(truth, c) for c in outputs)
    if k <= 2 and beside and abs(truth.labels[-1]) > FEW_CLASSES:  # a tiny file of amounts
        return NUMBERS
    if k <= 2 or not all(each.is_numeric for each in outputs):
        return CLASSES if k <= FEW_CLASSES else None
    whole = [each for each in outputs if each.is_whole]
    if not whole:
        return NUMBERS if k > FEW_CLASSES or not all(c.top == 1 for c in outputs) else None
    named = any(names.says(each.name, names.CLASSES) for each in [truth, *whole])
    column = max(whole, key=lambda each: has_classes_of(truth, each))
    rows = both(truth, column)
    actual, predicted = truth.values[rows].astype(float), column.values[rows].astype(float)
    wrong = actual != predicted
    exact = 1 - wrong.mean() if rows.any() else 0
    # Classes are numbered from 0 or 1 with few left out, and their errors fall anywhere.
    numbered = -1 <= truth.labels[0] <= 1 and truth.labels[-1] < 2 * k + 2
    by_chance = abs(actual - np.random.default_rng(0).permutation(predicted))
    near = wrong.sum() >= 5 and by_chance.any()
    near = near and abs(actual - predicted)[wrong].mean() < 0.6 * by_chance[by_chance > 0].mean()
    strangers = np.mean(as_classes_of(truth, column)[~column.gaps] < 0) > 0.2
    if (
        named
        and (k <= FEW_CLASSES or exact > 0.3 or (numbered and not near))
        and not (strangers and not numbered)
    ):
        return CLASSES
    if k > FEW_CLASSES and exact < 0.3 and (near or not numbered):
        return NUMBERS
    if strangers and not numbered and exact < 0.3:
        return NUMBERS
    return CLASSES if numbered and (k <= 3 or (not near and exact > 2 / k)) else None
