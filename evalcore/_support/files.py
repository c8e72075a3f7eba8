"""Read a table from a file, as people and spreadsheets really save one."""

import csv
from collections import Counter
from io import StringIO
from itertools import islice
from pathlib import Path

from numpy import ndarray as Array

from .cells import BadCell, column_of, decimal_mark, is_missing, is_number
from .classes import listed

MOST_BYTES, MOST_LINES = 100_000_000, 2_000_000
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "cp1252"]
SEPARATORS = "\t;|，,"  # on a draw the first wins, as a comma may be a decimal one
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
TOTALS = {"total", "totals", "sum", "average", "mean", "合计", "总计", "平均"}
Rows = list[list[str]]


class NoSuchColumn(KeyError, ValueError):
    __str__ = ValueError.__str__


class Columns(dict[str, Array]):
    """Columns by name, in any case. One with a bad cell is refused when it is asked for."""

    def __init__(self) -> None:
        self.faults: dict[str, str] = {}

    def __getitem__(self, name: str) -> Array:
        alike = [each for each in self if each.casefold() == str(name).strip().casefold()]
        if name not in self and len(alike) != 1:
            raise NoSuchColumn(f"No column is named {name!r}. The table has {listed(list(self))}.")
        name = name if name in self else alike[0]
        if name in self.faults:
            raise ValueError(self.faults[name])
        return super().__getitem__(name)


def read_table(path: str | Path) -> Columns:
    """A CSV or similar file, as a dict with an array for each column.

    Takes commas, semicolons or tabs; decimal points or commas; UTF-8, UTF-16, GBK or Western
    Windows text; stray spaces, empty rows and a title above the header. A name may be given in
    any case. A column with a missing or bad cell raises, naming the line, when it is asked for.
    At most 100 MB and 2,000,000 lines. A GBK file with only a word or two of Chinese can be
    taken for another encoding, which garbles its names but not its counts.
    """
    text = _text(Path(path))
    separator = max(SEPARATORS, key=lambda each: _regularity(text[:50_000], each))
    rows, lines = _split(text, separator)
    header, start = _header(rows)
    kept = [at for at in range(start, len(rows)) if rows[at] != rows[start - 1] or not start]
    if not kept:
        raise ValueError("The table has no rows under its header.")
    for at in kept:
        if len(rows[at]) != len(header):
            rows[at] = _fitted(rows[at], len(header), lines[at])
    if rows[kept[-1]][0].strip().casefold() in TOTALS - {
        rows[at][0].casefold() for at in kept[:-1]
    }:
        raise ValueError(f"Line {lines[kept[-1]]} looks like a row of totals. Delete it.")
    mark, table = (
        decimal_mark([cell for at in kept[:200] for cell in rows[at]], separator),
        Columns(),
    )
    for place, name in enumerate(header):
        cells = [rows[at][place].strip() for at in kept]
        if not name and not any(cells):
            continue
        name = name if name and name not in table else f"{name or 'column'} {place + 1}"
        try:
            table[name] = column_of(cells, mark)
        except BadCell as bad:
            table[name] = bad.column
            table.faults[name] = f"Line {lines[kept[bad.row]]}, column {name!r}: {bad}"
    return table


def _text(path: Path) -> str:
    from charset_normalizer import from_bytes  # which is slow to load

    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"The file is over the limit of {MOST_BYTES // 10**6} MB.")
    content = path.read_bytes()
    if content.startswith(WORKBOOKS):
        raise ValueError("This is a workbook or an archive. Save it as CSV, or paste it.")
    if content.count(b"\n") > MOST_LINES:
        raise ValueError(f"The file is over the limit of {MOST_LINES:,} lines.")
    decoded = from_bytes(content, cp_isolation=ENCODINGS, threshold=1).best()
    if decoded is None or "\0" in str(decoded):
        raise ValueError("This is not text in a known encoding. Save it as CSV in UTF-8.")
    return str(decoded).replace("\ufeff", "").rstrip("\x1a")


def _reader(text: str, separator: str, strict: bool) -> "csv._reader":  # type: ignore[name-defined]
    return csv.reader(
        StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _regularity(text: str, separator: str) -> int:
    """How many of the first rows this separator cuts into the same number of cells."""
    widths = Counter(
        len(row) for row in islice(_reader(text, separator, False), 60) if len(row) > 1
    )
    return max(widths.values(), default=0)


def _split(text: str, separator: str) -> tuple[Rows, list[int]]:
    """The rows that hold anything, and the line on which each starts."""
    reader, rows, lines, line = _reader(text, separator, True), [], [], 1
    try:
        for row in reader:
            if "".join(row).strip():
                rows.append(row)
                lines.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Line {line} cannot be read ({error}). Check its quotes.") from None
    if not rows:
        raise ValueError("The file is empty.")
    return rows, lines


def _header(rows: Rows) -> tuple[list[str], int]:
    """The columns' names, and the first row of data. Whatever is above the names is a title."""
    top = [[cell.strip() for cell in row] for row in rows[:60]]
    width = Counter(map(len, reversed(top))).most_common(1)[0][0]
    filled = [sum(map(bool, row)) for row in top]
    usual = Counter(reversed(filled)).most_common(1)[0][0]
    # pandas leaves the name of its index empty, and some programs leave it out.
    at = next(at for at, n in enumerate(filled) if n >= min(usual, max(usual - 1, 2)))

    def is_data(at: int) -> bool:
        """Most of its cells are fractions, or turn up again in their columns."""
        others = [row for row in top[at + 1 :] if row != top[at] or any(map(is_number, row))]
        again = [
            any(row[place : place + 1] == [cell] for row in others)
            for place, cell in enumerate(top[at])
        ]
        data = [
            (seen and c != "") or (is_number(c) and not c.isdigit())
            for c, seen in zip(top[at], again, strict=True)
        ]
        return all(map(is_number, top[at])) or 2 * sum(data) > filled[at]

    def names_a_number_column(at: int) -> bool:
        cells, below = top[at], [row for row in top[at + 1 :] if len(row) == width]
        if (
            len(cells) != width
            or not below
            or any(is_number(c) or (c and is_missing(c)) for c in cells)
        ):
            return False
        return not is_data(at) and any(
            c and all(is_number(row[p]) for row in below) for p, c in enumerate(cells)
        )

    if is_data(at):
        return [""] * width, at
    while (
        at + 1 < len(top)
        and (names_a_number_column(at + 1) or top[at][0].startswith("# "))
        and not is_data(at + 1)
    ):
        at += 1  # that was a title with separators in it
    names = top[at]
    if len(names) < width and filled[at] == usual - 1:
        raise ValueError(
            f"The header has {len(names)} names, but the rows have {width} cells. "
            "Name every column, and put quotes round numbers with a decimal comma."
        )
    return names + [""] * (width - len(names)), at + 1


def _fitted(row: list[str], width: int, line: int) -> list[str]:
    if "".join(row[width:]).strip():
        raise ValueError(
            f"Line {line} has {len(row)} cells, but the header has {width}. "
            "Put quotes round a cell that holds the separator."
        )
    return row[:width] + [""] * (width - len(row))
