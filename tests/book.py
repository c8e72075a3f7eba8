"""What the tests need to read and run the chapters."""

import re
import runpy
from pathlib import Path

import nbformat

from booksite.cells import role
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


def new_session():
    """The page's `run(source, index, above)`, with no cell run yet. It gives what was sent."""
    run = runpy.run_path(str(ROOT / "booksite/static/session.py"))["run"]

    def collect(*arguments):
        sent = []
        run(lambda *message: sent.append(message), *arguments)
        return sent

    return collect


def run_instead(page, cell, source):
    """What the page prints when `cell` is edited to `source` and run."""
    chain = [c.source for c in runnable(page)[: runnable(page).index(cell)] if role(c) == "chain"]
    run = new_session()
    for index, each in enumerate([*chain, source]):
        sent = run(each, index, index - 1)
        assert "error" not in dict(sent), sent
    return "".join(text for _, text in sent)
