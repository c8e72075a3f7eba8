"""Results shown as a table: HTML in a notebook, plain text in a terminal."""

from collections.abc import Mapping, Sequence
from copy import copy
from html import escape
from importlib import import_module
from typing import Any

from ..text.words import _
from ..text.writing import printable, visible, width, written
from .phrases import heading, headings
from .undefined import Undefined

NO_MATHS = "tex2jax_ignore mathjax_ignore"  # Jupyter would read "$5 to $9" as a formula


class ShownAsTable:
    """A result that displays as the table it describes."""

    def table(self) -> "Table":
        raise NotImplementedError

    def columns(self) -> dict[str, Any]:
        """The values, unrounded. A result whose table leaves rows out gives them all."""
        table = self.table()
        return dict(zip(table.header, zip(*table.values, strict=True), strict=False))

    def to_frame(self) -> Any:
        """The result as a pandas DataFrame. Install pandas to use it."""
        return import_module("pandas").DataFrame(self.columns())

    def shown(self) -> "Table":
        """The table with its headings in the reader's language. Their own labels stay as typed."""
        own = map(str, getattr(self, "labels", ()))
        table, words = copy(self.table()), headings() | {label: label for label in own}
        table.header = [words.get(name, name) for name in table.header]
        table.rows = [[words.get(name, name), *cells] for name, *cells in table.rows]
        return table

    def __repr__(self) -> str:
        return self.shown().text()

    def __str__(self) -> str:
        return printable(repr(self))

    def _repr_html_(self) -> str:
        return self.shown().html()


class Table(ShownAsTable):
    """Rows under a header, then notes. The first cell of a row names it.

    `lead` holds sentences to go above it, and `small_print` those to go last.

    >>> Table(["model", "accuracy"], [["mine", 0.9], ["baseline", 0.5]])
    model     accuracy
    mine        0.9000
    baseline    0.5000
    """

    def __init__(
        self,
        header: Sequence[str],
        rows: Sequence[Sequence[Any]],
        notes: Sequence[str] = (),
        lead: Sequence[str] = (),
        small_print: Sequence[str] = (),
    ) -> None:
        self.header = [str(name) for name in header]
        self.values, self.lead, self.small_print = rows, lead, small_print
        self.rows = [[str(name), *map(written, values)] for name, *values in rows]
        reasons = [cell.reason for row in rows for cell in row if isinstance(cell, Undefined)]
        self.notes = [
            *notes,
            *(_("Undefined: {reason}.", reason=reason) for reason in dict.fromkeys(reasons)),
        ]

    def table(self) -> "Table":
        return self

    def shown(self) -> "Table":
        table = copy(self)  # whose rows are the reader's own words
        table.header = [*map(heading, self.header)]
        return table

    def text(self) -> str:
        grid = [[*map(visible, row)] for row in (self.header, *self.rows)]
        first, *rooms = (max(map(width, column)) for column in zip(*grid, strict=True))
        lines = []
        for name, *cells in grid:
            padded = [" " * (room - width(c)) + c for c, room in zip(cells, rooms, strict=True)]
            lines.append("  ".join([name + " " * (first - width(name)), *padded]).rstrip())
        return "\n".join(map(visible, [*self.lead, *lines, *self.notes, *self.small_print]))

    def html(self, links: Mapping[str, str] | None = None) -> str:
        """`links` gives an address for some of the rows' and columns' names."""

        def linked(name: str) -> str:
            address = (links or {}).get(name)
            return f'<a href="{escape(address)}">{escape(name)}</a>' if address else escape(name)

        head = "".join(f'<th scope="col">{linked(name)}</th>' for name in self.header)
        body = "".join(
            f'<tr><th scope="row">{linked(name)}</th>'
            + "".join(f"<td>{escape(cell)}</td>" for cell in cells)
            + "</tr>"
            for name, *cells in self.rows
        )
        lead = "".join(f'<p class="ev-lead">{escape(line)}</p>' for line in self.lead)
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        if self.small_print:
            notes += f"<p><small>{escape(' '.join(self.small_print))}</small></p>"
        return visible(
            f'<div class="ev-table {NO_MATHS}">{lead}<table><thead><tr>{head}</tr></thead>'
            f"<tbody>{body}</tbody></table>{notes}</div>"
        )


class TranslatedTable(Table):
    """One whose headings are the package's, and so can be translated."""

    def shown(self) -> Table:
        return ShownAsTable.shown(self)
