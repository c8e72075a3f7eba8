"""Which rows count: the test set's, each model's, those with an answer; and which go together."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy import ndarray as Array

from evalcore._support.cells import NO_LABEL, is_missing
from evalcore._support.words import _, plural

from . import names
from .asking import Interview, Refusal, as_options, named, quoted, some
from .columns import Column, File, key

ALL, SHARED, NOTHING = " all", " shared", " nothing"
OUT, WRONG, KEPT = "out", "wrong", "classes"
MOST_MODELS, MOST_MARKS = 40, 20


@dataclass
class Stack:
    """Several models, one under another. Their rows are matched by `case`, or else by order."""

    column: str
    models: list[object]
    case: str
    unshared: int  # cases that some model lacks


def _spare(file: File, used: set[str]) -> list[Column]:
    return [c for c in file.sample if c.name not in used and not c.fault and c.labels]


def held_out(file: File, used: set[str], ask: Interview) -> dict[str, object]:
    """The value to keep, for each column that tells training rows from test rows."""
    kept = {}
    for found in _spare(file, used):
        by_values = len(found.labels) <= 6 and any(names.is_part(str(x)) for x in found.labels)
        by_name = len(found.labels) == 2 and names.is_part(found.name)
        if (by_values or by_name) and len((column := file[found.name]).labels) > 1:
            text = _(
                "{column} sorts the rows into sets. Which is the test set?",
                column=quoted(column.name),
            )
            options = as_options(column.labels) | {ALL: _("All the rows")}
            if (answer := ask.one(f"part {column.name}", text, options)) != ALL:
                kept[column.name] = _label(column, answer)
    return kept


def _label(column: Column, text: str) -> object:
    return next(label for label in column.labels if str(label) == text)


def among(file: File, kept: dict[str, object]) -> Array:
    return np.all(
        [np.ones(file.size, bool), *(file[n].values == x for n, x in kept.items())], axis=0
    )


def stacking(
    file: File, truth: Column | None, used: set[str], kept: dict[str, object], ask: Interview
) -> Stack | None:
    """Where the models' rows cannot be matched, the one that the reader picks joins `kept`."""
    rows, spare = among(file, kept), _spare(file, used | set(kept))
    few = [each for each in spare if 1 < len(each.labels) <= MOST_MODELS and each.is_whole]
    by_name = [each.name for each in few if names.says(each.name, names.STACK)]
    ids = [
        c.name for c in spare if c.is_whole and (names.is_identifier(c.name) or not c.is_numeric)
    ]
    even = [each.name for each in few if each.sizes.min() > 0.5 * each.sizes.max()]
    stacks = {
        name: _stack(file, truth, rows, name, ids, name in by_name)
        for name in dict.fromkeys(by_name + even[:20])
    }
    likely = [
        name for name, stack in stacks.items() if name in by_name or (stack and not stack.unshared)
    ]
    if not few:
        return None
    known = None if likely else NOTHING
    if len(matched := [name for name in by_name if stacks[name]]) == 1:
        known = matched[0]
    options = as_options([*likely, *([] if known is None else (c.name for c in few))])
    options |= {NOTHING: _("No: all the rows come from one model")}
    text = _("Does a column say which model each row comes from?")
    if (name := ask.one("stack", text, options, known)) == NOTHING:
        return None
    stack = stacks.get(name) or _stack(file, truth, rows, name, ids, True)
    cases = rows.sum() / len(file[name].labels)
    if stack and stack.unshared < 0.1 * cases:
        return stack
    options = {SHARED: _("All, on the cases that they share")} if stack else {}
    text = _(
        "The models in {column} were not given the same cases. Which should be scored?",
        column=quoted(name),
    )
    present = [file[name].labels[at] for at in np.unique(file[name].codes[rows & ~file[name].gaps])]
    if (answer := ask.one(f"only {name}", text, options | as_options(present))) == SHARED:
        return stack
    kept[name] = _label(file[name], answer)
    return None


def _stack(
    file: File, truth: Column | None, rows: Array, name: str, ids: list[str], is_named: bool
) -> Stack | None:
    """The blocks of this column's values, if they hold the same cases."""
    column = file[name]
    blocks = {x: np.flatnonzero(rows & (column.codes == at)) for at, x in enumerate(column.labels)}
    blocks = {label: block for label, block in blocks.items() if len(block)}
    sizes = {len(block) for block in blocks.values()}
    if column.fault or not 1 < len(blocks) <= MOST_MODELS or (len(sizes) > 1 and not is_named):
        return None

    def same_truth(matched: list[Array]) -> bool:
        if truth is None:
            return True
        values, gaps = truth.values, truth.gaps
        pairs = ((matched[0], each) for each in matched[1:])
        return all(((values[a] == values[b]) | gaps[a] | gaps[b]).all() for a, b in pairs)

    found = []
    for case in (
        file[each]
        for each in ids
        if each != name
        and 2 * len(file.sample[each].labels)
        > min(min(sizes), len(file.sample[each].cells) / len(blocks))
    ):
        codes = [case.codes[block] for block in blocks.values()]
        if case.fault or case.gaps.any() or any(len(np.unique(x)) < len(x) for x in codes):
            continue
        shared = reduce(np.intersect1d, codes)
        matched = [
            block[np.intersect1d(own, shared, return_indices=True)[1]]
            for block, own in zip(blocks.values(), codes, strict=True)
        ]
        if len(shared) > 1 and same_truth(matched):
            unshared = len(np.unique(np.concatenate(codes))) - len(shared)
            found.append(Stack(name, list(blocks), case.name, unshared))
    if found:
        return min(found, key=lambda stack: (stack.unshared, not names.is_identifier(stack.case)))
    first = next(iter(blocks.values()))
    telling = is_named or (truth is not None and len(first) > 3 and np.ptp(truth.codes[first]) > 0)
    if telling and len(sizes) == 1 and same_truth(list(blocks.values())):
        return Stack(name, list(blocks), "", 0)
    return None


def grouping(file: File, rows: Array, used: set[str], ask: Interview) -> str:
    """`rows` are one model's. A person's rows go together; for any other ID that repeats, ask."""
    spare = _spare(file, used)

    def count(name: str) -> int:
        return len(np.unique(file[name].codes[rows]))

    def repeating(hint: Callable[[str], bool], least: int) -> list[str]:
        return [
            c.name
            for c in spare
            if c.is_whole and hint(c.name) and least <= count(c.name) < rows.sum()
        ]

    people = repeating(names.is_person, 2)
    others = repeating(names.is_group, 5)
    known = people[0] if len(people) == 1 else None if people or others else NOTHING
    likely = [*people, *others, *([] if known is None else (c.name for c in spare if c.is_whole))]
    options = as_options(likely) | {NOTHING: _("No: each row stands alone")}
    text = _(
        "Do some rows come from the same person or source? They count for less than separate "
        "cases, so choose the column that says which."
    )
    answer = ask.one("groups", text, options, known)
    return "" if answer == NOTHING else answer


def missing_marks(truth: Column | None, outputs: list[Column], are_classes: bool) -> list[str]:
    """What may stand for no answer. "None" or −1 in both truth and prediction is a class."""
    columns = [*filter(None, [truth]), *outputs]
    for column in columns:
        if column.fault and not column.is_unclear and len(column.suspects) > MOST_MARKS:
            raise Refusal(column.file.sheet.complaint(column.name, column.fault))
    marks = sorted({mark for column in columns for mark in column.suspects})

    def is_class(mark: str) -> bool:
        soft = key(mark) == -1 or (is_missing(mark) and not NO_LABEL.fullmatch(mark))
        holders = [c for c in columns if key(mark) in map(key, set(c.cells))] if soft else []
        return soft and (
            (key(mark) == -1 and not are_classes) or (truth in holders and len(holders) > 1)
        )

    return [mark for mark in marks if not is_class(mark)]


def places(file: File, rows: Array) -> str:
    """Such as "lines 4, 9"."""
    numbers = some([str(file.sheet.lines[row]) for row in rows[:8]], len(rows))
    if file.sheet.by_line:
        return plural("line {numbers}", "lines {numbers}", len(rows), numbers=numbers)
    return plural("record {numbers}", "records {numbers}", len(rows), numbers=numbers)


def on_missing(
    file: File,
    rows: Array,
    truth: Column | None,
    outputs: list[Column],
    are_classes: bool,
    can_be_wrong: bool,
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
        if can_be_wrong and any(gaps[each.name].any() for each in outputs):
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
