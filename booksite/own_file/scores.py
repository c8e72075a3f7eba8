"""Which score goes with which prediction, and which class does it belong to?"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from evalcore.text.words import _

from . import names
from .asking import Interview, Refusal, as_options, quoted, some
from .columns import Column, File, key
from .evidence import (
    both,
    is_cut_from,
    is_graded,
    looks_like_confidence,
    ranks_alike,
    rises,
    usual_positive,
)
from .labels import classes_of, renaming, spellings
from .names import Role, role, stem
from .tables import ClassTable, matrix, mentions

PREDICTED, UNUSED = " predicted", " unused"


@dataclass
class Model:
    """The columns that one model made. A score is for the class `owner`, or the predicted one."""

    name: str
    prediction: str = ""
    score: str = ""
    owner: Any = None
    table: ClassTable | None = None
    renamed: dict[Any, Any] = field(default_factory=dict)  # from its labels to the truth's

    @property
    def columns(self) -> list[str]:
        return [
            *filter(None, [self.prediction, self.score]),
            *(self.table.columns if self.table else ()),
        ]

    @property
    def is_confidence(self) -> bool:
        return self.owner == PREDICTED


def models_of(
    file: File, truth: Column, outputs: list[str], tables: list[ClassTable], ask: Interview
) -> list[Model]:
    columns = file.load(outputs)
    scores = [c for c in columns if is_graded(truth, c)]
    models = [Model(c.name, c.name) for c in columns if c not in scores]
    for model in models:
        model.renamed = renaming(truth, file[model.prediction], ask)
    for table in tables:
        if settled := _with_classes(file, truth, table, models, ask):
            _join(file, truth, models, Model(table.name, table=settled))
    if truth.n_classes > 2 or any(each.table and len(each.table.columns) > 2 for each in models):
        _add_confidence(file, truth, models, scores)
    else:
        _add_scores(file, truth, models, scores, ask)
    if not models:
        raise Refusal(
            _(
                "{truth} has {n:,} classes, and the columns chosen do not say which the model "
                "predicted. Choose a column of predicted classes, or name a column of "
                "probabilities after each class.",
                truth=quoted(truth.name),
                n=truth.n_classes,
            )
        )
    return sorted(models, key=lambda model: model.name)


def _predicted(file: File, truth: Column, model: Model) -> np.ndarray:
    """Each row's predicted class, by its place among the classes; or −1."""
    column, place = file[model.prediction], {x: at for at, x in enumerate(classes_of(truth))}
    return np.array([*(place.get(model.renamed[x], -1) for x in column.labels), -1])[column.codes]


def _actual(truth: Column) -> np.ndarray:
    return _predicted(truth.file, truth, Model("", truth.name, renamed=spellings(truth)))


def _with_classes(
    file: File, truth: Column, table: ClassTable, models: list[Model], ask: Interview
) -> ClassTable | None:
    """Where the names do not give the classes, each column is the class that it rises with."""
    classes = classes_of(truth)
    if table.classes:
        by_key = {key(label): label for label in classes}
        return replace(table, classes=tuple(by_key.get(key(x), x) for x in table.classes))
    values, whole = matrix(file, table)
    guides = [_predicted(file, truth, model) for model in models if model.prediction]
    known = next(filter(None, (_order(values[whole], x[whole], classes) for x in guides)), None)
    fitting = _order(values[whole], _actual(truth)[whole], classes)
    # Numbered columns are in sorted order as a rule. To assume another could flatter the model.
    is_numbered = all(re.search(r"\d\D*$", name) for name in table.columns)
    known = known or (fitting if fitting == classes or not is_numbered else None)
    if not known and len(classes) == 2 and not truth.is_numeric:
        first, second = (_named_class(name, truth) for name in table.columns)
        if first is not None or second is not None:
            known = sorted(classes, key=lambda x: x == second if first is None else x != first)
    orders = [classes, classes[::-1] if len(classes) == 2 else known or fitting or classes]
    options = {
        str(order): some(
            [
                _("{column} for {label}", column=quoted(column), label=quoted(label))
                for column, label in zip(table.columns, order, strict=True)
            ]
        )
        for order in orders
    } | {UNUSED: _("Neither: leave these columns out")}
    text = _("Which class is each column of {table} for?", table=quoted(table.name))
    answer = ask.one(
        f"order {truth.name} {table.name}", text, options, str(known) if known else None
    )
    return next((replace(table, classes=tuple(x)) for x in orders if str(x) == answer), None)


def _order(values: np.ndarray, guide: np.ndarray, classes: list[Any]) -> list[Any] | None:
    """The class that each column clearly rises with, if each has one of its own."""
    values, guide = values[guide >= 0], guide[guide >= 0]
    means = [values[guide == at].sum(0) / max(np.sum(guide == at), 1) for at in range(len(classes))]
    order = np.argmax(means, axis=0).tolist()
    tests = (rises(guide == at, values[:, column]) for column, at in enumerate(order))
    is_clear = len(set(order)) == len(classes) and all(auc > 0.5 and clear for auc, clear in tests)
    return [classes[at] for at in order] if is_clear else None


def _join(file: File, truth: Column, models: list[Model], new: Model) -> None:
    """A table belongs to the prediction that has its name, or that is its likeliest class."""
    assert new.table and new.table.classes
    values, whole = matrix(file, new.table)
    place = {label: at for at, label in enumerate(classes_of(truth))}
    likeliest = np.array([place.get(x, -1) for x in new.table.classes])[values.argmax(axis=1)]

    def is_likeliest(model: Model) -> bool:
        rows = whole & ~file[model.prediction].gaps
        return bool(
            rows.any() and np.mean((_predicted(file, truth, model) == likeliest)[rows]) > 0.99
        )

    def is_again(model: Model) -> bool:
        return bool(model.table and stem(model.table.name) == stem(new.name))

    if twin := next(filter(is_again, models), None):  # logits beside their probabilities
        twin.table = new.table if new.table.total else twin.table
        twin.name = twin.prediction or (twin.table or new).name
    elif owner := _partner(models, new.name, is_likeliest):
        owner.table = new.table
    else:
        models.append(new)


def _partner(models: list[Model], name: str, explains: Callable[[Model], bool]) -> Model | None:
    """The prediction that a score goes with."""
    free = [each for each in models if each.prediction and not (each.score or each.table)]
    same = [each for each in free if stem(each.name) == stem(name)]
    loose = [
        each for each in free if not (names.names_a_model(each.name) and names.names_a_model(name))
    ]
    loose = [each for each in loose if not (stem(each.name) and stem(name)) or len(models) == 1]
    lone = loose * (len(models) == 1 and not names.names_a_model(name))
    return next(iter(same * bool(stem(name)) or [*filter(explains, loose)] or same or lone), None)


def _add_confidence(file: File, truth: Column, models: list[Model], chosen: list[Column]) -> None:
    """With many classes, one score can only say how sure the model was."""
    likely = [
        each.name
        for each in file.sample
        if role(each.name) in (Role.PROBABILITY, Role.SCORE) and each.top == 1 and not each.is_whole
        if not names.is_aside(each.name, "max")
        and not names.says(each.name, names.ROLES[Role.TRUTH])
        if not any(each.name in model.columns for model in models)
    ]
    for name in [each.name for each in chosen] or likely:
        model = next((m for m in models if stem(m.name) == stem(name) - {"max", "top", "1"}), None)
        if model and not (model.score or model.table) and file[name].top:
            column = file[name]
            is_likeliest = column.known.min() / column.top > 1 / truth.n_classes - 0.01
            has_gaps = column.fault or (column.gaps & ~file[model.prediction].gaps).any()
            if is_likeliest and not has_gaps:
                model.score, model.owner = name, PREDICTED


def _add_scores(
    file: File, truth: Column, models: list[Model], scores: list[Column], ask: Interview
) -> None:
    def cuts(score: Column) -> bool:
        return any(m.prediction and is_cut_from(file[m.prediction], score) for m in models)

    # Of several forms of one score, the probability for a class says most.
    for score in sorted(scores, key=lambda c: (not cuts(c), c.top != 1, looks_like_confidence(c))):
        own = stem(score.name)
        scored = [each for each in models if each.score or each.table]
        twins = [m for m in scored if own <= stem(m.name) | stem(m.score or m.name)]
        if any(
            model.prediction
            or looks_like_confidence(score)
            or ranks_alike(file[model.columns[0]], score)
            for model in twins
        ):
            continue
        model = _partner(models, score.name, lambda m: is_cut_from(file[m.prediction], score))  # noqa: B023
        owner = _owner(file, truth, score, model, ask)
        if owner == UNUSED:
            continue
        if model is None:
            models.append(model := Model(score.name))
        model.score, model.owner = score.name, owner


def _named_class(name: str, truth: Column) -> Any:
    classes = classes_of(truth)
    if truth.is_numeric and not names.words(name).endswith(
        ("prob 0", "class 0", "prob 1", "class 1")
    ):
        return None  # the number in `pred_1` may be the model's
    found = [label for label in classes if mentions(name, label)]
    return found[0] if len(found) == 1 else None


def _owner(file: File, truth: Column, score: Column, model: Model | None, ask: Interview) -> Any:
    classes, actual = classes_of(truth), _actual(truth)
    rows = both(truth, score)
    auc, is_clear = rises(actual[rows] == 1, score.values[rows])
    by_values = classes[int(auc > 0.5)] if is_clear else None
    by_name = _named_class(score.name, truth)
    expected = usual_positive(classes) if by_name is None else by_name
    known = by_values if expected is None else expected if by_values in (None, expected) else None
    options = as_options(classes)
    if score.top and (model or looks_like_confidence(score)):
        options |= {PREDICTED: _("Whichever class the model predicted")}
    options |= {UNUSED: _("Neither: leave this column out")}
    if model:
        predicted = _predicted(file, truth, model)
        rows &= predicted >= 0
        called, values = predicted[rows] == 1, score.values[rows]
        with_prediction = rises(called, values)[0]
        if called.all() or not called.any():
            known = classes[int(called.any())] if looks_like_confidence(score) else known
        elif looks_like_confidence(score):
            known = PREDICTED if by_name is None and 0 < with_prediction < 1 else None
        elif abs(with_prediction - 0.5) > 0.48:
            known = classes[int(with_prediction > 0.5)]
            known = known if by_name in (None, known) else None
        else:  # the probability of the true class gives the answer away
            leaks = score.top == 1 and ((values >= 0.5) == (actual == predicted)[rows]).all()
            known = UNUSED if leaks else None
    elif (
        looks_like_confidence(score)
        and by_name is None
        and (by_values is None or "conf" in names.words(score.name))
    ):
        known = None
    text = _("Which class is {score} the score for?", score=quoted(score.name))
    answer = ask.one(
        f"owner {truth.name} {score.name}", text, options, None if known is None else str(known)
    )
    if answer == PREDICTED and not model:
        raise Refusal(
            _(
                "{score} says nothing without the predicted class. Tick that column too.",
                score=quoted(score.name),
            )
        )
    return next((label for label in classes if str(label) == answer), answer)
