"""Read a table from a file, as people and spreadsheets really save one."""

from collections.abc import Collection, Iterable, Sequence
from operator import methodcaller
from pathlib import Path

from numpy import ndarray as Array

from .._support.classes import listed
from ..text.words import _
from .columns import BadCell, column_of, decimal_mark, is_missing, is_number, vector
from .headers import header_of
from .records import MOST_BYTES, decoded, records, too_large

TOTALS = {"total", "totals", "sum", "average", "mean", "合计", "总计", "平均"}
TOP_CELLS, CELLS_AT_ONCE = 30_000, 5_000_000


class NoSuchColumn(KeyError, ValueError):
    __str__ = ValueError.__str__


def _as_spelled(name: str, names: Collection[str]) -> str:
    if name in names:
        return name
    alike = [each for each in names if each.casefold() == str(name).strip().casefold()]
    if len(alike) != 1:
        raise NoSuchColumn(f"No column is named {name!r}. The table has {listed(list(names))}.")
    return alike[0]


class Columns(dict[str, Array]):
    """Columns by name, in any case. One with a bad cell is refused when it is asked for."""

    def __init__(self) -> None:
        self.faults: dict[str, str] = {}

    def __getitem__(self, name: str) -> Array:
        if (name := _as_spelled(name, self)) in self.faults:
            raise ValueError(self.faults[name])
        return super().__getitem__(name)


def read_table(
    path: str | Path,
    columns: Iterable[str] | None = None,
    *,
    missing: Iterable[str] | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Columns:
    """A CSV, JSON-lines or similar file, as a dict with an array for each column.

    Takes commas, semicolons, tabs or a Markdown table; decimal points or commas; UTF-8, UTF-16,
    GBK or Western Windows text; stray spaces, empty rows and a title above the header. A name may
    be given in any case. `columns` names the only ones to read, which is far quicker in a wide
    file. At most 100 MB and 2,000,000 lines.

    A column with a missing or bad cell raises, naming the line, when it is asked for. With
    `missing`, such as `["NA", "-100"]`, a column that has empty cells or those marks comes as a
    masked array, and any other text is a class. Among numbers, NA and the like are masked too.

    Where the file can be read in two ways, the error asks for `header` (True if the first row
    holds names) or `decimal`. UTF-8 is always read as written. Older encodings can be mistaken for
    one another, which garbles names but not counts: then give the `encoding`.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if isinstance(columns, str) or isinstance(missing, str):
        raise ValueError('Give columns and missing as lists, such as ["NA"].')
    if Path(path).stat().st_size > MOST_BYTES:
        raise ValueError(too_large())
    sheet, table = Sheet(Path(path).read_bytes(), encoding, header), Columns()
    names = [
        _as_spelled(name, sheet.places) for name in (sheet.places if columns is None else columns)
    ]
    marks = None if missing is None else [*map(str, missing)]
    step = max(CELLS_AT_ONCE // len(sheet.rows), 16)
    for at in range(0, len(names), step):
        for name, cells in sheet.cells(names[at : at + step]).items():
            try:
                table[name] = column_of(cells, decimal or sheet.mark, bool(decimal), marks)
            except BadCell as bad:
                table[name], table.faults[name] = bad.column, sheet.complaint(name, bad)
    return table


class Sheet:
    """A file's rows under their header. A column is cut out of them when it is wanted."""

    def __init__(self, content: bytes, encoding: str | None, header: bool | None) -> None:
        text, self.encoding = decoded(content, encoding)
        rows, lines, self.joint, separator, self.by_line = records(text)
        depth = max(TOP_CELLS // (rows[-1].count(self.joint) + 1), 60)
        top = [self.split(row) for row in rows[: min(depth, 1000)]]
        names, start = header_of(top, header, separator) if separator else (top[0], 1)
        self.has_header, self.is_json, self.width = any(names), not separator, len(names)
        # Where two files were joined, the header comes again. One such as 0,1 may be data too.
        heading = rows[start - 1] if any(x and not is_number(x) for x in names) else None
        kept = [at for at in range(start, len(rows)) if rows[at] != heading]
        if not kept:
            raise ValueError(_("The table has no rows under its header."))
        self.rows, self.lines = [rows[at] for at in kept], [lines[at] for at in kept]
        in_order = sorted((heading or "").split(self.joint))
        for at, row in enumerate(self.rows):
            if row.count(self.joint) != self.width - 1:
                self.rows[at] = self._padded(at)
            elif heading and len(row) == len(heading) and sorted(row.split(self.joint)) == in_order:
                raise ValueError(
                    _(
                        "{where} is a second header, in another order. Put the columns under it "
                        "in the first one's order.",
                        where=self.where(at),
                    )
                )
        self._refuse_totals()
        shown = decimal_mark(list({cell: None for row in top[start:] for cell in row})[:2000])
        self.mark = (shown or (None if separator in ";\t" else ".")) if separator else "."
        self.places: dict[str, int] = {}
        self._vector_index: dict[str, int] = {}
        for place, name in enumerate(names):
            seen = any(row[place : place + 1] not in ([], [""]) for row in top[start:])
            if name or seen or any(self._column(place)):
                name = (
                    name if name and name not in self.places else f"{name or 'column'} {place + 1}"
                )
                self.places[name] = place
                self._add_vector(name, [row[place] for row in top[start:] if len(row) > place])

    def _add_vector(self, name: str, top: list[str]) -> None:
        """Cells such as [0.1, 0.9] also give the columns p.0 and p.1, as they do in JSON."""
        first = next(filter(None, top), "")
        if vector(first) and all(vector(cell) or is_missing(cell) for cell in top):
            parts = range(len(vector(first)) * ("." in "".join(top)))
            self._vector_index |= {f"{name}.{at}": at for at in parts}
            self.places |= {f"{name}.{at}": self.places[name] for at in parts}

    def split(self, row: str) -> list[str]:
        return [cell.strip() for cell in row.split(self.joint)]

    def cells(self, names: Sequence[str]) -> dict[str, list[str]]:
        places = list({self.places[name]: None for name in names})
        cut = dict(zip(places, self._cut(places), strict=True))
        wanted = {self.places[name] for name in names if name in self._vector_index}
        vectors = {place: [*map(vector, cut[place])] for place in wanted}
        return {
            name: cut[self.places[name]]
            if (at := self._vector_index.get(name)) is None
            else ["".join(each[at : at + 1]) for each in vectors[self.places[name]]]
            for name in names
        }

    def _cut(self, places: Sequence[int]) -> list[list[str]]:
        """A few columns are cut from the nearer end of each row, and many from whole rows."""
        if sum(min(place + 1, self.width - place) for place in places) <= self.width:
            return [*map(self._column, places)]
        cells = [
            row[at].strip()
            for row in map(methodcaller("split", self.joint), self.rows)
            for at in places
        ]
        return [cells[at :: len(places)] for at in range(len(places))]

    def _column(self, place: int) -> list[str]:
        joint, back = self.joint, self.width - place
        if place < back:
            return [row.split(joint, place + 1)[place].strip() for row in self.rows]
        return [row.rsplit(joint, back)[-back].strip() for row in self.rows]

    def where(self, row: int) -> str:
        line = self.lines[row]
        return _("Line {n}", n=line) if self.by_line else _("Record {n}", n=line)

    def complaint(self, name: str, bad: BadCell) -> str:
        return _(
            "{where}, column {name!r}: {fault}", where=self.where(bad.row), name=name, fault=bad
        )

    def _padded(self, at: int) -> str:
        cells = self.split(self.rows[at])
        if any(cells[self.width :]):
            raise ValueError(
                _(
                    "Line {line} has {cells} cells, but the header has {names}. Put quotes round "
                    "a cell that holds the separator.",
                    line=self.lines[at],
                    cells=len(cells),
                    names=self.width,
                )
            )
        return self.joint.join(cells[: self.width] + [""] * (self.width - len(cells)))

    def _refuse_totals(self) -> None:
        word = self.split(self.rows[-1])[0]
        if word.casefold() in TOTALS and self._column(0).count(word) == 1:
            raise ValueError(self.totals_at(-1))

    def totals_at(self, row: int) -> str:
        return _("{where} looks like a row of totals. Delete it.", where=self.where(row))
