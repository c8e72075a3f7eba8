"""Tell every page which questions each chapter's core has. questions.js shows the progress."""

import re
from functools import cache
from typing import Any

from sphinx.application import Sphinx

from .contents import Book, markdown, read
from .edition import book_of

QUESTION = re.compile(r'<div class="question[^"]*" id="([\w-]+)">')
STOP = "## You can stop here"


def in_the_core(notebook: Any) -> list[str]:
    text = "\n".join(cell.source for cell in markdown(notebook))
    return QUESTION.findall(text.partition(STOP)[0])


@cache
def _of(book: Book) -> dict[Any, list[str]]:
    return {page: ids for page in book.pages if (ids := in_the_core(read(page)))}


def settings(app: Sphinx, docname: str) -> list[dict[str, Any]]:
    book = book_of(app)
    return [
        {
            "page": book.name_of(page),
            "address": app.builder.get_relative_uri(docname, str(app.env.path2doc(page))),
            "ids": ids,
        }
        for page, ids in _of(book).items()
    ]
