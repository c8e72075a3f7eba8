"""Every input passes through here. Bad input raises a ValueError naming the cause and the fix."""

from collections import Counter
from collections.abc import Callable, Sized
from datetime import date, timedelta
from enum import Enum
from functools import cache
from numbers import Number, Real
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

NUMBER = (Real, np.bool_)
READ_AS_TEXT = {"UUID", "Interval", "PurePath"}  # Interval is what pandas' cut and qcut give


class BadValue(ValueError):
    """One that names a position, which would mislead if the rows had been cut out of others."""


def column(values: ArrayLike, name: str) -> Array:
    """One value per row, from a list, an array, a pandas object or a single column."""
    array = _as_array(values, name)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 0:
        raise ValueError(f"{name} is one {type(values).__name__}. Pass a list or an array.")
    if array.size == 0:
        raise ValueError(f"{name} is empty. Pass at least one row.")
    if array.ndim > 1:
        fix = "Pick one column" + ", such as probabilities[:, 1]" * (array.dtype.kind == "f")
        raise ValueError(f"{name} has shape {array.shape}, but needs one value per row. {fix}.")
    return _one_kind(array.astype(object, copy=False), name) if array.dtype.kind in "OT" else array


def _as_array(values: Any, name: str) -> Array:
    """A list's text is kept as objects: numpy would turn ["a", 1] into text, hiding the mixture."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise _missing(name, np.atleast_2d(np.ma.getmaskarray(values).T).any(axis=0))
    if not isinstance(values, list | tuple):
        return values.to_numpy() if hasattr(values, "iloc") else np.asarray(values)
    if (values and isinstance(values[0], str)) or (array := np.array(values)).dtype.kind in "SU":
        return np.array(values, dtype=object)
    return array


def _one_kind(array: Array, name: str) -> Array:
    """Python objects, if they are all text, all dates or all numbers."""
    types: set[Any] = set(map(type, array))
    if any(issubclass(kind, Enum) or _reads_as_text(kind) for kind in types):
        return _one_kind(np.array([plain(value) for value in array], dtype=object), name)
    if all(issubclass(kind, str) for kind in types):
        return array
    if all(issubclass(kind, (*NUMBER, np.datetime64)) for kind in types):
        return np.array(array.tolist())
    if all(issubclass(kind, Number) and kind is not complex for kind in types):  # Decimal
        return array.astype(np.float64)
    absent = [not isinstance(v, str) and str(v) in ("None", "nan", "<NA>", "NaT") for v in array]
    if any(absent):
        raise _missing(name, np.array(absent))
    if all(issubclass(kind, date | timedelta) for kind in types):
        return array
    if all(hasattr(kind, "start_time") for kind in types):  # pandas periods
        return np.array([period.start_time.to_datetime64() for period in array])
    found = " and ".join(sorted(kind.__name__ for kind in types))
    rarest = Counter(map(type, array)).most_common()[-1][0]
    odd = cell(array, [type(value) is rarest for value in array])
    raise BadValue(f"{name} holds {found} values: see {odd}. Make them all text or all numbers.")


@cache
def _reads_as_text(kind: type) -> bool:
    return any(each.__name__ in READ_AS_TEXT for each in kind.__mro__)


def plain(value: Any) -> Any:
    """An enum member's or a numpy scalar's value, or the text of an ID or a range."""
    if isinstance(value, Enum):
        return value.value
    if _reads_as_text(value.__class__):
        return str(value)
    return value.item() if isinstance(value, np.generic) else value


def cell(array: Array, wrong: ArrayLike) -> str:
    position = int(np.argmax(wrong))
    return f"{plain(array[position])!r} at position {position}"


def _missing(name: str, absent: ArrayLike) -> BadValue:
    return BadValue(
        f"{name} has a missing value (None or NaN) at position {np.argmax(absent)}. "
        "Fill it in, or drop that row from every input."
    )


def _finite(array: Array, name: str) -> Array:
    if array.dtype.kind in "fmM" and not np.isfinite(array).all():
        if np.isnan(array).any():
            raise _missing(name, np.isnan(array))
        at = np.argmax(np.isinf(array))
        raise BadValue(f"{name} holds infinity at position {at}. Replace it with a finite number.")
    return array


def same_length(**columns: Sized) -> None:
    if len(set(map(len, columns.values()))) > 1:
        found = ", ".join(f"{name} has {len(values)}" for name, values in columns.items())
        raise ValueError(f"The lengths differ: {found}. Pass one value per row in each.")


def _reads_as_number(text: Any) -> bool:
    try:
        float(text)
    except (TypeError, ValueError):
        return False
    return True


def first_non_number(array: Array) -> str:
    """One bad cell makes a file's whole column text. This names it."""
    if not is_text(array):
        return cell(array, [True])
    bad = [not _reads_as_number(value) for value in array.tolist()]
    return cell(array, bad) if any(bad) else f"numbers written as text, such as {plain(array[0])!r}"


def numbers(values: ArrayLike, name: str) -> Array:
    """Finite float64 values."""
    array = column(values, name)
    if array.dtype.kind not in "biuf":
        raise BadValue(
            f"{name} must hold numbers, but has {first_non_number(array)}. "
            "Mend or convert it, or check that it is the right column."
        )
    return _finite(array, name).astype(np.float64, copy=False)


def scores(values: ArrayLike, name: str) -> Array:
    """Finite numbers. Short floats stay short, so that `scores >= 0.7` means what it did."""
    array = column(values, name)
    return _finite(array, name) if array.dtype.kind == "f" else numbers(array, name)


def number_pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Array, Array]:
    truth, predicted = numbers(y_true, "y_true"), numbers(y_pred, "y_pred")
    same_length(y_true=truth, y_pred=predicted)
    return truth, predicted


def features(X: ArrayLike, name: str = "X") -> Array:
    """A float64 table with one row per case. A flat list is one feature."""
    table = _as_array(X, name)
    if table.ndim != 2 or table.size == 0:
        return numbers(X, name)[:, None]
    if table.dtype.kind in "biuf" and np.isfinite(table).all():
        return table.astype(np.float64, copy=False)
    columns = [numbers(values, f"Column {at} of {name}") for at, values in enumerate(table.T)]
    return np.column_stack(columns)


def stated_order(values: Any) -> list[Any] | None:
    """The categories of an ordered pandas Categorical."""
    dtype = getattr(values, "dtype", None)
    return [*map(plain, dtype.categories)] if getattr(dtype, "ordered", False) else None  # type: ignore[union-attr]


def moments(values: ArrayLike, name: str = "times") -> Array:
    """Numbers, dates or periods that sort into time order."""
    array = names(values, name)
    if is_text(array) and not stated_order(values):
        raise ValueError(f"{name} holds text, which may not sort by date. Pass numbers or dates.")
    return array


def names(values: ArrayLike, name: str) -> Array:
    """Anything that identifies a row's class or group."""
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
        raise BadValue(
            f"{name} holds {cell(array, fractional)}, which is a score, not a class label. Apply "
            "a threshold first (scores >= 0.5), or use roc_auc or a regression metric."
        )
    return array.astype(np.int64) if float(np.abs(array).max()) < 2**53 else array


def _kind_of_label(array: Array) -> str:
    if is_text(array):
        return "bytes" if array.dtype.kind == "S" else "text"
    return "numbers" if array.dtype.kind in "biufc" else "dates"


def label_columns(**given: ArrayLike) -> list[Array]:
    """Columns of labels that can be compared row by row."""
    columns = {name: labels(values, name) for name, values in given.items()}
    same_length(**columns)
    kinds = {name: _kind_of_label(array) for name, array in columns.items()}
    if len(set(kinds.values())) > 1:
        found = " but ".join(f"{name} holds {kind}" for name, kind in kinds.items())
        text = next(name for name, kind in kinds.items() if kind != "numbers")
        raise ValueError(
            f"{found}, so no label can match: {text} has {first_non_number(columns[text])}. "
            "Mend or convert it."
        )
    return list(columns.values())


def whole_number(value: Any, name: str, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        hint = " To give a number of rows, use len()." if isinstance(value, Sized) else ""
        raise ValueError(f"{name} must be a whole number, not {type(value).__name__}.{hint}")
    if value < least:
        raise ValueError(f"{name} must be at least {least}, not {value}.")
    return int(value)


def one_of(value: Any, name: str, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise ValueError(f"{name} must be one of {choices}, not {value!r}.")
    return value


def reader_of(X: ArrayLike) -> Callable[[ArrayLike], Array]:
    """Reads new rows as these training rows were read: by column names, if both have them."""
    names, width = list(getattr(X, "columns", [])), features(X).shape[1]

    def read(X_new: Any) -> Array:
        given = list(getattr(X_new, "columns", names))
        if names and given != names:
            if Counter(given) != Counter(names):
                raise ValueError(f"X has the columns {given}; the model was fit on {names}.")
            X_new = X_new[names]
        rows = features(X_new)
        if rows.shape[1] != width:
            raise ValueError(f"X has {rows.shape[1]} columns; the model was fit on {width}.")
        return rows

    return read
