"""Find the row that names a file's columns, if one does."""

from collections import Counter

from ..text.words import _
from .columns import is_missing, is_number

Rows = list[list[str]]


class UnclearHeader(ValueError):
    """The first row may be names or data."""


def header_of(top: Rows, stated: bool | None, separator: str) -> tuple[list[str], int]:
    """The columns' names, and the first row of data. Whatever is above the names is a title."""
    width = Counter(map(len, reversed(top))).most_common(1)[0][0]
    filled = [sum(map(bool, row)) for row in top]
    usual = Counter(reversed(filled)).most_common(1)[0][0]
    # pandas leaves the name of its index empty, and some programs leave it out.
    at = next(at for at, n in enumerate(filled) if n >= min(usual, max(usual - 1, 2)))
    while at + 2 < len(top) and _is_title(top[at:], width):
        at += 1
    is_short = len(top[at]) == width - 1 and not any(map(is_number, top[at]))
    if is_short and separator in " \t" and _are_row_names(top[at + 1 :]):
        return ["", *top[at]], at + 1
    if stated is None and (stated := _is_header(top[at:], width)) is None:
        raise UnclearHeader(
            f"The first row, {', '.join(top[at][:8])}, may be names or data. "
            "Say which, with header=True or header=False."
        )
    if not stated:
        return [""] * width, at
    names = top[at]
    if len(names) < width and filled[at] == usual - 1:
        raise ValueError(
            _(
                "The header has {names} names, but the rows have {cells} cells. Name every "
                "column, and put quotes round numbers with a decimal comma.",
                names=len(names),
                cells=width,
            )
        )
    return names + [""] * (width - len(names)), at + 1


def _are_row_names(rows: Rows) -> bool:
    """As R writes them, with no name above."""
    return len({row[0] for row in rows if row[0].isdecimal()}) == len(rows)


def _is_title(rows: Rows, width: int) -> bool:
    """A title with separators in it stands over a row that names a column of numbers."""
    if rows[0][0].startswith("# ") and rows[1][0].startswith("#"):
        return True
    second = rows[1]
    if len(second) != width or any(is_number(c) or (c and is_missing(c)) for c in second):
        return False
    clues = _clues(rows[1:], width)
    is_odd = rows[0][0].startswith("# ") or (len(rows[0]) < width and clues["like a name"] > 1)
    return not clues["value"] and (clues["name"] > 0 or is_odd)


def _is_header(rows: Rows, width: int) -> bool | None:
    """None if it could be either."""
    first, clues = rows[0], _clues(rows, width)
    if first == ["", *map(str, range(width - 1))]:  # as pandas numbers columns with no name
        return True
    if first == [*map(str, range(width))]:
        return True if clues["like a name"] else None
    if clues["name"]:
        return clues["name"] >= clues["value"] or None
    if 0 < 2 * clues["value"] <= clues["like a name"]:
        return True
    if clues["value"]:
        return False if clues["value"] > clues["like a name"] else None
    if clues["like a value"]:
        return None if clues["like a name"] else False
    return True


def _clues(rows: Rows, width: int) -> Counter[str]:
    """What each cell of the first row looks like, beside the cells under it."""
    first = rows[0]
    again = all(map(is_number, first))  # any other row that comes again is a second header
    below = [
        row for row in rows[1:] if len(row) == width and (again or sorted(row) != sorted(first))
    ]
    seen = {cell for row in below for cell in row}
    columns = zip(first, zip(*below, strict=True), strict=False)
    return Counter(_clue(cell, column, seen) for cell, column in columns if not is_missing(cell))


def _clue(cell: str, column: tuple[str, ...], seen: set[str]) -> str:
    filled = [each for each in dict.fromkeys(column) if not is_missing(each)][:8]
    if not filled:
        return ""
    if not all(map(is_number, filled)):
        repeats = 2 * len(set(column)) <= len(column) or is_number(cell)
        return "value" if cell in column or (cell in seen and repeats) else "like a name" * repeats
    if not is_number(cell):
        return "" if cell in column else "name"
    if not cell.isdecimal() or column[:2] == (str(int(cell) + 1), str(int(cell) + 2)):
        return "value"
    return "like a value" if any(map(str.isdecimal, column)) else "like a name"
