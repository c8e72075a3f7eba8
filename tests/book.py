"""What the tests need to read and run the chapters."""

import re
from collections import defaultdict
from pathlib import Path

import nbformat

from booksite.cell_tags import role
from booksite.session.running import Session
from evalcore import labs

ROOT = Path(__file__).parent.parent
NOTEBOOKS = {
    path.stem: nbformat.read(path, as_version=4).cells
    for path in sorted(ROOT.glob("chapters/*.ipynb"))
}
CHAPTERS = [name for name in NOTEBOOKS if name[0] in "12345"]
PAGES = [*NOTEBOOKS, *sorted(path.stem for path in ROOT.glob("chapters/*.md"))]
LABS = [name for name in labs.__all__ if name != "Lab"]
LAB_PAGE = {
    re.search(r"labs\.(\w+)", cell.source)[1]: page
    for page in reversed(NOTEBOOKS)
    for cell in NOTEBOOKS[page]
    if role(cell) == "lab"
}


def runnable(page):
    return [c for c in NOTEBOOKS[page] if c.cell_type == "code" and role(c) != "lab"]


def stored_text(cell):
    return "\n".join(out.get("text") or out.data.get("text/plain", "") for out in cell.outputs)


def code_blocks(markdown, language="python"):
    return re.findall(rf"```{language}\n(.*?)```", markdown, flags=re.S)


def broken_links(folder):
    """Those between the notebooks of `make lab` that lead to no notebook, or to no cell in it."""
    books = {path.name: nbformat.read(path, 4).cells for path in folder.glob("*.ipynb")}
    text = "\n".join(
        c.source for cells in books.values() for c in cells if c.cell_type == "markdown"
    )
    places = {*books, *(f"{name}#cell-id={c.id}" for name, cells in books.items() for c in cells)}
    links = re.findall(r'(?:\]\(|href=")(?!https:)([^)"]*)', text)
    assert len(links) > 100
    return [link for link in links if link not in places]


class Page:
    """The page's Python, driven as running.js drives it."""

    def __init__(self):
        self.session, self.looks, self.steps = Session(), "{}", 0

    def run(self, *sources):
        """Press Run on the last of these cells. Gives what it sent."""
        index, sent = -1, []
        while index < len(sources) - 1:
            sent.clear()
            index = self.session.step(lambda *part: sent.append(part), sources, True, self.looks)
            assert index >= 0, "That needs a new Python, so test it in a browser."
            self.looks, self.steps = dict(sent).get("looks", self.looks), self.steps + 1
        return [part for part in sent if part[0] not in ("cell", "looks")]

    def text(self, *sources):
        return "".join(text for _, text in self.run(*sources))


def run_instead(page, cell, source):
    """What the page prints when `cell` is edited to `source` and run."""
    above = [each.source for each in runnable(page)[: runnable(page).index(cell)]]
    sent = _pages[page].run(*above, source)
    assert "error" not in dict(sent), sent
    return "".join(text for _, text in sent)


_pages = defaultdict(Page)
