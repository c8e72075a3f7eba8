"""Find the sets of columns that hold a probability, or a score, for each class."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy import ndarray as Array

from evalcore.reports.scoring import are_probabilities

from .columns import LONG_SERIES, Column, File, key
from .names import NOT, Role, role, says, words

MADE = (Role.PROBABILITY, Role.PREDICTION, Role.SCORE)
BIT = re.compile(r"[\s._\-]")


@dataclass(frozen=True)
class ClassTable:
    name: str  # such as prob_*
    columns: tuple[str, ...]
    classes: tuple[Any, ...] | None  # each column's, if the names say
    total: int  # of a row: 1 or 100, or 0 for scores such as logits


def matrix(file: File, table: ClassTable) -> tuple[Array, Array]:
    """The values, and which rows have them all."""
    columns = file.load(table.columns)
    values = np.column_stack([each.values for each in columns]).astype(float)
    return values, ~np.any([each.gaps for each in columns], axis=0)


def class_tables(file: File, truth: Column) -> list[ClassTable]:
    """`truth` is the whole column, so that it has every class."""
    if not truth.is_whole or not 1 < truth.n_classes < len(file.names):
        return []
    columns = file.sample.worth_a_look(max(LONG_SERIES, 10 * truth.n_classes))
    numbers = {c.name: c for c in columns if c.is_numeric and c.name != truth.name}
    found: list[ClassTable] = []
    for table in [*_by_class(numbers, truth), *_by_total(numbers, truth)]:
        if not any(set(table.columns) & set(each.columns) for each in found):
            found.append(table)
    return found


@lru_cache(4096, typed=True)
def _plain(text: Any) -> str:
    return BIT.sub("_", str(text).lower())


def _may_be_scores(columns: list[Column]) -> bool:
    return (
        all(each.top == 1 for each in columns)
        or role(columns[0].name) in MADE
        or not all(each.is_whole for each in columns)
    )


def _total(columns: list[Column]) -> int:
    rows = ~np.any([each.gaps for each in columns], axis=0)
    values = np.column_stack([each.values[rows] for each in columns]).astype(float)
    if not rows.any() or all(each.is_whole and len(each.labels) <= 2 for each in columns):
        return 0  # ones and zeros may as well be the truth, or any feature
    return next((total for total in (1, 100) if are_probabilities(values / total)), 0)


def _by_class(numbers: dict[str, Column], truth: Column) -> Iterator[ClassTable]:
    """Names that differ only in naming each class in turn."""
    classes = dict(zip(truth.keys[::-1], truth.labels[::-1], strict=True))
    spellings = {_plain(label): each for each, label in classes.items()}
    spellings |= {_plain(each): each for each in classes}
    frames: dict[tuple[str, str], dict[Any, str]] = defaultdict(dict)
    for name in numbers:
        plain = _plain(name)
        for text in (text for text in spellings if text in plain):
            for found in re.finditer(re.escape(text), plain):
                frames[plain[: found.start()], plain[found.end() :]][spellings[text]] = name
    for (start, end), own in sorted(frames.items(), key=lambda item: item[0]):
        if len(own) < len(classes) or not _may_be_scores([numbers[x] for x in own.values()]):
            continue
        named = {own[each]: label for each, label in classes.items()}
        rest = {
            name: name[len(start) : len(name) - len(end)]
            for name in numbers.keys() - named.keys()
            if _plain(name).startswith(start) and _plain(name).endswith(end) and numbers[name].top
        }
        if truth.is_numeric:  # the model may know classes that these rows lack
            rest = {name: key(text) for name, text in rest.items() if isinstance(key(text), int)}
        example = min(named)
        title = f"{example[: len(start)]}*{example[len(example) - len(end) :]}"
        title = f"{example} … {max(named)}" if title == "*" else title
        for columns in (named, named | rest):
            order = sorted(columns, key=lambda name: (str(type(columns[name])), columns[name]))
            if total := _total([numbers[name] for name in order]):
                yield ClassTable(title, tuple(order), tuple(map(columns.get, order)), total)
                break
        else:
            order = sorted(named, key=named.__getitem__)
            if _are_scores([numbers[name] for name in order]):
                yield ClassTable(title, tuple(order), tuple(map(named.get, order)), 0)


def _are_scores(columns: list[Column]) -> bool:
    """Two classes' scores move against each other. Two models' scores do not."""
    if not all(role(each.name) in MADE and not each.is_whole for each in columns):
        return False
    centred = [each.values - each.values.mean() for each in columns]
    return float(np.var(np.sum(centred, axis=0))) < sum(map(np.var, centred))


def _by_total(numbers: dict[str, Column], truth: Column) -> Iterator[ClassTable]:
    """Columns that add up to 1, one for each class, under names that do not say which."""
    shares = [c for c in numbers.values() if c.top and not (c.is_whole and len(c.labels) <= 2)]
    frames: dict[str, list[Column]] = defaultdict(list)
    for column in shares:
        frames[re.sub(r"\d+(?=\D*$)", "*", column.name)].append(column)
    made = [each for each in shares if role(each.name) in MADE]
    sets = [*frames.items(), ("", made), ("", shares)]
    if truth.n_classes == 2:
        sets += [("", [a, b]) for a in made[:40] for b in made[:40] if a.name < b.name]
    for title, columns in sets:
        one_class = any(all(mentions(c.name, label) for c in columns) for label in truth.labels[:2])
        if len(columns) == truth.n_classes and not one_class and (total := _total(columns)):
            names = sorted((each.name for each in columns), key=_in_number_order)
            yield ClassTable(
                title if title.strip("*") else f"{names[0]} … {names[-1]}",
                tuple(names),
                None,
                total,
            )


def _in_number_order(name: str) -> list[Any]:
    return [part.zfill(9) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]


def mentions(name: str, label: Any) -> bool:
    """`prob_spam` mentions spam, and `prob_not_spam` does not."""
    own, text = words(str(label)), words(name)
    there = bool(own) and (f" {own} " in f" {text} " or (not own.isascii() and own in text))
    return there and says(name, NOT) == says(str(label), NOT)
