"""Links from one page to another, in Markdown or in HTML."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from .contents import Book, markdown
from .passages import rewritten

LINK = re.compile(
    r"(`+).*?\1"  # code is passed over
    r'|(?<!!)\[(?P<text>(?:[^][]|\[[^][]*\])*)\]\((?P<address>[^)\s]+)(?: "[^"]*")?\)'
    r'|<a [^>]*?href="(?P<href>[^"]+)"[^>]*>(?P<html>.*?)</a>',
    re.S,
)
ADDRESS = re.compile(r"(?![a-z]+:|//)([^?#]+\.(?:ipynb|md|html)|(?=#))(\?[^#]*)?#?(.*)")


class Link(NamedTuple):
    """`page` is None if the book has no such page."""

    file: str
    page: Path | None
    query: str
    anchor: str
    text: str
    source: str
    address: str

    def to(self, address: str) -> str:
        """The same link, leading elsewhere."""
        before, _, after = (
            self.source.rpartition(self.address)
            if self.source[0] == "["
            else self.source.partition(self.address)
        )
        return before + address + after


def relink(book: Book, page: Path, notebook: Any, rewrite: Callable[[Link], str]) -> None:
    """`rewrite` gives what takes the place of each link to a page."""

    def one(found: re.Match[str]) -> str:
        address = found["address"] or found["href"] or ""
        if not (parts := ADDRESS.fullmatch(address)):
            return found[0]
        file = unquote(parts[1]) or page.name
        path = book.root / file[1:] if file.startswith("/") else page.parent / file
        if path.suffix == ".html" and not book.page_at(path) and "_static" in path.parts:
            return found[0]  # a file of the teacher's, such as a saved lab
        text = found["text"] or found["html"] or path.stem
        return rewrite(
            Link(file, book.page_at(path), parts[2] or "", parts[3], text, found[0], address)
        )

    for cell in markdown(notebook):
        cell.source = rewritten(cell.source, lambda passage, source: LINK.sub(one, source))


def unlink_missing(book: Book, page: Path, notebook: Any) -> list[str]:
    """A link to a page that is not in the contents becomes plain text. Gives those pages.

    One to a page that has been renamed follows it.
    """
    missing: list[str] = []

    def kept(link: Link) -> str:
        if not link.page:
            missing.append(Path(link.file).stem)
            return link.text
        if (page.parent / link.file).with_suffix(link.page.suffix).exists() or link.file[0] == "/":
            return link.source
        renamed = link.page.with_suffix(".html") if link.file.endswith(".html") else link.page
        path = renamed.relative_to(page.parent, walk_up=True).as_posix()
        return link.to(f"{quote(path)}{link.query}#{link.anchor}".rstrip("#"))

    relink(book, page, notebook, kept)
    return sorted(set(missing))
