"""Every input passes through here. Bad input raises a ValueError naming the cause and the fix."""

import struct
from collections.abc import Sequence, Sized
from contextlib import suppress
from datetime import date
from numbers import Number, Real
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

NUMBER = (Real, np.bool_)
BLOCK = 4096  # list items that fit in the processor's cache


def column(values: ArrayLike, name: str) -> Array:
    """One value per row, from a list, an array, a pandas object or a single column."""
    if isinstance(mask := getattr(values, "mask", None), Array) and mask.any():
        raise _missing(name, mask)
    array = _from_list(values) if isinstance(values, list | tuple) else np.asarray(values)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 0:
        raise ValueError(f"{name} is one {type(values).__name__}. Pass a list or an array.")
    if array.size == 0:
        raise ValueError(f"{name} is empty. Pass at least one row.")
    if array.ndim > 1:
        raise ValueError(
            f"{name} has shape {array.shape}, but needs one value per row. "
            "Pick one column, such as probabilities[:, 1]."
        )
    return _one_kind(array.astype(object, copy=False), name) if array.dtype.kind in "OT" else array


def _from_list(values: Sequence[Any]) -> Array:
    """Text is kept as objects: numpy would turn ["a", 1] into text, hiding the mixture."""
    first = values[0] if values else None
    if isinstance(first, str):
        return np.array(values, dtype=object)
    with suppress(TypeError, ValueError, OverflowError):  # quicker ways to read the usual lists
        if type(first) is int:  # labels from 0 to 255
            return np.array(bytearray(values), dtype=np.int64)
        if type(first) is float and type(sum(values)) is float:  # no item is of another kind
            blocks = (values[start : start + BLOCK] for start in range(0, len(values), BLOCK))
            return np.frombuffer(bytearray().join(struct.pack(f"{len(b)}d", *b) for b in blocks))
    array = np.array(values)
    return np.array(values, dtype=object) if array.dtype.kind in "SU" else array


def _one_kind(array: Array, name: str) -> Array:
    """Python objects, if they are all text, all dates or all numbers."""
    types = set(map(type, array))
    if all(issubclass(kind, str) for kind in types):
        return array
    if all(issubclass(kind, (*NUMBER, np.datetime64)) for kind in types):
        return np.array(array.tolist())
    if all(issubclass(kind, Number) and kind is not complex for kind in types):  # Decimal
        return array.astype(np.float64)
    absent = [not isinstance(v, str) and str(v) in ("None", "nan", "<NA>", "NaT") for v in array]
    if any(absent):
        raise _missing(name, np.array(absent))
    if all(issubclass(kind, date) for kind in types):
        return array
    found = " and ".join(sorted(kind.__name__ for kind in types))
    raise ValueError(f"{name} holds {found} values. Make them all text or all numbers.")


def _missing(name: str, absent: Array) -> ValueError:
    return ValueError(
        f"{name} has a missing value (None or NaN) at position {np.argmax(absent)}. "
        "Fill it in, or drop that row from every input."
    )


def _finite(array: Array, name: str) -> Array:
    if array.dtype.kind in "fM" and not np.isfinite(array).all():
        if np.isnan(array).any():
            raise _missing(name, np.isnan(array))
        raise ValueError(f"{name} holds infinity. Replace it with a finite number.")
    return array


def same_length(**columns: Sized) -> None:
    if len({len(values) for values in columns.values()}) > 1:
        found = ", ".join(f"{name} has {len(values)}" for name, values in columns.items())
        raise ValueError(f"The lengths differ: {found}. Pass one value per row in each.")


def numbers(values: ArrayLike, name: str) -> Array:
    """Finite float64 values."""
    array = column(values, name)
    if array.dtype.kind not in "biuf":
        raise ValueError(
            f"{name} must hold numbers, but starts with {array[:1].tolist()[0]!r}. "
            "Convert it, or check that it is the right column."
        )
    return _finite(array, name).astype(np.float64, copy=False)


def scores(values: ArrayLike, name: str) -> Array:
    """Finite numbers. A float32 stays one, so that `scores >= 0.7` means what it did."""
    array = column(values, name)
    return _finite(array, name) if array.dtype == np.float32 else numbers(array, name)


def number_pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Array, Array]:
    truth, predicted = numbers(y_true, "y_true"), numbers(y_pred, "y_pred")
    same_length(y_true=truth, y_pred=predicted)
    return truth, predicted


def features(X: ArrayLike) -> Array:
    """A float64 table with one row per case. A flat list is one feature."""
    table = np.asarray(X)
    if table.ndim != 2 or table.size == 0:
        return numbers(X, "X")[:, None]
    if table.dtype.kind in "biuf" and np.isfinite(table).all():
        return table.astype(np.float64, copy=False)
    return np.column_stack([numbers(feature, "X") for feature in table.T])


def moments(values: ArrayLike) -> Array:
    """Numbers or dates that sort into time order."""
    array = column(values, "times")
    if is_text(array):
        raise ValueError("times holds text, which may not sort by date. Pass numbers or dates.")
    return _finite(array, "times")


def names(values: ArrayLike, name: str) -> Array:
    """Anything that identifies a row's group."""
    return _finite(column(values, name), name)


def is_text(array: Array) -> bool:
    return isinstance(array[0], str | bytes)


def labels(values: ArrayLike, name: str) -> Array:
    """Class labels: text, whole numbers or booleans."""
    array = names(values, name)
    if array.dtype.kind != "f":
        return array
    fractional = array != np.rint(array)
    if fractional.any():
        raise ValueError(
            f"{name} holds {array[fractional][0]:g}, which is a score, not a class label. Apply a "
            "threshold first (scores >= 0.5), or use roc_auc or a regression metric."
        )
    return array.astype(np.int64) if np.abs(array).max() < 2**53 else array


def label_pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Array, Array]:
    truth, predicted = label_columns(y_true=y_true, y_pred=y_pred)
    return truth, predicted


def label_columns(**given: ArrayLike) -> list[Array]:
    columns = {name: labels(values, name) for name, values in given.items()}
    same_length(**columns)
    same_kind(**columns)
    return list(columns.values())


def same_kind(**columns: Array) -> None:
    kinds = {
        name: "bytes" if array.dtype.kind == "S" else "text" if is_text(array) else "numbers"
        for name, array in columns.items()
    }
    if len(set(kinds.values())) > 1:
        found = " but ".join(f"{name} holds {kind}" for name, kind in kinds.items())
        raise ValueError(f"{found}, so no label can match. Convert one of them.")


def whole_number(value: Any, name: str, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        hint = " To give a number of rows, use len()." if isinstance(value, Sized) else ""
        raise ValueError(f"{name} must be a whole number, not {type(value).__name__}.{hint}")
    if value < least:
        raise ValueError(f"{name} must be at least {least}, not {value}.")
    return int(value)
