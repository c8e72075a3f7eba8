"""Hand each cell that computes to cells.js, which adds Edit and Run."""

import re
from html import escape
from pathlib import Path

import nbformat
from docutils import nodes
from sphinx.application import Sphinx

DRAWS = re.compile(r"\b(labs|plots)\.")  # the page's Python has no matplotlib


def mark_runnable(app: Sphinx, doctree: nodes.document) -> None:
    path = Path(app.env.doc2path(app.env.docname))
    if path.suffix != ".ipynb":
        return
    cells = nbformat.read(path, as_version=4).cells
    for node in doctree.findall(nodes.container):
        if node.get("nb_element") != "cell_code":
            continue
        cell = cells[node["cell_index"]]
        if DRAWS.search(cell.source):
            continue
        key = escape(f"{path.stem}:{cell.id}")  # a reader's edit is stored under this
        tools = (
            f'<div class="ev-tools" data-cell="{key}" data-source="{escape(cell.source)}"></div>'
        )
        node.insert(1, nodes.raw("", tools, format="html"))
