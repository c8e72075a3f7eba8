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


class _Turn:
    """The run of one cell."""

    now: _Turn

    def __init__(self, send: Send, so_far: str, cell: int, pressed: bool) -> None:
        self.send, self.looks, self.pressed = send, json.loads(so_far), pressed
        self.places = ([cell, turn] for turn in count())
        self.looked_again = False

    def report(self) -> None:
        self.send("looks", json.dumps(self.looks))


class PageLog:
    """A sealed test set's `look_log`, which keeps its looks in the page's list."""

    def __init__(self, X: Any, y: Any) -> None:
        self.rows = X, y

    def _known(self) -> list[dict[str, Any]]:
        return _Turn.now.looks.setdefault(_digest(*self.rows), [])

    def scores(self) -> list[float]:
        _Turn.now.report()  # what this cell shows may now depend on them
        return [look["score"] for look in self._known()]

    def add(self, answers: Any, score: float) -> int:
        turn, known = _Turn.now, self._known()
        place = next(turn.places)
        look = {"place": place, "answers": _digest(answers, [float(score)]), "score": float(score)}
        last = max((i for i, each in enumerate(known) if each["place"] == place), default=None)
        if turn.pressed or last is None or known[last]["answers"] != look["answers"]:
            turn.looked_again |= last is not None
            last = len(known)
            known.append(look)
        turn.report()
        return last + 1


@contextmanager
def remembered(send: Send, so_far: str, cell: int, pressed: bool) -> Iterator[None]:
    _Turn.now = _Turn(send, so_far, cell, pressed)
    plain, SealedTestSet.look_log = SealedTestSet.look_log, PageLog
    try:
        yield
    finally:
        SealedTestSet.look_log = plain
    if _Turn.now.looked_again:
        send(
            "notice",
            _(
                "This cell has looked before, perhaps while a later cell was being run. Reload "
                "the page to seal the test set again."
            ),
        )
