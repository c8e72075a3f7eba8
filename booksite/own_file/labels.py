"""One class may go by several names: Yes and yes, or 1 in one column and spam in another."""

from typing import Any

import numpy as np

from evalcore.text.words import _

from .asking import Interview, Refusal, named, quoted, some
from .columns import Column, key
from .evidence import both, usual_positive


def spellings(truth: Column) -> dict[Any, Any]:
    """Each true label's commonest spelling. A single letter keeps its case: c is not C."""
    by_size = [truth.labels[at] for at in np.argsort(-truth.sizes, kind="stable")]
    first: dict[Any, Any] = {}
    for label in by_size:
        first.setdefault(label if isinstance(label, str) and len(label) == 1 else key(label), label)
    return {x: x if isinstance(x, str) and len(x) == 1 else first[key(x)] for x in truth.labels}


def classes_of(truth: Column) -> list[Any]:
    return sorted(set(spellings(truth).values()))


def renaming(truth: Column, column: Column, ask: Interview | None) -> dict[Any, Any]:
    """The class that each of a prediction's labels names. Without `ask`, only spellings are met."""
    spelled = spellings(truth)
    by_key = {key(label): label for label in spelled.values()}
    found = {x: spelled[x] if x in spelled else by_key.setdefault(key(x), x) for x in column.labels}
    classes, own = classes_of(truth), list(dict.fromkeys(found.values()))
    if ask is None or set(own) <= set(classes):
        return found
    if len(own) != len(classes):
        if set(own) & set(classes):
            return found
        raise Refusal(unlike(column.name, own, truth.name, classes))
    rows = both(truth, column)
    actual = np.array([classes.index(spelled[x]) for x in truth.labels])[truth.codes[rows]]
    stated = np.array([own.index(found[x]) for x in column.labels])[column.codes[rows]]
    counts = np.zeros((len(own), len(own)))
    np.add.at(counts, (stated, actual), 1)
    orders = [list(range(len(own))), [1, 0] if len(own) == 2 else counts.argmax(axis=1).tolist()]
    ways = {
        str(o): dict(zip(own, (classes[at] for at in o), strict=True))
        for o in orders
        if len(set(o)) == len(o)
    }
    options = {
        name: some([_("{own} is {true}", own=quoted(a), true=quoted(b)) for a, b in way.items()])
        for name, way in ways.items()
    }
    known, hits = None, [counts[range(len(own)), order].sum() for order in orders]
    if set(own) & set(classes):
        options["as written"] = _("As written, so that a label that is never true is wrong")
        right = sum(counts[at, classes.index(x)] for at, x in enumerate(own) if x in classes)
        unmatched = sum(counts[at].sum() for at, x in enumerate(own) if x not in classes)
        known = "as written" if right >= hits[0] and unmatched < 0.05 * rows.sum() else None
    elif len(own) == 2 and None not in (
        yes := usual_positive(own),
        true := usual_positive(classes),
    ):
        known = next(name for name, way in ways.items() if way[yes] == true)
    text = _(
        "{column} and {truth} name the classes differently. How do they match?",
        column=quoted(column.name),
        truth=quoted(truth.name),
    )
    way = ways.get(ask.one(f"names {truth.name} {own}", text, options, known), {})
    return {label: way.get(each, each) for label, each in found.items()}


def unlike(column: str, own: list[Any], truth: str, classes: list[Any]) -> str:
    return _(
        "{column} holds {own}, but {truth} holds {classes}. Choose another column, or name the "
        "classes alike in the file.",
        column=quoted(column),
        own=named(own),
        truth=quoted(truth),
        classes=named(classes),
    )
