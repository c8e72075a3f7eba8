"""Turn a column of a file's cells into numbers, booleans or text."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from unicodedata import normalize

import numpy as np
from numpy import ndarray as Array

from ..text.words import _
from ..text.writing import shortened

# What a spreadsheet writes for a failed formula, in the languages that name it differently
ERROR = r"#(n/[ad]|nv|nb|\w[\w/]*[!?]|[¡¿]\S+)"
MISSING = re.compile(rf"|n/?a|<na>|nan|null|none|[-?.–—]+|[-+]?inf(inity)?|{ERROR}", re.I)
NO_LABEL = re.compile(rf"|NA|<NA>|(?i:n/a|nan|null|{ERROR})")  # "None" and "Na" may well be classes
CURRENCY_AND_SPACING = re.compile(r"^'|[\s'’]+(?=\d{3}\b)|\s*[$€£¥]\s*|\s+(?=%)")
WRAPPED = re.compile(r"(?:tensor\(|np\.\w+\()?\[*\s*([^][(),]+?)\s*\]*(?:(?:, device=[^)]*)?\))?")
AROUND_NUMBERS = re.compile(r"[a-z][\w.]*\(|[a-z_]+=\S+|[][(),]")
PLAIN_NUMBER = re.compile(r"[-+]?[\d.]+(e[-+]?\d+)?")
# A number as written with each decimal mark, the other mark perhaps setting off thousands
NUMBER_WITH = {
    mark: re.compile(
        rf"[-+]?([1-9]\d{{0,2}}(\{other}\d{{3}})+|\d+|(?=\{mark}\d))(\{mark}\d*)?(e[-+]?\d+)?%?",
        re.I,
    )
    for mark, other in (".,", ",.")
}
FEW_LABELS, LONGEST_NUMBER = 20, 80


class BadCell(Exception):
    """`column` holds what could be read, and masks the rest."""

    def __init__(self, column: Array, row: int, complaint: str) -> None:
        super().__init__(complaint)
        self.column, self.row = column, row


class UnclearDecimal(BadCell):
    """Its decimal mark may be either."""


def _bare(cell: str) -> str:
    """`[0.5]` and `tensor(1)`, as Python prints them, are numbers too."""
    if cell.startswith(("[", "tensor(", "np.")) and (found := WRAPPED.fullmatch(cell)):
        cell = found[1]
    return CURRENCY_AND_SPACING.sub("", normalize("NFKC", cell).replace("−", "-").strip())


def _decimal_marks(cell: str) -> list[str]:
    """The decimal marks with which this cell is a number."""
    bare = _bare(cell) if len(cell) < LONGEST_NUMBER else ""
    return [mark for mark, pattern in NUMBER_WITH.items() if pattern.fullmatch(bare)]


def is_number(cell: str) -> bool:
    return cell.isdecimal() or bool(_decimal_marks(cell))


def is_missing(cell: str) -> bool:
    return bool(MISSING.fullmatch(cell))


def vector(cell: str) -> list[str]:
    """The numbers of a list, an array or a tensor as Python prints it. Any other cell has none.

    >>> vector("[np.float64(0.1), np.float64(0.9)]"), vector("tensor([1., 2e-3])"), vector("[a, b]")
    (['0.1', '0.9'], ['1.', '2e-3'], [])
    """
    if not cell.startswith(("[", "tensor([", "array([")):
        return []
    parts = AROUND_NUMBERS.sub(" ", cell).split()
    return parts if len(parts) > 1 and all(map(PLAIN_NUMBER.fullmatch, parts)) else []


def decimal_mark(cells: Iterable[str]) -> str | None:
    """What these cells show it to be."""
    marked = (cell for cell in cells if "." in cell or "," in cell)
    shown = {marks[0] for marks in map(_decimal_marks, marked) if len(marks) == 1}
    return shown.pop() if len(shown) == 1 else None


def _value(cell: str, mark: str) -> float:
    if mark in cell and (mark == "." or "." not in cell) and "_" not in cell:
        with suppress(ValueError):
            return float(cell.replace(mark, "."))
    if mark not in _decimal_marks(cell):
        return np.nan
    bare = _bare(cell)
    number = float(bare.rstrip("%").replace("," if mark == "." else ".", "").replace(",", "."))
    return float(f"{number / 100:.15g}") if bare.endswith("%") else number


def column_of(
    cells: list[str], mark: str | None, stated: bool, missing: Collection[str] | None
) -> Array:
    """`mark` is the file's decimal mark, or None. Unless it was `stated`, a column may differ.

    With `missing`, cells that hold nothing or one of those marks are masked, and not refused.
    """
    joined, absent = "".join(cells), {"", *(missing or ())}
    if "_" not in joined and (mark == "." or "." not in joined) and absent.isdisjoint(cells):
        for kind, dtype in [(int, np.int64), (float, np.float64)]:  # Python reads these
            with suppress(ValueError, OverflowError):
                plain = (cell.replace(",", ".") for cell in cells) if mark == "," else cells
                if np.isfinite(values := np.array([*map(kind, plain)], dtype)).all():
                    return values
    distinct = list(dict.fromkeys(cells))
    sample = [cell for cell in distinct[:200] if cell not in absent and not is_missing(cell)]
    numbers = [cell for cell in sample if is_number(cell)]
    # A few whole numbers among words are class names, as in 1, 2, 3 and "other".
    amounts = len(numbers) > FEW_LABELS or not all(cell.isdigit() for cell in numbers)

    def where(test: Callable[[str], object]) -> Array:
        found = set(filter(test, distinct))
        return np.array([cell in found for cell in cells]) if found else np.zeros(len(cells), bool)

    words = (cell for cell in distinct if cell not in absent and not NO_LABEL.fullmatch(cell))
    if sample and all(cell.casefold() in ("true", "false") for cell in words):
        values = where(lambda cell: cell.casefold() == "true")
        gaps = where(lambda cell: cell.casefold() not in ("true", "false"))
    elif numbers and (numbers == sample or (amounts and 2 * len(numbers) > len(sample))):
        own = mark if stated else decimal_mark(numbers if mark else distinct) or mark
        gaps = where(lambda cell: cell in absent or is_missing(cell))
        values = _numbers(cells, distinct, own, gaps)
    else:
        values = np.array(cells, dtype=str if max(map(len, distinct)) <= 24 else object)
        gaps = where(NO_LABEL.fullmatch if missing is None else absent.__contains__)
    if not gaps.any():
        return values
    column, row = np.ma.array(values, mask=gaps), int(gaps.argmax())
    if missing is None:
        complaint = f"{cells[row]!r} marks a missing value" if cells[row] else "the cell is empty"
        fix = "Fill it in, delete the row, or list what counts as missing in missing=[...]."
        raise BadCell(column, row, f"{complaint}. {fix}")
    return column


def _numbers(cells: list[str], distinct: list[str], mark: str | None, gaps: Array) -> Array:
    value = {cell: _value(cell, mark or ".") for cell in distinct}
    values = np.where(gaps, 0, [value[cell] for cell in cells])
    if (bad := ~np.isfinite(values)).any():
        row = int(bad.argmax())
        complaint = _(
            "{cell!r} is not a number like the rest. Mend it, or delete the row.",
            cell=shortened(cells[row], 40),
        )
        raise BadCell(np.ma.array(values, mask=gaps | bad), row, complaint)
    for cell in distinct * (not mark):
        if ("." in cell or "," in cell) and len(_decimal_marks(cell)) == 2:
            complaint = (
                f"{cell!r} may have a decimal mark or a thousands mark. "
                'Name the decimal mark, with decimal="." or decimal=",".'
            )
            raise UnclearDecimal(np.ma.array(values, mask=gaps), cells.index(cell), complaint)
    whole = all(cell.lstrip("-").isdecimal() for cell in distinct if not is_missing(cell))
    return values.astype(np.int64) if whole and abs(values).max() < 2**53 else values
