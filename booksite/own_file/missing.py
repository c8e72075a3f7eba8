"""Rows with no answer: they are counted and named, and the reader says what they count as."""

import numpy as np
from numpy import ndarray as Array

from evalcore.files.columns import NO_LABEL, is_missing
from evalcore.text.words import _, plural

from .asking import Interview, Refusal, named, quoted, some
from .columns import Column, File, key
from .evidence import is_graded

OUT, WRONG, KEPT = "out", "wrong", "classes"
MOST_MARKS = 20


def missing_marks(truth: Column | None, outputs: list[Column], are_classes: bool) -> list[str]:
    """What may stand for no answer. "None" or −1 in both truth and prediction is a class."""
    columns = [*filter(None, [truth]), *outputs]
    for column in columns:
        if column.fault and not column.is_unclear and len(column.suspects) > MOST_MARKS:
            raise Refusal(column.file.sheet.complaint(column.name, column.fault))
    marks = sorted({x for c in columns for x in c.suspects if c is truth or key(x) != 0})

    def is_class(mark: str) -> bool:
        soft = key(mark) == -1 or (is_missing(mark) and not NO_LABEL.fullmatch(mark))
        holders = [c for c in columns if key(mark) in map(key, set(c.cells))] if soft else []
        return soft and (
            (key(mark) == -1 and not are_classes) or (truth in holders and len(holders) > 1)
        )

    return [mark for mark in marks if not is_class(mark)]


def places(file: File, rows: Array) -> str:
    """Such as "lines 4 and 9"."""
    numbers = some([str(file.sheet.lines[row]) for row in rows[:8]], len(rows))
    if file.sheet.by_line:
        return plural("line {numbers}", "lines {numbers}", len(rows), numbers=numbers)
    return plural("record {numbers}", "records {numbers}", len(rows), numbers=numbers)


def require_answers(models: Column, rows: Array, predictions: list[Column]) -> None:
    """A stacked model that never answers in a column has not failed: it gives something else."""
    for column in predictions:
        answering = set(np.unique(models.codes[rows & ~column.gaps]).tolist())
        if silent := set(np.unique(models.codes[rows & ~models.gaps]).tolist()) - answering:
            raise Refusal(
                _(
                    "{model} has nothing in {column}. Untick that column, or fill it in for every "
                    "model.",
                    model=quoted(models.labels[min(silent)]),
                    column=quoted(column.name),
                )
            )


def patchy_scores(truth: Column, made: list[Column], rows: Array, ask: Interview) -> set[str]:
    """The scores to do without. A prediction that only lacks its score is not a wrong one."""
    scores = [each for each in made if is_graded(truth, each)]
    if not (predictions := [each for each in made if each not in scores]):
        return set()
    rows = rows & ~np.any([each.gaps for each in [truth, *predictions]], axis=0)
    if not (patchy := [each for each in scores if (each.empty & rows).any()]):
        return set()
    at = np.flatnonzero(rows & np.any([each.empty for each in patchy], axis=0))
    text = plural(
        "{n} row has a prediction but no score in {columns} ({where}). Which should be left out?",
        "{n} rows have a prediction but no score in {columns} ({where}). Which should be left out?",
        len(at),
        columns=named([each.name for each in patchy]),
        where=places(truth.file, at),
    )
    options = {"scores": _("The scores"), OUT: _("Every row that lacks a prediction or a score")}
    answer = ask.one("patchy", text, options, rows=at[:5].tolist())
    return set() if answer == OUT else {each.name for each in scores}


def on_missing(
    file: File,
    rows: Array,
    truth: Column | None,
    outputs: list[Column],
    are_classes: bool,
    ask: Interview,
) -> tuple[File, bool]:
    """The file with its gaps settled, and whether a missing answer counts as wrong."""
    columns = [*filter(None, [truth]), *outputs]
    used, marks = [each.name for each in columns], missing_marks(truth, outputs, are_classes)
    for question, listed in [("missing", marks), ("empty", [])]:
        settled = file.with_missing(listed) if any(c.suspects for c in columns) else file
        gaps = {each.name: each.empty & rows for each in settled.load(used)}
        at = np.flatnonzero(np.any(list(gaps.values()), axis=0))
        options = {OUT: _("Leave those rows out")}
        all_out = "patchy" in ask.settled and ask.settled["patchy"].answer == OUT
        if are_classes and not all_out and any(gaps[each.name].any() for each in outputs):
            options[WRONG] = _("Count a missing answer as wrong")
        if listed and not any(each.fault and not each.is_unclear for each in columns):
            options[KEPT] = _("Keep them: {marks} is a real value", marks=named(listed))
        if not len(at):
            return settled, False
        found = {
            cell or _("an empty cell") for name in used for cell in _cells(file[name], gaps[name])
        }
        text = plural(
            "{n} row has no answer in {columns} ({where}), only {cells}. What should it count as?",
            "{n} rows have no answer in {columns} ({where}), only {cells}. What should they count "
            "as?",
            len(at),
            columns=named([name for name in used if gaps[name].any()]),
            where=places(file, at),
            cells=some(
                [cell if cell == _("an empty cell") else quoted(cell) for cell in sorted(found)]
            ),
        )
        known = OUT if len(options) == 1 and not listed else None
        answer = ask.one(f"{question} {listed}", text, options, known, at[:5].tolist())
        if answer != KEPT:
            break
    return settled, answer == WRONG


def _cells(column: Column, rows: Array) -> set[str]:
    return {column.cells[row] for row in np.flatnonzero(rows)}
