"""The one thing that a fresh start does not forget: each look at a sealed test set.

The page holds the list, so that it outlasts Stop. A look counts each time that the reader runs its
cell. When the cell is only run on the way to another, it counts if the answers are new.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import count
from typing import Any

import numpy as np

from evalcore import SealedTestSet
from evalcore.text.words import _

from .output import Send


def _digest(*arrays: Any) -> str:
    values = [np.asarray(each, dtype=object).tolist() for each in arrays]
    return sha256(repr(values).encode()).hexdigest()


@contextmanager
def remembered(send: Send, so_far: str, cell: int, pressed: bool) -> Iterator[None]:
    """While this cell runs, every sealed test set keeps its looks in the page's list."""
    looks, turns, again = json.loads(so_far), count(), []

    def of(sealed: SealedTestSet) -> list[dict[str, Any]]:
        return looks.setdefault(_digest(sealed._X, sealed._y), [])

    def scores(sealed: SealedTestSet) -> list[float]:
        send("looks", json.dumps(looks))  # what this cell shows may now depend on them
        return [look["score"] for look in of(sealed)]

    def number(sealed: SealedTestSet, answers: Any, score: float) -> int:
        known, place = of(sealed), [cell, next(turns)]
        look = {"place": place, "answers": _digest(answers, [float(score)]), "score": float(score)}
        last = max((i for i, each in enumerate(known) if each["place"] == place), default=None)
        if pressed or last is None or known[last]["answers"] != look["answers"]:
            again.append(last is not None)
            last = len(known)
            known.append(look)
        send("looks", json.dumps(looks))
        return last + 1

    kind: Any = SealedTestSet
    plain = kind._count_look
    kind._count_look, kind.scores = number, property(scores, lambda sealed, empty: None)
    try:
        yield
    finally:
        kind._count_look = plain
        del kind.scores
    if any(again):
        send(
            "notice",
            _(
                "This cell has looked before, perhaps while a later cell was being run. Reload "
                "the page to seal the test set again."
            ),
        )
