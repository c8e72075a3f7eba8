"""Results shown as a table: HTML in a notebook, plain text in a terminal."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal, localcontext
from html import escape
from math import floor, log10
from typing import Any

import numpy as np

from .undefined import Undefined

NO_MATHS = "tex2jax_ignore mathjax_ignore"  # Jupyter would read "$5 to $9" as a formula


def written(value: Any, decimals: int = 4) -> str:
    """A value as the book prints it.

    >>> [written(value) for value in (0.78125, 12000, 2e-7, float("nan"), "spam")]
    ['0.7813', '12,000', '2.000e-07', 'undefined', 'spam']
    """
    if isinstance(value, int | np.integer):
        return f"{value:,}"
    if not isinstance(value, float | np.floating):
        return str(value)
    if np.isnan(value):
        return "undefined"
    size = abs(float(value))
    if size >= 1e12 or (decimals >= 4 and 0 < size < 1e-6):
        return f"{value:.3e}"
    if decimals >= 4 and 0 < size < 1e-3:
        decimals = 2 - floor(log10(size))
    with localcontext(rounding=ROUND_HALF_UP):  # as by hand; Python rounds a half to even
        return f"{Decimal(f'{value:.14g}'):z,.{min(decimals, 1) if size >= 1000 else decimals}f}"


def percent(share: float, decimals: int = 0) -> str:
    return written(100.0 * share, decimals) + "%"


class Shown:
    """A result that displays as the table it describes."""

    def table(self) -> "Table":
        raise NotImplementedError

    def __repr__(self) -> str:
        return self.table().text()

    def _repr_html_(self) -> str:
        return self.table().html()


class Table(Shown):
    """Rows under a header, then notes. The first cell of a row names it.

    >>> Table(["model", "accuracy"], [["mine", 0.9], ["baseline", 0.5]])
    model     accuracy
    mine        0.9000
    baseline    0.5000
    """

    def __init__(
        self, header: Sequence[str], rows: Sequence[Sequence[Any]], notes: Sequence[str] = ()
    ) -> None:
        self.header = [str(name) for name in header]
        self.rows = [[str(name), *map(written, values)] for name, *values in rows]
        reasons = [cell.reason for row in rows for cell in row if isinstance(cell, Undefined)]
        self.notes = [*notes, *(f"Undefined: {reason}." for reason in dict.fromkeys(reasons))]

    def table(self) -> "Table":
        return self

    def text(self) -> str:
        grid = [self.header, *self.rows]
        first, *widths = (max(map(len, column)) for column in zip(*grid, strict=True))
        lines = [
            "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
            for name, *cells in grid
        ]
        return "\n".join([*lines, *self.notes])

    def html(self) -> str:
        head = "".join(f'<th scope="col">{escape(name)}</th>' for name in self.header)
        body = "".join(
            f'<tr><th scope="row">{escape(name)}</th>'
            + "".join(f"<td>{escape(cell)}</td>" for cell in cells)
            + "</tr>"
            for name, *cells in self.rows
        )
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        return (
            f'<div class="ev-table {NO_MATHS}"><table><thead><tr>{head}</tr></thead>'
            f"<tbody>{body}</tbody></table>{notes}</div>"
        )
