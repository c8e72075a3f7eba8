"""Guess what each column of a file of predictions is. The reader can change every guess."""

import re
from typing import TypedDict

import numpy as np
from numpy import ndarray as Array

from .._support.files import Columns

FEW = 20  # whole numbers with more values than this are amounts
NAMES = {  # the first that fits
    "score": r"score|prob|risk|logit|^p$|得分|分数|概率",
    "prediction": r"pred|hat$|output|guess|forecast|estimat|fitted|预测",
    "truth": r"tru(th|e)|actual|observ|^(real|gt$|gold|y$|y.?test)|真实|实际",
    "label": r"label|target|class$|标签",  # the truth, unless something is more plainly that
    "id": r"id$|(^|[\W_])(id|index|idx|row|no|fold|unnamed)([\W_]|$)|编号|序号",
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


def role_of(name: str) -> str:
    return next((role for role, words in NAMES.items() if re.search(words, name.casefold())), "")


def is_text(column: Array) -> bool:
    return column.dtype.kind in "OU"


def propose(table: Columns) -> Choices:
    columns = dict(table.items())
    named = {name: role_of(name) for name in columns}
    if "column 1" in columns and (
        len(columns) > 3 or np.array_equal(columns["column 1"][:3], range(3))
    ):
        named["column 1"] = "id"  # pandas' index
    free = [name for name in columns if named[name] != "id" or len(columns) <= 2]

    def take(*roles: str, like: str = "") -> str:
        fits = [
            each for each in free if not like or is_text(columns[each]) == is_text(columns[like])
        ]
        found = [name for role in roles for name in fits if named[name] == role]
        return free.pop(free.index(found[0])) if found else ""

    truth = take("truth", "label", "") or (free or [*columns]).pop(0)
    # A column with a bad cell is text, but is still the one that the reader should hear about.
    prediction = (
        take("prediction", like=truth) or take("prediction") or take("label", "", like=truth)
    )
    classes = classes_of(columns[truth])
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
        score = score or take("score")
        if not whole:
            prediction, score = "", score or prediction
        score = score or next(
            (name for name in free if len(columns) == 3 and not is_whole(columns[name])), ""
        )
    return Choices(
        kind="classes", truth=truth, prediction=prediction, score=score, rival="", positive=positive
    )
