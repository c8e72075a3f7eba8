"""Which rows count: the test set's, each model's; how often; and which go together."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy import ndarray as Array

from evalcore.text.words import _

from . import names
from .asking import NOTHING, Interview, Refusal, as_options, quoted
from .columns import Column, File
from .stacks import Stack, stacking

ALL, MOST_CASES = " all", 2_000_000
LIKE_AN_ID = re.compile(r"[\w-]*\d[\w-]*")


@dataclass
class Choice:
    kept: dict[str, object]  # only rows with these values count
    counts: str = ""  # the column that says how many cases each row stands for
    stack: Stack | None = None
    groups: str = ""

    @property
    def columns(self) -> list[str]:
        stacking = [self.stack.column, self.stack.case] if self.stack else []
        return list(filter(None, [*self.kept, self.counts, self.groups, *stacking]))

    def among(self, file: File) -> Array:
        tests = (file[name].values == value for name, value in self.kept.items())
        return np.all([np.ones(file.size, bool), *tests], axis=0)


def chosen(
    file: File, truth: Column | None, made: list[Column], are_classes: bool, ask: Interview
) -> Choice:
    used = {each.name for each in filter(None, [truth, *made])}
    choice = Choice(_held_out(file, used, ask))
    choice.counts = _counting(file, used, ask) if are_classes else ""
    spare = file.spare(used | set(choice.columns))
    choice.stack, only = stacking(file, truth, spare, choice.among(file), not choice.counts, ask)
    choice.kept |= only
    rows = choice.among(file)
    if choice.stack:
        rows &= file[choice.stack.column].values == choice.stack.models[0]
    taken = used | set(choice.columns) - {choice.stack and choice.stack.case}
    choice.groups = _grouping(file, rows, taken, ask)
    return choice


def _held_out(file: File, used: set[str], ask: Interview) -> dict[str, object]:
    """The value to keep, for each column that tells training rows from test rows."""
    kept = {}
    for found in file.spare(used):
        by_values = len(found.labels) <= 6 and any(names.is_part(str(x)) for x in found.labels)
        by_name = len(found.labels) == 2 and names.is_part(found.name)
        if (by_values or by_name) and len((column := file[found.name]).labels) > 1:
            text = _(
                "{column} sorts the rows into sets. Which is the test set?",
                column=quoted(column.name),
            )
            options = as_options(column.labels) | {ALL: _("All the rows")}
            if (answer := ask.one(f"part {column.name}", text, options)) != ALL:
                kept[column.name] = column.label(answer)
    return kept


def _counting(file: File, used: set[str], ask: Interview) -> str:
    """A confusion table has a row for each pair of truth and prediction, and a count beside it."""
    columns = file.sample.load(sorted(used))
    if not all(each.is_whole and len(each.labels) < len(each.cells) for each in columns):
        return ""
    spare = [c for c in file.spare(used) if not c.counts_rows and not names.is_identifier(c.name)]
    amounts = [c for c in spare if c.values.dtype.kind in "if" and c.is_whole and c.labels[0] >= 0]

    def tells_apart(these: list[Column]) -> bool:
        return len(set(zip(*(each.cells for each in these), strict=True))) == len(these[0].cells)

    likely = [
        each.name
        for each in amounts
        if each.labels[-1] > 1
        and tells_apart(
            columns + [c for c in spare if c is not each] * names.says(each.name, names.COUNT)
        )
    ]
    if not likely:
        return ""
    text = _("Does a column say how many cases each row stands for?")
    options = as_options(likely) | {NOTHING: _("No: each row is one case")}
    if (name := ask.one("counts", text, options)) == NOTHING:
        return ""
    column = file[name]
    if (
        column.gaps.any()
        or column.fault
        or not column.is_whole
        or column.labels[0] < 0
        or column.values.sum(dtype=float) > MOST_CASES
    ):
        raise Refusal(
            _(
                "{column} must hold a whole count in every row, and add up to at most {n:,}.",
                column=quoted(name),
                n=MOST_CASES,
            )
        )
    return name


def _grouping(file: File, rows: Array, used: set[str], ask: Interview) -> str:
    """`rows` are one model's. A person's or a source's rows go together. If unsure, ask."""
    spare = file.spare(used)

    def count(name: str) -> int:
        return len(np.unique(file[name].codes[rows]))

    def repeating(hint: Callable[[str], bool], least: int) -> list[str]:
        return [
            c.name
            for c in spare
            if c.is_whole and hint(c.name) and least <= count(c.name) < rows.sum()
        ]

    people = repeating(names.is_person, 2)
    others = repeating(lambda name: names.is_group(name) or _looks_like_ids(file.sample[name]), 5)
    others = [name for name in others if name not in people]
    if not people and len(others) == 1 and names.is_source(others[0]) and count(others[0]) >= 10:
        people = others
    known = people[0] if len(people) == 1 else None if people or others else NOTHING
    likely = [*people, *others, *([] if known is None else (c.name for c in spare if c.is_whole))]
    options = as_options(likely) | {NOTHING: _("No: each row stands alone")}
    text = _(
        "Do some rows come from the same person or source? They count for less than separate "
        "cases, so choose the column that says which."
    )
    answer = ask.one("groups", text, options, known)
    return "" if answer == NOTHING else answer


def _looks_like_ids(column: Column) -> bool:
    """Long codes of one length, each in one run of rows or all equally common."""
    if (
        len(column.labels) < 8
        or names.role(column.name) is not names.Role.NONE
        or names.says(column.name, names.WHEN)
    ):
        return False
    cells = set(column.cells)
    codes = len({*map(len, cells)}) == 1 and len(column.cells[0]) > (4 if column.is_numeric else 2)
    in_runs = np.count_nonzero(np.diff(column.codes)) < len(column.labels)
    is_date = any(re.match(r"(19|20)\d\d-?[01]\d", cell) for cell in column.cells[:1])
    return (
        codes
        and not is_date
        and (in_runs or np.ptp(column.sizes) == 0)
        and all(map(LIKE_AN_ID.fullmatch, cells))
    )
