"""A page in the present language. The site and the notebooks both use this, so they share code."""

import re
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.pofile import read_po

from evalcore.text.words import _, language

from .contents import Book, markdown
from .passages import Passage, passages, rewritten

LABELS = "contents"  # the catalogue of the book's title and its parts' names
STAY_ENGLISH = ("api",)  # most of it is the docstrings


def catalogue_path(book: Book, name: str) -> Path:
    return book.root / "chapters/zh" / f"{name}.po"


@cache
def catalogue(path: Path) -> Catalog:
    return read_po(BytesIO(path.read_bytes())) if path.exists() else Catalog("zh")


def _current(book: Book, name: str, english: str) -> str | None:
    message = catalogue(catalogue_path(book, name)).get(english)
    return str(message.string) if message and message.string and not message.fuzzy else None


def chinese(book: Book, page: Path, english: str) -> str | None:
    """None if there is no translation, or the English has changed since it was made."""
    names = [book.name_of(page), *book.former_names(page)]
    return next(filter(None, (_current(book, name, english) for name in names)), None)


def label(book: Book, english: str) -> str:
    return (language() == "zh" and _current(book, LABELS, english)) or english


def _is_chinese(text: str) -> bool:
    """As what a teacher writes for a Chinese class may be already."""
    return bool(re.search("[\u4e00-\u9fff]", re.sub('<span lang="zh">.*?</span>', "", text)))


def heading_mark() -> str:
    return _(" (not translated)")


def _marked(passage: Passage, source: str) -> str:
    note = f'<small class="ev-untranslated">{heading_mark()}</small>'
    match passage.kind:
        case "paragraph":
            return f'<span lang="en">{source}</span>{note}'
        case "heading" | "title":
            return source + heading_mark()
        case "row":
            return re.sub(r"(?=\s*\|?$)", note, source, count=1)
        case "html":
            return source + note
    return source  # a formula has no room for a mark


def to_translate(notebook: Any) -> list[str]:
    found = (each for cell in markdown(notebook) for each in passages(cell.source))
    return [each.text for each in found if each.has_english]


def translate(book: Book, page: Path, notebook: Any) -> int:
    """Gives how many passages stay English. Each is marked, or else the whole page is."""
    if language() == "en":
        return 0
    cells = markdown(notebook)
    texts = to_translate(notebook)
    left = {text for text in texts if not chinese(book, page, text) and not _is_chinese(text)}

    def in_chinese(passage: Passage, source: str) -> str:
        if passage.text in left:
            return _marked(passage, source)
        return chinese(book, page, passage.text) or source

    if left and left == set(texts) and not any(_is_chinese(cell.source) for cell in cells):
        _mark_page(cells)
    else:
        for cell in cells:
            cell.source = rewritten(cell.source, in_chinese)
    return len(left)


def _mark_page(cells: list[Any]) -> None:
    """Under its title."""
    note = f'\n\n<p class="ev-untranslated">{_("This page has not been translated.")}</p>\n'
    for cell in cells:
        if title := next((p for p in passages(cell.source) if p.kind == "heading"), None):
            end = re.compile(r"[^\n]*(\n(=+|-+) *$)?", re.M).match(cell.source, title.end)
            cut = end.end() if end else title.end
            cell.source = cell.source[:cut] + note + cell.source[cut:]
            return
