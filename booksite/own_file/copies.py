"""A table or a picture in the forms that a write-up takes."""

import re
from collections.abc import Callable
from html import escape

import evalcore as ev
from evalcore.plots.palette import INK, WIDTH
from evalcore.plots.picture import FONT
from evalcore.plots.sketch import Sketch
from evalcore.text.writing import visible

MARGIN = 10
FORMULA = re.compile(r"\s*[-=+@＝＋－＠]")
NUMBER = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?")
LATEX = {sign: rf"\{sign}" for sign in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # which \\ would take for its length
    "*": "{*}",
    "“": "``",
    "”": "''",
    "²": "$^2$",
    "−": "$-$",
}


def as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts with = and the like, unless an apostrophe leads."""
    starts_badly = FORMULA.match(cell) or cell.startswith('"')
    return f"'{cell}" if starts_badly and not NUMBER.fullmatch(cell) else cell


def as_markdown(cell: str) -> str:
    return re.sub(r"[][\\|*_`<>~$&]", r"\\\g<0>", cell)


def as_latex(cell: str) -> str:
    return cell.translate(str.maketrans(LATEX))


def forms(table: ev.Table) -> dict[str, dict[str, str]]:
    """For each button, what it puts on the clipboard, by type."""
    grid = [[*map(visible, row)] for row in (table.header, *table.rows)]
    plain = [[*map(as_text, row)] for row in grid]
    cells = [
        "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
        for tag, row in zip(["th", *["td"] * len(table.rows)], plain, strict=True)
    ]
    markdown = [[*map(as_markdown, row)] for row in grid]
    markdown.insert(1, [":--", *["--:"] * (len(grid[0]) - 1)])
    head, *body = (" & ".join(map(as_latex, row)) + r" \\" for row in grid)
    start = rf"\begin{{tabular}}{{l{'r' * (len(grid[0]) - 1)}}}"
    notes = [*map(visible, table.notes)]
    under = "".join(f"<p>{escape(as_text(note))}</p>" for note in notes)

    def lines(rows: list[str], written: Callable[[str], str]) -> dict[str, str]:
        return {"text/plain": "\n".join([*rows, *["", *map(written, notes)] * bool(notes)])}

    latex = [start, r"\hline", head, r"\hline", *body, r"\hline", r"\end{tabular}"]
    return {
        "table": lines([*map("\t".join, plain)], as_text)
        | {"text/html": f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>{under}"},
        "markdown": lines([f"| {' | '.join(row)} |" for row in markdown], as_markdown),
        "latex": lines(latex, as_latex),
    }


def image(panels: tuple[Sketch, ...]) -> str:
    """SVG in plain colours on white, which a word processor can show."""
    step, height = WIDTH + 2 * MARGIN, max(each.height for each in panels) + 2 * MARGIN
    body = "".join(
        f'<g transform="translate({MARGIN + at * step} {MARGIN})">{each.background}</g>'
        for at, each in enumerate(panels)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{step * len(panels)}" height="{height}" '
        f'viewBox="0 0 {step * len(panels)} {height}" fill="{INK}" {FONT}>'
        f'<rect width="100%" height="100%" fill="#fff"/>{body}</svg>'
    )
