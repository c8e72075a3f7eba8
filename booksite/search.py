"""Search. A glossary name leads to the passage that teaches it; Pagefind finds the rest."""

import re
import subprocess
import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from docutils import nodes
from snowballstemmer import stemmer
from sphinx import addnodes
from sphinx.application import Sphinx

from evalcore.text.words import language

from .contents import read
from .edition import book_of
from .translation import chinese, to_translate

GLOSSARY = "chapters/glossary"
PASSAGES = (nodes.paragraph, nodes.row, nodes.literal_block, addnodes.desc_signature)
ENTRY = re.compile(r"\| \[(.+?)\]\(([\w-]+)\.\w+#?([\w-]*)\) \|(.*?)\|(.*)\|")


def _passages(within: nodes.Element) -> Iterator[nodes.Element]:
    for child in within.children:
        if isinstance(child, PASSAGES):
            yield child
        elif isinstance(child, nodes.Element) and "cell_output" not in child["classes"]:
            yield from _passages(child)


def _text(node: nodes.Node) -> str:
    if isinstance(node, nodes.raw):
        return ""
    if isinstance(node, addnodes.desc_signature):
        return node.astext()
    between = " | " if isinstance(node, nodes.row) else ""
    return between.join(map(_text, node.children)) if node.children else node.astext()


def number_passages(app: Sphinx, doctree: nodes.document) -> None:
    """Give each an id, for a result to lead to."""
    for number, passage in enumerate(_passages(doctree)):
        passage["ids"] = passage["ids"] or [f"s{number}"]


def _stems(text: str) -> str:
    """So that "calibrated" meets "calibration"."""
    return " ".join(stemmer("english").stemWords(re.findall(r"\w+", text.lower())))


def _lesson(page: nodes.document, slug: str, names: list[str]) -> str:
    """The id of the passage that has one of the names in bold, or else that first uses one."""
    sections = list(page.findall(nodes.section))
    section = next((each for each in sections if each.get("slug") == slug), sections[0])
    prose = [each for each in _passages(section) if not isinstance(each, nodes.literal_block)]
    bold = [(p, _stems(b.astext())) for p in prose for b in p.findall(nodes.strong)]
    names = [*map(_stems, names)]
    found = [
        *(p for name in names for p, text in bold if name == text),
        *(p for name in names for p, text in bold if name in text or text in name),
        *(p for name in names for p in prose if name in _stems(_text(p))),
    ]
    return str([*found, section][0]["ids"][0])


def _terms(app: Sphinx) -> Iterator[dict[str, Any]]:
    """Each glossary entry, with its names in both languages."""
    if GLOSSARY not in app.env.found_docs:
        return
    book, glossary = book_of(app), Path(app.env.doc2path(GLOSSARY))
    for row in filter(ENTRY.fullmatch, to_translate(read(glossary))):
        both = row, chinese(book, glossary, row) or ""
        rows = [ENTRY.fullmatch(re.sub("<[^>]*>", "", each)) for each in both]
        own, *others = filter(None, rows if language() == "en" else rows[::-1])
        cells = (row[column] for row in (own, *others) for column in (1, 5))
        names = [*filter(None, map(str.strip, re.split("[,、|（）]", ",".join(cells))))]
        if (page := f"chapters/{own[2]}") in app.env.found_docs:
            yield {
                "names": [*dict.fromkeys([*names, own[1]])],
                "title": own[1],
                "meaning": own[4].strip(),
                "page": app.env.titles[page].astext(),
                "address": f"{page}.html#{_lesson(app.env.get_doctree(page), own[3], names)}",
            }


def page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    """The search page, in place of Sphinx's own."""
    yield "search", {"terms": list(_terms(app))}, "search.html"


def _records(app: Sphinx) -> Iterator[tuple[str, str, str, list[nodes.Element]]]:
    """What can be one result: a section, a function of the API, or a glossary entry."""
    for name in sorted(app.env.found_docs):
        parts: dict[nodes.Element, list[nodes.Element]] = {}
        for passage in _passages(app.env.get_doctree(name)):
            part = passage
            entry = name == GLOSSARY and isinstance(passage, nodes.row)
            while not (entry or isinstance(part, nodes.section | addnodes.desc | nodes.document)):
                part = part.parent
            parts.setdefault(part, []).append(passage)
        for part, passages in parts.items():
            title = part[0]["fullname"] if isinstance(part, addnodes.desc) else _text(part[0])
            yield name, app.env.titles[name].astext(), title, passages


def index(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    with TemporaryDirectory() as folder:
        for number, (name, chapter, title, passages) in enumerate(_records(app)):
            # Pagefind tells which heading a match is under, so each passage poses as one.
            body = "".join(f'<h6 id="{p["ids"][0]}">{escape(_text(p))}</h6>' for p in passages)
            Path(folder, f"{number}.html").write_text(
                f'<html lang="{language()}"><head><meta charset="utf-8">'
                f'<meta data-pagefind-meta="title[content]" content="{escape(title)}">'
                f'<meta data-pagefind-meta="page[content]" content="{escape(chapter)}">'
                f'<meta data-pagefind-meta="file[content]" content="{name}.html">'
                f"</head><body>{body}</body></html>",
                encoding="utf-8",
            )
        target = Path(app.outdir, "_static/pagefind")
        options = ["--site", folder, "--output-path", str(target), "--silent"]
        subprocess.run([sys.executable, "-m", "pagefind", *options], check=True)
    for unused in target.glob("pagefind-*ui.*"):
        unused.unlink()
