"""The sentences that say what was read as what."""

import numpy as np

from evalcore.text.words import _, plural
from evalcore.text.writing import exactly

from .asking import named, quoted, some
from .columns import key
from .kinds import CLASSES, EXACT, NUMBERS
from .labels import spellings
from .missing import places
from .names import Role, is_aside, role, words
from .results import Results


def account(results: Results) -> list[str]:
    return [
        *_columns(results),
        *_score(results),
        *_renamed(results),
        *on_rows(results),
        *_unused(results),
    ]


def _columns(results: Results) -> list[str]:
    reading = results.reading
    found = dict(
        file=reading.upload.name, truth=quoted(reading.truth.name) if reading.truth else ""
    )
    made = [model.prediction for model in reading.models if model.prediction]
    if results.kind == NUMBERS:
        first = _("In {file}, {truth} holds the true amounts.", **found)
    elif results.kind == CLASSES:
        first = _(
            "In {file}, {truth} holds the true classes: {classes}.",
            classes=named(reading.classes),
            **found,
        )
    elif results.kind == EXACT:
        first = _(
            "In {file}, {truth} holds the right answers, and only an exact match passes.", **found
        )
    elif reading.passes is None:
        return [
            _(
                "In {file}, each row has a mark in {columns}, and higher is better.",
                columns=named(made),
                **found,
            )
        ]
    else:
        passes = named(
            list({key(x): x for each in reading.passes.values() for x in each}.values()) or [1]
        )
        return [
            _(
                "In {file}, each row has a mark in {columns}, and {passes} is a pass.",
                columns=named(made),
                passes=passes,
                **found,
            )
        ]
    return [first, _("The predictions are in {columns}.", columns=named(made))] if made else [first]


def _score(results: Results) -> list[str]:
    said: dict[str, list[str]] = {}
    tables = []
    for model in results.reading.models:
        if model.table:
            pairs = zip(model.table.columns, model.table.classes or (), strict=True)
            columns = [
                _("{column} for {label}", column=quoted(a), label=quoted(b)) for a, b in pairs
            ]
            tables.append(_("Each class has a column of scores: {columns}.", columns=some(columns)))
        elif model.score:
            owner = (
                _("whichever class was predicted") if model.is_confidence else quoted(model.owner)
            )
            said.setdefault(owner, []).append(model.score)
    found = [
        _("The scores in {columns} are for {label}.", columns=named(x), label=owner)
        for owner, x in said.items()
    ]
    return found + tables[:2] + on_threshold(results)


def on_threshold(results: Results) -> list[str]:
    threshold, positive = results.threshold, quoted(results["positive"])
    if not threshold or not threshold.is_applied or threshold.value is None:
        return []
    if threshold.value == np.inf:
        return [_("At that price, it is cheapest to call no case {label}.", label=positive)]
    found = dict(label=positive, model=quoted(results.name), value=exactly(threshold.value))
    return [
        _("{model} calls a case {label} when its score for that class is {value} or more.", **found)
    ]


def _renamed(results: Results) -> list[str]:
    reading = results.reading
    if results.kind not in (CLASSES, EXACT) or not reading.truth:
        return []
    names = [spellings(reading.truth), *(model.renamed for model in reading.models)]
    pairs = {(str(a), str(b)): None for each in names for a, b in each.items() if str(a) != str(b)}
    said = [_("{own} is {true}", own=quoted(a), true=quoted(b)) for a, b in pairs]
    return [_("Among the labels, {pairs}.", pairs=some(said))] if said else []


def _unused(results: Results) -> list[str]:
    """Columns that sound like a model's work."""
    reading = results.reading
    if not (truth := reading.truth):
        return []
    used = {reading.file.sheet.places[name] for name in reading.columns}
    left = [
        name
        for name in sorted(
            name for name, place in reading.file.sheet.places.items() if place not in used
        )
        if name in reading.chosen
        or words(name) == "sample weight"
        or (role(name) in (Role.PREDICTION, Role.PROBABILITY) and not is_aside(name, truth.name))
    ]
    return [_("Not used: {columns}.", columns=named(left))] if left else []


def on_rows(results: Results) -> list[str]:
    reading, file, found = results.reading, results.reading.file, []
    for name, value in reading.rows.kept.items():
        found.append(
            _(
                "Only rows where {column} is {value} count.",
                column=quoted(name),
                value=quoted(value),
            )
        )
    if counts := reading.rows.counts:
        found.append(_("{column} says how many cases each row stands for.", column=quoted(counts)))
    if stack := reading.rows.stack:
        by = quoted(stack.case) if stack.case else _("their order")
        found.append(
            _(
                "{column} names {n} models, whose rows are matched by {by}.",
                column=quoted(stack.column),
                n=len(stack.models),
                by=by,
            )
        )
        if stack.unshared:
            found.append(
                plural(
                    "{n} case that some models lack is left out.",
                    "{n} cases that some models lack are left out.",
                    stack.unshared,
                )
            )
    counted = reading.rows.among(file)
    no_truth = counted & (reading.truth.empty if reading.truth else False)
    made = file.load(name for model in reading.models for name in model.columns)
    no_answer = counted & np.any([each.empty for each in made], axis=0) & ~no_truth
    if len(rows := np.flatnonzero(no_truth | (no_answer & (not reading.gaps_are_wrong)))):
        found.append(
            plural(
                "{n} row with a missing answer is left out ({where}).",
                "{n} rows with a missing answer are left out ({where}).",
                len(rows),
                where=places(file, rows),
            )
        )
    if len(rows := np.flatnonzero(no_answer & reading.gaps_are_wrong)):
        found.append(
            plural(
                "{n} row with a missing answer counts as wrong ({where}).",
                "{n} rows with a missing answer count as wrong ({where}).",
                len(rows),
                where=places(file, rows),
            )
        )
    n = len(results.rows)
    if reading.rows.groups:
        groups = len(set(results["groups"].tolist()))
        return [
            *found,
            _(
                "There are {n:,} cases, in {groups:,} groups by {column}.",
                n=n,
                groups=groups,
                column=quoted(reading.rows.groups),
            ),
        ]
    return [*found, _("There are {n:,} cases.", n=n)]
