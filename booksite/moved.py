"""Tell the pages what moved.yml says. book.js follows the links, and keeping.js the work."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from evalcore.text.words import language

from .contents import MOVED, RENAMED, is_notebook
from .edition import book_of


def _docnames(app: Sphinx) -> dict[str, str]:
    book = book_of(app)
    return {book.name_of(page): str(app.env.path2doc(page)) for page in book.pages}


def settings(app: Sphinx, docname: str) -> dict[str, Any]:
    """The links that lead away from this page, and the work that has come to it."""
    pages = _docnames(app)
    rows = [row for row in MOVED if row["to"] in pages]
    away = [
        row | {"to": app.builder.get_relative_uri(docname, pages[row["to"]])}
        for row in rows
        if pages.get(row["page"]) == docname
    ]
    here = [row for row in rows if pages[row["to"]] == docname]
    come = [row for row in here if "cells" in row or row["page"] in RENAMED]
    found: dict[str, Any] = {"movedAway": away, "movedHere": come}
    in_order = (Path(app.env.doc2path(each)) for each in app.env.collect_relations())
    if next(filter(is_notebook, in_order), None) == Path(app.env.doc2path(docname)):
        # The first notebook shows the work on pages that are not among these.
        found["pages"] = [*pages, *(old for old, new in RENAMED.items() if new in pages)]
    return found


def old_addresses(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    pages = _docnames(app)
    for old, new in RENAMED.items():
        if new in pages and old not in pages:
            yield f"chapters/{old}", {"to": pages[new]}, "moved.html"
    if book_of(app).editions[0] == language() == "zh":  # by default, that edition is in a folder
        yield from ((f"zh/{name}", {"to": name}, "moved.html") for name in pages.values())
        yield "zh/index", {"to": app.config.root_doc}, "moved.html"
