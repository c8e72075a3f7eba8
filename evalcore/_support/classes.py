"""Which classes a column holds, and which of them is the positive one."""

from collections.abc import Iterable
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from . import inputs


def distinct(*columns: Array) -> list[Any]:
    """The labels that occur, sorted. The columns are of one length."""
    first, *others = columns
    if all(each.dtype == bool for each in columns):
        return sorted({bool(end) for each in columns for end in (each.all(), each.any())})
    if not inputs.is_text(first):  # asking for counts makes numpy sort, which is quicker here
        return sorted({x for c in columns for x in np.unique(c, return_counts=True)[0].tolist()})
    texts = np.concatenate([first, *(each[each != first] for each in others)])
    found = set(map(inputs.plain, set(texts) if texts.dtype == object else np.unique(texts)))
    one_spelling(found)
    return sorted(found)


def one_spelling(labels: Iterable[Any]) -> None:
    """Refuse labels that differ only in case, surrounding space or Unicode form."""
    seen: dict[str, str] = {}
    for label in sorted(each for each in labels if isinstance(each, str)):
        bare = normalize("NFKC", label).replace("\ufeff", "").replace("\u200b", "").strip()
        other = seen.setdefault(bare.casefold() if len(bare) > 1 else bare, label)  # a is not A
        if other != label:
            show = ascii if normalize("NFC", other) == normalize("NFC", label) else repr
            raise ValueError(
                f"{show(other)} and {show(label)} look like two spellings of one name. "
                "Spell them alike or, if they do differ, rename one."
            )


def in_order(classes: list[Any], *given: Any) -> list[Any]:
    """The classes in the order that a column states, if one does."""
    order = next(filter(None, map(inputs.stated_order, given)), [])
    place = {label: index for index, label in enumerate(order)}
    return sorted(classes, key=lambda label: place.get(label, len(place)))


def encode(values: Array, classes: list[Any]) -> Array:
    """Each row's position in the list `classes`."""
    if values.dtype.kind in "bi" and classes == list(range(len(classes))):
        return values.astype(np.int64, copy=False)
    if values.dtype == object:
        position = {label: index for index, label in enumerate(classes)}
        return np.fromiter(map(position.__getitem__, values), np.int64, len(values))
    known = np.array(classes, values.dtype if values.dtype.kind in "mM" else None)
    order = np.argsort(known).astype(np.int64)
    return order[np.searchsorted(known[order], values)]


def numbered(values: Array) -> tuple[list[Any], Array]:
    """The labels that occur, and each row's position among them.

    >>> numbered(np.array(["spam", "ok", "spam"]))
    (['ok', 'spam'], array([1, 0, 1]))
    """
    classes = distinct(values)
    return classes, encode(values, classes)


def numbered_pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[list[Any], Array, Array]:
    """The classes of both columns, and each row's true and predicted position among them."""
    truth, predicted = inputs.label_columns(y_true=y_true, y_pred=y_pred)
    classes = in_order(distinct(truth, predicted), y_true, y_pred)
    return classes, encode(truth, classes), encode(predicted, classes)


def time_steps(times: ArrayLike) -> tuple[Array, Array]:
    """A copy of the times that `<=` puts in order, and the distinct ones, earliest first."""
    when = inputs.moments(times).copy()
    if order := inputs.stated_order(times):
        when = encode(when, order)
    ordered = np.sort(when)
    return when, ordered[np.append(True, ordered[1:] != ordered[:-1])]


def listed(classes: list[Any]) -> str:
    more = f" and {len(classes) - 10:,} more" if len(classes) > 10 else ""
    return ", ".join(map(repr, classes[:10])) + more


def label_pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Array, Array]:
    """The truth and the predictions, ready for `==`."""
    truth, predicted = inputs.label_columns(y_true=y_true, y_pred=y_pred)
    if inputs.is_text(truth) and len(wrong := np.flatnonzero(truth != predicted)):
        distinct(np.append(truth[wrong], predicted[wrong]))  # is one of them only a spelling?
    return truth, predicted


def positive_class(classes: list[Any], pos_label: Any) -> Any:
    """`pos_label`, or 1 (True) where the labels leave no doubt."""
    if pos_label is None:
        if set(classes) <= {0, 1} or set(classes) <= {-1, 1}:
            return True if isinstance(classes[0], bool) else 1
        raise ValueError(
            f"Which class is positive? The labels are {listed(classes)}. "
            f"Name one, for example pos_label={classes[-1]!r}."
        )
    positive = inputs.plain(pos_label)
    one_spelling([*classes, positive])
    # A small test set may hold only negatives, so a lone label need not be the positive one.
    lone = len(classes) == 1 and isinstance(classes[0], str) == isinstance(positive, str)
    if np.ndim(positive) or not (lone or positive in classes):
        raise ValueError(f"pos_label={positive!r} is not one of the labels: {listed(classes)}.")
    return positive


def positives(pos_label: Any, **given: ArrayLike) -> list[Array]:
    """For each column of labels, whether each row is of the positive class."""
    columns = inputs.label_columns(**given)
    positive = positive_class(distinct(*columns), pos_label)
    return [values == positive for values in columns]


def looks_like_labels(answers: Array, truth: Array) -> bool:
    """Whether answers that should be scores are classes. Scores of 0.0 and 1.0 are still scores."""
    return answers.dtype.kind != "f" and set(distinct(answers)) <= {0, 1, *distinct(truth)}


def stated_labels(labels: ArrayLike, found: list[Any]) -> list[Any]:
    order = inputs.labels(labels, "labels").tolist()
    if left_out := sorted(set(found) - set(order)):
        raise ValueError(f"labels leaves out {listed(left_out)}. List every class that occurs.")
    if len(set(order)) < len(order):
        raise ValueError("labels names a class twice. List each class once.")
    return order
