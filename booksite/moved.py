"""Tell the pages what moved.yml says. book.js follows the links, and keeping.js the work."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from sphinx.application import Sphinx

from .edition import book_of

MOVED = yaml.safe_load(Path(__file__).with_name("moved.yml").read_text("utf-8"))


def _docnames(app: Sphinx) -> dict[str, str]:
    book = book_of(app)
    return {book.name_of(page): str(app.env.path2doc(page)) for page in book.pages}


def _is_whole(row: dict[str, Any]) -> bool:
    return row.keys() == {"page", "to"}


def settings(app: Sphinx, docname: str) -> dict[str, Any]:
    """The links that lead away from this page, and the work that has come to it."""
    pages = _docnames(app)
    rows = [row for row in MOVED if row["to"] in pages]
    away = [
        row | {"to": app.builder.get_relative_uri(docname, pages[row["to"]])}
        for row in rows
        if pages.get(row["page"]) == docname
    ]
    come = [
        row for row in rows if pages[row["to"]] == docname and (_is_whole(row) or "cells" in row)
    ]
    # The first page shows the work that was done on pages which the book no longer has.
    known = [*pages, *(row["page"] for row in rows if _is_whole(row))]
    return {"movedAway": away, "movedHere": come} | (
        {"pages": known} if docname == app.config.root_doc else {}
    )


def old_addresses(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    pages = _docnames(app)
    for row in filter(_is_whole, MOVED):
        if row["to"] in pages and row["page"] not in pages:
            yield f"chapters/{row['page']}", {"to": pages[row["to"]]}, "moved.html"
