"""Give each cell what its tags ask for.

| Tag | The cell |
| `experiment`, `exercise` | is the reader's to change: Run on it also updates the cells below |
| `picture` | draws one. It runs like a cell with no tag |
| `lab` | only shows one of the book's labs, so its code is folded away |
| `deeper` | is Markdown that starts a section which a class can skip |
"""

from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from sphinx.application import Sphinx

from evalcore.text.words import _

FIRST_BUTTONS = ("run", "edit")
ROLES = ("lab", "exercise", "experiment")


def role(cell: Any) -> str:
    return next((tag for tag in cell.metadata.get("tags", []) if tag in ROLES), "")


def _html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def _tools(cell: Any, down_to_here: list[Any]) -> nodes.raw:
    """cells.js brings these to life. They are here from the start, so that nothing jumps."""
    code = [each.source for each in down_to_here if each.cell_type == "code"]
    version = sha256(repr(code).encode()).hexdigest()[:6]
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
    return _html(
        f'<div class="ev-tools" data-cell="{cell.id}" data-role="{role(cell)}" '
        f'data-version="{version}" data-source="{escape(cell.source)}">{buttons}'
        f'<progress hidden aria-label="{_("Loading Python")}"></progress>'
        '<span class="ev-status" role="status"></span></div>'
    )


def mark_cells(app: Sphinx, doctree: nodes.document) -> None:
    path = Path(app.env.doc2path(app.env.docname))
    if path.suffix != ".ipynb":
        return
    cells = nbformat.read(path, as_version=4).cells
    for node in list(doctree.findall(nodes.container)):
        if node.get("nb_element") == "cell_code":
            cell = cells[node["cell_index"]]
            if role(cell) == "lab":
                summary = f'<details class="ev-call"><summary>{_("Code for Jupyter")}</summary>'
                node.extend([_html(summary), node.pop(0), _html("</details>")])
            else:
                node.insert(1, _tools(cell, cells[: node["cell_index"] + 1]))
    starts = [c for c in cells if c.cell_type == "markdown" and c.source.startswith("## ")]
    sections = [
        each for each in doctree.next_node(nodes.section) if isinstance(each, nodes.section)
    ]
    for cell, section in zip(starts, sections, strict=True):
        if "deeper" in cell.metadata.get("tags", []):
            section["classes"].append("ev-deeper")
            note = _("Optional: a class can skip this section.")
            section.insert(1, _html(f'<p class="ev-optional">{note}</p>'))
