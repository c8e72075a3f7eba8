"""Which classes a column holds, and which of them is the positive one."""

from typing import Any

import numpy as np
from numpy import ndarray as Array

from . import checks


def distinct(*columns: Array) -> list[Any]:
    """The labels that occur, sorted."""
    found: set[Any] = set()
    for values in columns:
        if values.dtype.kind in "biu":
            low, high = values.min(), values.max()
            if int(high) - int(low) <= 1:  # the usual 0 and 1 need no search
                found |= {low.item(), high.item()}
                continue
        found.update(values.tolist() if checks.is_text(values) else np.unique(values).tolist())
    return sorted(str(label) if isinstance(label, str) else label for label in found)


def encode(values: Array, classes: list[Any]) -> Array:
    """Each row's position in the sorted list `classes`."""
    if values.dtype.kind not in "biuf":
        position = {label: index for index, label in enumerate(classes)}
        return np.fromiter(map(position.__getitem__, values.tolist()), np.int64, len(values))
    if classes == list(range(len(classes))):
        return values.astype(np.int64, copy=False)
    return np.searchsorted(classes, values).astype(np.int64, copy=False)


def listed(classes: list[Any]) -> str:
    more = f" and {len(classes) - 10:,} more" if len(classes) > 10 else ""
    return ", ".join(map(repr, classes[:10])) + more


def positive_class(classes: list[Any], pos_label: Any) -> Any:
    """`pos_label`, or 1 (True) where the labels leave no doubt."""
    if pos_label is None:
        if set(classes) <= {0, 1} or set(classes) <= {-1, 1}:
            return True if isinstance(classes[0], bool) else 1
        raise ValueError(
            f"Which class is positive? The labels are {listed(classes)}. "
            f"Name one, for example pos_label={classes[-1]!r}."
        )
    # A small test set may hold only negatives, so a lone label need not be the positive one.
    lone = len(classes) == 1 and isinstance(classes[0], str) == isinstance(pos_label, str)
    if np.ndim(pos_label) or not (lone or pos_label in classes):
        raise ValueError(f"pos_label={pos_label!r} is not one of the labels: {listed(classes)}.")
    return pos_label.item() if isinstance(pos_label, np.generic) else pos_label
