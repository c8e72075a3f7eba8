"""Which rows count: the test set's, each model's; how often; and which go together."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy import ndarray as Array

from evalcore._support.words import _

from . import names
from .asking import Interview, Refusal, as_options, quoted
from .columns import Column, File

ALL, SHARED, NOTHING = " all", " shared", " nothing"
MOST_MODELS, MOST_CASES = 40, 2_000_000
LIKE_AN_ID = re.compile(r"[\w-]*\d[\w-]*")


@dataclass
class Stack:
    """Several models, one under another. Their rows are matched by `case`, or else by order."""

    column: str
    models: list[object]
    case: str
    unshared: int  # cases that some model lacks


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
    choice.stack = _stacking(file, truth, used | set(choice.columns), choice, ask)
    rows = choice.among(file)
    if choice.stack:
        rows &= file[choice.stack.column].values == choice.stack.models[0]
    taken = used | set(choice.columns) - {choice.stack and choice.stack.case}
    choice.groups = _grouping(file, rows, taken, ask)
    return choice


def _spare(file: File, used: set[str]) -> list[Column]:
    return [c for c in file.sample if c.name not in used and not c.fault and c.labels]


def _held_out(file: File, used: set[str], ask: Interview) -> dict[str, object]:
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


def _counting(file: File, used: set[str], ask: Interview) -> str:
    """A confusion table has a row for each pair of truth and prediction, and a count beside it."""
    columns = file.sample.load(sorted(used))
    if not all(each.is_whole and len(each.labels) < len(each.cells) for each in columns):
        return ""
    spare = [c for c in _spare(file, used) if not c.counts_rows and not names.is_identifier(c.name)]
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


def _stacking(
    file: File, truth: Column | None, used: set[str], choice: Choice, ask: Interview
) -> Stack | None:
    """Where the models' rows cannot be matched, only the one that the reader picks is kept."""
    rows, spare = choice.among(file), _spare(file, used)
    few = [each for each in spare if 1 < len(each.labels) <= MOST_MODELS]
    by_name = [each.name for each in few if names.is_stack(each.name)]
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
    stack = (
        None if choice.counts else stacks.get(name) or _stack(file, truth, rows, name, ids, True)
    )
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
    choice.kept[name] = _label(file[name], answer)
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


def _grouping(file: File, rows: Array, used: set[str], ask: Interview) -> str:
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
    others = repeating(lambda name: names.is_group(name) or _looks_like_ids(file.sample[name]), 5)
    others = [name for name in others if name not in people]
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
