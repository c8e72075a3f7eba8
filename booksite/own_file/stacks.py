"""Several models, one under another, with a column that says which."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy import ndarray as Array

from evalcore.text.words import _

from . import names
from .asking import NOTHING, Interview, as_options, quoted
from .columns import Column, File

SHARED, MOST_MODELS = " shared", 40


@dataclass
class Stack:
    """The models' rows are matched by `case`, or else by order."""

    column: str
    models: list[object]
    case: str
    unshared: int  # cases that some model lacks


def stacking(
    file: File,
    truth: Column | None,
    spare: list[Column],
    rows: Array,
    are_cases: bool,
    ask: Interview,
) -> tuple[Stack | None, dict[str, object]]:
    """The stack or, if its models cannot be compared, the one model that the reader keeps."""
    few = [each for each in spare if 1 < len(each.labels) <= MOST_MODELS]
    by_name = [
        each.name
        for each in spare
        if names.is_stack(each.name) and (each in few or _is_even(file[each.name]))
    ]
    if not (few or by_name):
        return None, {}
    ids = [c for c in spare if c.is_whole and (names.is_identifier(c.name) or not c.is_numeric)]
    even = [each.name for each in few if each.sizes.min() > 0.5 * each.sizes.max()]
    stacks = {
        name: _matched(file[name], truth, rows, ids, name in by_name)
        for name in dict.fromkeys(by_name + even[:20])
    }
    likely = [x for x, stack in stacks.items() if x in by_name or (stack and not stack.unshared)]
    by_case = [x for x in likely if (stack := stacks[x]) and stack.case and not file[x].is_numeric]
    matched = [name for name in by_name or by_case * (by_case == likely) if stacks[name]]
    known = matched[0] if len(matched) == 1 else None if likely else NOTHING
    options = as_options([*likely, *([] if known is None else (each.name for each in few))])
    options |= {NOTHING: _("No: all the rows come from one model")}
    text = _("Does a column say which model each row comes from?")
    if (name := ask.one("stack", text, options, known)) == NOTHING:
        return None, {}
    column = file[name]
    stack = (stacks.get(name) or _matched(column, truth, rows, ids, True)) if are_cases else None
    if stack and not stack.case and _is_sorted(truth, rows & (column.values == stack.models[0])):
        text = _(
            "No column names the cases. Are they in the same order for each model in {column}?",
            column=quoted(name),
        )
        options = {"same": _("Yes, row for row"), "other": _("No, or I am not sure")}
        stack = stack if ask.one(f"order {name}", text, options) == "same" else None
    if stack and stack.unshared < 0.1 * rows.sum() / len(column.labels):
        return stack, {}
    answer = _which(column, rows, stack, ask)
    return (stack, {}) if answer == SHARED else (None, {name: column.label(answer)})


def _is_sorted(truth: Column | None, rows: Array) -> bool:
    """Then equal truths do not show that two models' rows are the same cases."""
    if truth is None:
        return True
    runs, classes = np.count_nonzero(np.diff(truth.codes[rows])) + 1, len(truth.labels)
    return bool(runs <= 2 * classes < rows.sum())


def _is_even(column: Column) -> bool:
    return len(column.labels) > 1 and column.sizes.min() == column.sizes.max() > 1


def _which(column: Column, rows: Array, stack: Stack | None, ask: Interview) -> str:
    present = [column.labels[at] for at in np.unique(column.codes[rows & ~column.gaps])]
    text = _(
        "The models in {column} cannot all be matched case by case. Which should be scored?",
        column=quoted(column.name),
    )
    if len(present) > MOST_MODELS:
        text = _(
            "{column} names more than the {n} models that can be compared. Which should be scored?",
            column=quoted(column.name),
            n=MOST_MODELS,
        )
    options = {SHARED: _("All, on the cases that they share")} if stack else {}
    return ask.one(f"only {column.name}", text, options | as_options(present))


def _matched(
    column: Column, truth: Column | None, rows: Array, ids: list[Column], is_named: bool
) -> Stack | None:
    """The blocks of this column's values, if they hold the same cases. `ids` are samples."""
    if column.fault or len(column.labels) > MOST_MODELS:
        return None
    blocks = {x: np.flatnonzero(rows & (column.codes == at)) for at, x in enumerate(column.labels)}
    blocks = {label: block for label, block in blocks.items() if len(block)}
    sizes, places = {len(block) for block in blocks.values()}, list(blocks.values())
    if len(blocks) < 2 or (len(sizes) > 1 and not is_named):
        return None
    varied = [c.name for c in ids if 2 * len(c.labels) > min(*sizes, len(c.cells) / len(blocks))]
    found = [
        Stack(column.name, list(blocks), name, unshared)
        for name in varied
        if name != column.name and (unshared := _unshared(column.file[name], truth, places)) >= 0
    ]
    if found:
        return min(found, key=lambda stack: (stack.unshared, not names.is_identifier(stack.case)))
    telling = truth is not None and len(places[0]) > 3 and np.ptp(truth.codes[places[0]]) > 0
    if (is_named or telling) and len(sizes) == 1 and _same_truth(truth, places):
        return Stack(column.name, list(blocks), "", 0)
    return None


def _unshared(case: Column, truth: Column | None, blocks: list[Array]) -> int:
    """How many cases some block lacks, or −1 if this column does not match the blocks' rows."""
    codes = [case.codes[block] for block in blocks]
    if case.fault or case.gaps.any() or any(len(np.unique(x)) < len(x) for x in codes):
        return -1
    shared = reduce(np.intersect1d, codes)
    matched = [
        block[np.intersect1d(own, shared, return_indices=True)[1]]
        for block, own in zip(blocks, codes, strict=True)
    ]
    if len(shared) < 2 or not _same_truth(truth, matched):
        return -1
    return len(np.unique(np.concatenate(codes))) - len(shared)


def _same_truth(truth: Column | None, blocks: list[Array]) -> bool:
    if truth is None:
        return True
    values, gaps, (first, *others) = truth.values, truth.gaps, blocks
    return all(((values[first] == values[at]) | gaps[first] | gaps[at]).all() for at in others)
