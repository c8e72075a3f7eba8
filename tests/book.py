"""What the tests need to read and run the chapters."""

import re
import runpy
from pathlib import Path

import nbformat

from booksite.cells import DRAWS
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
    lab: page
    for page in CHAPTERS
    for cell in NOTEBOOKS[page]
    for lab in re.findall(r"labs\.(\w+)\(\)", cell.source)
}


def runnable(page):
    return [c for c in NOTEBOOKS[page] if c.cell_type == "code" and not DRAWS.search(c.source)]


def stored_text(cell):
    return "\n".join(out.get("text") or out.data.get("text/plain", "") for out in cell.outputs)


def code_blocks(markdown, language="python"):
    return re.findall(rf"```{language}\n(.*?)```", markdown, flags=re.S)


def new_runner():
    """The `run` function of the page's Python, with no cell run yet."""
    run = runpy.run_path(str(ROOT / "booksite/static/runner.py"))["run"]

    def collect(sources, originals=None):
        sent = []
        run(sources, originals or sources, lambda *message: sent.append(message))
        return sent

    return collect


def run_instead(page, cell, source):
    """What the page prints when `cell` is edited to `source` and run."""
    earlier = runnable(page)[: runnable(page).index(cell)]
    sent = new_runner()([*(each.source for each in earlier), source])
    assert "error" not in dict(sent), sent
    return "".join(text for _, text in sent)
