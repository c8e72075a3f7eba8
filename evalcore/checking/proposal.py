"""Guess what each column of a file of predictions is. The reader can change every guess."""

import re
from typing import TypedDict

import numpy as np
from numpy import ndarray as Array

from .._support.files import Columns

FEW = 20  # whole numbers with more values than this are amounts
NAMES = {
    "score": r"score|prob|risk|logit|^p$|得分|分数|概率",
    "prediction": r"pred|hat$|output|guess|forecast|estimat|fitted|model|预测",
    "truth": r"tru(th|e)|actual|label|target|observ|^(real|gt$|gold|y$|y.?test)|class$"
    r"|真实|实际|标签",
    "id": r"(^|[\W_])(id|index|idx|row|no|fold|unnamed)([\W_]|$)|^column 1$|编号|序号",
}


class Choices(TypedDict):
    """Each is a column's name or "", except `kind`, and `positive`, which is a class as text."""

    kind: str  # "classes" or "numbers"
    truth: str
    prediction: str
    score: str
    rival: str
    positive: str


def is_whole(column: Array) -> bool:
    """Whether these could be class labels."""
    return column.dtype.kind != "f" or bool((column == np.rint(column)).all())


def classes_of(column: Array) -> list[str]:
    """As text, the likeliest positive class first. Empty if these are not classes."""
    if not is_whole(column):
        return []
    found, sizes = np.unique(column, return_counts=True)
    names = [label_text(each) for each in found[np.argsort(sizes, kind="stable")].tolist()]
    usual = ("1", "true", "yes", "positive", "是", "阳性")
    return sorted(names, key=lambda name: name.casefold() not in usual) if len(names) <= 200 else []


def label_text(label: object) -> str:
    return str(int(label) if isinstance(label, float) else label)


def propose(table: Columns) -> Choices:
    columns = dict(table.items())
    named = {
        name: next((role for role, words in NAMES.items() if re.search(words, name.casefold())), "")
        for name in columns
    }
    free = (
        [name for name, role in named.items() if role != "id"] if len(columns) > 2 else [*columns]
    )

    def take(role: str, unnamed_will_do: bool = True) -> str:
        candidates = [name for name in free if named[name] == role]
        candidates += [name for name in free if unnamed_will_do and named[name] in ("", "id")]
        return free.pop(free.index(candidates[0])) if candidates else ""

    truth = take("truth") or (free or [*columns]).pop(0)
    prediction, classes = take("prediction"), classes_of(columns[truth])
    numeric = columns[truth].dtype.kind in "if"
    whole = not prediction or is_whole(columns[prediction])
    if numeric and len(classes) != 2 and not (classes and len(classes) <= FEW and whole):
        return Choices(
            kind="numbers",
            truth=truth,
            prediction=prediction or take("score"),
            score="",
            rival="",
            positive="",
        )
    positive, score = classes[0] if len(classes) == 2 else "", ""
    if positive:
        for name in free:  # prob_0 and prob_1, say
            if named[name] == "score" and name.casefold().endswith(positive.casefold()):
                score = name
        score = score or take("score", unnamed_will_do=False)
        if not whole:
            prediction, score = "", score or prediction
        score = score or next(
            (name for name in free if len(columns) == 3 and not is_whole(columns[name])), ""
        )
    return Choices(
        kind="classes", truth=truth, prediction=prediction, score=score, rival="", positive=positive
    )
