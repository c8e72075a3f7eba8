"""Give each cell what its tags ask for. chapters/make-it-your-own.md lists them."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from evalcore.text.words import _

from .contents import tags_of
from .foldouts import fold
from .notices import notice
from .runnable import LeftOut, left_to_jupyter

FIRST_BUTTONS = ("run", "edit")
ROLES = ("lab", "exercise", "experiment")
NO_CODE = '<div class="cell_input"><div></div></div>'
OURS = "booksite"  # the key, in a cell's metadata, of what `prepare` leaves for `mark_cells`
LINES_FOR_A_CELL = 10_000  # MyST-NB numbers a notebook's lines so


def role(cell: Any) -> str:
    return next((tag for tag in cell.metadata.get("tags", []) if tag in ROLES), "")


def prepare(app: Sphinx, notebook: Any) -> Iterator[str]:
    """Before the notebook is parsed. Gives a sentence for each cause of a missing Run button.

    A cell that is removed from sight must still run for those below it, so its code stays.
    """
    folder = Path(app.env.doc2path(app.env.docname)).parent
    left_out, code = left_to_jupyter(notebook.cells, folder), []
    numbers = defaultdict(list)
    deeper = app.env.temp_data["deeper"] = []
    for index, cell in enumerate(notebook.cells):
        tags = tags_of(cell)
        deeper += [index] * ("deeper" in tags)
        if cell.cell_type != "code":
            continue
        code.append(cell.source)
        if "remove-cell" in tags:
            tags |= {"remove-input", "remove-output"}
        if cell.id in left_out:
            tools = _no_tools(cell, left_out[cell.id], code)
            numbers[left_out[cell.id].lacks].append(str(len(code)))
        elif "skip-execution" in tags:
            tools = ""
        else:
            tools = _tools(cell.id, role(cell), cell.source, code)
        cell.metadata[OURS] = {"tags": sorted(tags), "tools": tools}
        left_to_myst = (
            t for t in tags if not t.startswith(("hide-", "remove-cell", "remove-input"))
        )
        cell.metadata.tags = sorted(left_to_myst)
    numbers.pop("", None)  # the labs
    for cause, cells in numbers.items():
        yield f"no Run button on code cell {', '.join(cells)}, for want of {cause}"


def _html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def _no_tools(cell: Any, left_out: LeftOut, code_down_to_here: list[str]) -> str:
    note = _("The page's Python cannot run this cell. Jupyter can.")
    shown = f'<p class="ev-tools ev-status" data-left-out="{cell.id}">{note}</p>'
    shown *= bool(left_out.lacks)
    if not left_out.unseen:
        return shown
    tools = _tools(f"{cell.id}.unseen", "", left_out.unseen, code_down_to_here)
    return f'{shown}<div class="cell ev-no-code tag_remove-output">{NO_CODE}{tools}</div>'


def _tools(cell_id: str, its_role: str, source: str, code_down_to_here: list[str]) -> str:
    """cells.js brings these to life. They are here from the start, so that nothing jumps."""
    version = sha256(repr(code_down_to_here).encode()).hexdigest()[:6]
    names = {
        "run": _("Run"),
        "stop": _("Stop"),
        "edit": _("Edit"),
        "reset": _("Reset"),
        "undo": "",  # its name depends on whether the cell is edited
    }
    buttons = "".join(
        f'<button name="{name}" disabled{" hidden" * (name not in FIRST_BUTTONS)}>{words}</button>'
        for name, words in names.items()
    )
    return (
        f'<div class="ev-tools" data-cell="{cell_id}" data-role="{its_role}" '
        f'data-version="{version}" data-source="{escape(source)}">{buttons}'
        f'<progress hidden aria-label="{_("Loading Python")}"></progress>'
        '<span class="ev-status" role="status"></span></div>'
    )


def mark_cells(app: Sphinx, doctree: nodes.document) -> None:
    for box in list(doctree.findall(nodes.container)):
        if ours := box.get("cell_metadata", {}).get(OURS):
            for warning in box.findall(nodes.literal_block):
                if "stderr" in warning["classes"]:
                    first_line = warning.astext().partition("\n")[0]
                    notice(app.env.docname, f"the page shows a cell's warning: {first_line}")
            _lay_out(box, ours["tags"], _html(ours["tools"]))
    for index in app.env.temp_data.get("deeper", []):
        starts = app.env.metadata[app.env.docname].get("source_map")  # of a Markdown notebook
        start = starts[index] if starts else (index + 1) * LINES_FOR_A_CELL
        if section := next((s for s in doctree.findall(nodes.section) if s.line >= start), None):
            section["classes"].append("ev-deeper")
            note = _("Optional: a class can skip this section.")
            section.insert(1, _html(f'<p class="ev-optional">{note}</p>'))


def _lay_out(box: nodes.Element, tags: list[str], tools: nodes.raw) -> None:
    source, *output = box.children
    code: list[nodes.Node] = [source, tools]
    box["classes"] += ["ev-folded"] * any(tag.startswith("hide-") for tag in tags)
    if "hide-output" in tags and output:
        output = fold(_("Show the output"), output)
    if "remove-input" in tags:
        box["classes"].append("ev-no-code")
        box[:] = [_html(NO_CODE), tools, *output]
    elif "lab" in tags or {"picture", "hide-input"} <= {*tags}:
        box["classes"].append("ev-figure")
        box[:] = [*output, *fold(_("Code for Jupyter"), code, "ev-call")]
    elif "hide-input" in tags:
        box[:] = [*fold(_("Show the code"), code), *output]
    else:
        box[:] = [*code, *output]
    if "hide-cell" in tags:
        box[:] = fold(_("Show the cell"), box.children)
