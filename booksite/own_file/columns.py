"""A file's columns, each read when it is first wanted."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy import ndarray as Array

from evalcore.files.columns import NO_LABEL, BadCell, UnclearDecimal, column_of, is_missing
from evalcore.files.sheet import Sheet

from .names import Role, role

SAMPLE_CELLS, SAMPLE_ROWS = 60_000, (100, 3000)
LONG_SERIES = 50
RARE = 0.15  # a mark such as "None" is a class if it is commoner than this
STAND_INS = (-99, -100, -999, -9999, -99999)


def key(label: Any) -> Any:
    """The same for all ways to write one class: Yes and yes; 1, "1.0" and True."""
    if not isinstance(label, str):
        return int(label) if isinstance(label, bool) else label
    bare = normalize("NFKC", label).replace("\u200b", "").strip().casefold()
    bare = bare.removesuffix(".") or bare
    whole = bare.removesuffix(".0").removeprefix("label_")  # Hugging Face's name for a number
    if whole.removeprefix("-").isdecimal() and len(whole) < 16:
        return int(whole)
    return {"true": 1, "false": 0}.get(bare, bare)


def top_of(values: Array) -> int:
    """1 if these could be probabilities, 100 if they could be percentages, or else 0."""
    if not len(values) or values.min() < 0:
        return 0
    return 1 if values.max() <= 1 else 100 * bool(50 < values.max() <= 100)


def only_rows(sheet: Sheet, rows: Sequence[int]) -> Sheet:
    part = copy(sheet)
    part.rows, part.lines = [sheet.rows[at] for at in rows], [sheet.lines[at] for at in rows]
    return part


class Column:
    """Until the reader has said what is `missing`, every suspect mark counts as a gap."""

    def __init__(self, name: str, cells: list[str], file: File) -> None:
        self.name, self.cells, self.file = name, cells, file
        self.fault: BadCell | None = None
        mark = file.decimal or file.sheet.mark
        try:
            self.read = column_of(cells, mark, bool(file.decimal), file.missing or [])
        except BadCell as fault:
            self.read, self.fault = fault.column, fault
        self.values, self.empty = np.asarray(self.read), np.ma.getmaskarray(self.read)
        if name in file.as_text:
            self.values = self.values.astype(str)
        self.is_numeric = self.values.dtype.kind in "bif"
        self.is_unclear = isinstance(self.fault, UnclearDecimal)

    @cached_property
    def is_whole(self) -> bool:
        """Whether these could be classes."""
        known = self.values[~self.empty]
        return known.dtype.kind != "f" or bool(
            ((known == np.rint(known)) & (abs(known) < 2**53)).all()
        )

    @cached_property
    def suspects(self) -> list[str]:
        """The cells that may stand for no answer, and that `read_table` would not mask unasked."""
        if self.is_numeric:
            odd = np.isin(self.values, self._stand_ins()) | self.empty
            cells = {self.cells[row] for row in np.flatnonzero(odd)}
            return sorted(cell for cell in cells if not is_missing(cell))
        return sorted(
            cell
            for cell in set(self.cells) - {""}
            if is_missing(cell)
            and (NO_LABEL.fullmatch(cell) or self.cells.count(cell) < RARE * len(self.cells))
        )

    def _stand_ins(self) -> list[float]:
        known = self.values[~self.empty].astype(float)
        zeros = np.count_nonzero(known == 0)  # at the end alone, they have not happened yet
        if 2 < zeros < len(known) and not known[-zeros:].any() and len(np.unique(known)) > 20:
            return [0]
        if not len(known) or known.min() >= 0 or not len(rest := known[known > known.min()]):
            return []
        far_out = known.min() in STAND_INS and rest.min() > known.min() / 10
        beside_classes = self.is_whole and known.min() == -1 and rest.min() == 0 < rest.max()
        return [known.min()] * bool(
            far_out or (beside_classes and len(rest) > (1 - RARE) * len(known))
        )

    @cached_property
    def gaps(self) -> Array:
        if self.file.missing is not None or not (marks := set(self.suspects)):
            return self.empty
        return self.empty | np.array([cell in marks for cell in self.cells])

    @cached_property
    def known(self) -> Array:
        return self.values[~self.gaps]

    @cached_property
    def _numbered(self) -> tuple[list[Any], Array]:
        codes = np.full(len(self.values), -1, np.int64)
        if self.is_numeric:
            found, codes[~self.gaps] = np.unique(self.known, return_inverse=True)
            whole = self.is_whole and found.dtype.kind == "f"
            return (found.astype(np.int64) if whole else found).tolist(), codes
        labels = sorted(set(known := self.known.tolist()))
        place = {label: at for at, label in enumerate(labels)}
        codes[~self.gaps] = [place[label] for label in known]
        return labels, codes

    @property
    def labels(self) -> list[Any]:
        """The values that occur, in order."""
        return self._numbered[0]

    def label(self, text: str) -> Any:
        return next(each for each in self.labels if str(each) == text)

    @property
    def codes(self) -> Array:
        """Each row's place among the labels, or −1 for a gap."""
        return self._numbered[1]

    @cached_property
    def sizes(self) -> Array:
        return np.bincount(self.codes[~self.gaps], minlength=len(self.labels))

    @cached_property
    def keys(self) -> list[Any]:
        return self.labels if self.values.dtype.kind in "if" else [*map(key, self.labels)]

    @cached_property
    def n_classes(self) -> int:
        return len(self.labels) if self.is_numeric else len(set(self.keys))

    @cached_property
    def top(self) -> int:
        return top_of(self.known) if self.is_numeric else 0

    @cached_property
    def spread(self) -> list[float]:
        """The least value, the first and ninth deciles, and the greatest."""
        tenth = (len(self.known) - 1) // 10
        return np.sort(self.known)[[0, tenth, -1 - tenth, -1]].tolist()

    @property
    def counts_rows(self) -> bool:
        """Whole numbers that never repeat, and leave none out."""
        distinct = self.is_numeric and self.is_whole and len(self.labels) == len(self.cells) > 1
        return distinct and self.labels[-1] - self.labels[0] < self.file.size


class File:
    """`as_text` names columns whose numbers are only codes, such as 401.9."""

    def __init__(
        self,
        sheet: Sheet,
        decimal: str | None = None,
        missing: Sequence[str] | None = None,
        as_text: Sequence[str] = (),
    ) -> None:
        self.sheet, self.decimal, self.missing, self.as_text = sheet, decimal, missing, as_text
        self.names = list(sheet.places)
        self.size = len(sheet.rows)  # a sample keeps the size of its file
        self._columns: dict[str, Column] = {}
        self._others: dict[Any, File] = {}

    def __getitem__(self, name: str) -> Column:
        return self.load([name])[0]

    def __iter__(self) -> Iterator[Column]:
        return iter(self.worth_a_look())

    def worth_a_look(self, longest: int = LONG_SERIES) -> list[Column]:
        """All but long series such as pixel0, pixel1…, by name so that their order is lost."""
        return self.load(name for name in sorted(self.names) if self._series[name] <= longest)

    @cached_property
    def _series(self) -> dict[str, int]:
        """How many columns have each one's name but for its number, if that hints at nothing."""
        frames = {name: name.rstrip("0123456789") for name in self.names}
        sizes = Counter(frames.values())
        return {name: sizes[x] * (role(x) is Role.NONE) for name, x in frames.items()}

    def spare(self, used: set[str]) -> list[Column]:
        """Samples of the columns that have no job yet."""
        return [c for c in self.sample if c.name not in used and not c.fault and c.labels]

    def load(self, names: Iterable[str]) -> list[Column]:
        names = list(names)
        if new := [name for name in dict.fromkeys(names) if name not in self._columns]:
            for name, cells in self.sheet.cells(new).items():
                self._columns[name] = Column(name, cells, self)
        return [self._columns[name] for name in names]

    @cached_property
    def sample(self) -> File:
        """Rows from all through the file: few enough to look at every column."""
        n = int(np.clip(SAMPLE_CELLS // len(self.names), *SAMPLE_ROWS))
        if self.size <= n:
            return self
        rows = np.sort(np.random.default_rng(0).choice(self.size, n, replace=False))
        part = File(only_rows(self.sheet, rows.tolist()), self.decimal, self.missing)
        part.size, part.sample = self.size, part
        return part

    def with_missing(self, marks: Sequence[str], as_text: Sequence[str] = ()) -> File:
        """The file as `read_table` gives it, where only these marks and empty cells are gaps."""
        other = File(self.sheet, self.decimal, marks, as_text)
        return self._others.setdefault((tuple(marks), tuple(as_text)), other)
