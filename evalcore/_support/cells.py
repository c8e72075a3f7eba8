"""Turn a column of a file's cells into numbers, booleans or text."""

import re
from collections.abc import Iterable
from contextlib import suppress
from unicodedata import normalize

import numpy as np
from numpy import ndarray as Array

MISSING = re.compile(r"|n/?a|nan|null|none|[-?.–—]+|[-+]?inf(inity)?|#[a-z/0-9_]+[!?]?", re.I)
DRESSING = re.compile(r"^'|[\s'’]+(?=\d{3}\b)|\s*[$€£¥]\s*|\s+(?=%)")
# A number as written with each decimal mark, the other mark perhaps setting off thousands
WRITTEN = {
    mark: re.compile(
        rf"[-+]?([1-9]\d{{0,2}}(\{other}\d{{3}})+|\d+|(?=\{mark}\d))(\{mark}\d*)?(e[-+]?\d+)?%?",
        re.I,
    )
    for mark, other in (".,", ",.")
}
FEW_LABELS = 20


class BadCell(Exception):
    def __init__(self, cells: list[str], row: int, complaint: str) -> None:
        super().__init__(
            f"{cells[row]!r} {complaint}"
            if cells[row]
            else "the cell is empty. Fill it in, or delete the row."
        )
        self.column, self.row = np.array(cells, dtype=object), row


def _bare(cell: str) -> str:
    return DRESSING.sub("", normalize("NFKC", cell).replace("−", "-").strip())


def _marks(cell: str) -> list[str]:
    """The decimal marks with which this cell is a number."""
    return [mark for mark, pattern in WRITTEN.items() if pattern.fullmatch(_bare(cell))]


def is_number(cell: str) -> bool:
    return bool(_marks(cell))


def is_missing(cell: str) -> bool:
    return bool(MISSING.fullmatch(cell))


def decimal_mark(cells: Iterable[str], separator: str = "") -> str | None:
    """What these cells show it to be. Failing that, semicolons between cells leave it open."""
    shown = {marks[0] for marks in map(_marks, cells) if len(marks) == 1}
    return shown.pop() if len(shown) == 1 else {",": ".", ";": "?"}.get(separator)


def _value(cell: str, mark: str) -> float:
    bare = _bare(cell)
    if not WRITTEN[mark].fullmatch(bare):
        return np.nan
    number = float(bare.rstrip("%").replace("," if mark == "." else ".", "").replace(",", "."))
    return float(f"{number / 100:.15g}") if bare.endswith("%") else number


def column_of(cells: list[str], mark: str | None) -> Array:
    """`mark` is the file's decimal mark: "?" if either may be, None if a point probably is."""
    joined = "".join(cells)
    if "_" not in joined and not (mark in (",", "?") and "." in joined):  # Python reads these
        for kind in (int, float):
            with suppress(ValueError, OverflowError):
                plain = (cell.replace(",", ".") for cell in cells) if mark == "," else cells
                if np.isfinite(values := np.array([*map(kind, plain)])).all():
                    return values
    distinct = list(dict.fromkeys(cells))
    if {cell.casefold() for cell in distinct} <= {"true", "false"}:
        return np.array([cell.casefold() == "true" for cell in cells])
    sample = distinct[:200]
    numbers = [cell for cell in sample if is_number(cell)]
    words = [cell for cell in sample if not is_number(cell) and not is_missing(cell)]
    # A few whole numbers among words are class names, as in 1, 2, 3 and "other".
    amounts = len(numbers) > FEW_LABELS or not all(cell.isdigit() for cell in numbers)
    if numbers and (not words or (amounts and len(numbers) > len(words))):
        return _numbers(cells, distinct, decimal_mark(numbers) or mark)
    for cell in distinct:
        if not cell or (cell.endswith(("!", "?", "/A")) and cell.startswith("#")):
            raise BadCell(
                cells, cells.index(cell), "is a spreadsheet error. Mend it, or delete the row."
            )
    return np.array(cells, dtype=str if max(map(len, distinct)) <= 24 else object)


def _numbers(cells: list[str], distinct: list[str], mark: str | None) -> Array:
    doubtful = {None: ",", "?": ",."}.get(mark, "")
    if unclear := [c for c in distinct if set(c) & set(doubtful) and len(_marks(c)) == 2]:
        complaint = "may have a decimal mark or a thousands mark. Save it with no thousands marks."
        raise BadCell(cells, cells.index(unclear[0]), complaint)
    value = {cell: _value(cell, "," if mark == "," else ".") for cell in distinct}
    values = np.array([value[cell] for cell in cells])
    if not np.isfinite(values).all():
        complaint = "is not a number like the rest. Mend it, or delete the row."
        raise BadCell(cells, int(np.argmin(np.isfinite(values))), complaint)
    return values
