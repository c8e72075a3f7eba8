"""Copies of the pages for Jupyter. `python -m booksite.notebooks` makes those of `make lab`."""

import re
import sys
from pathlib import Path
from typing import Any

import nbformat
from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat.sign import NotebookNotary

from evalcore._support.words import language

from .runtime import NEWEST
from .translation import english, markdown, read, sources, translator

SITE = (
    "https://the-book.invalid/"  # the page puts its own address here, when it hands a notebook over
)
LINK = re.compile(
    r'(?:(?<=\]\()|(?<=href="))(?:([\w-]+)\.(?:ipynb|md|html)|(?=#))([^)"#]*)#?([\w-]*)'
)
INSTALL = """# Installs the book's package, unless one that is new enough is here already.
from importlib.metadata import distributions
from urllib.request import urlopen

found = [tuple(map(int, d.version.split("."))) for d in distributions(name="is-it-any-good")]
if max(found, default=()) < {version}:
    folder = "{folder}"
    wheel = folder + urlopen(folder + "{newest}").read().decode()
    %pip install --quiet {{wheel}}"""


def _in_language(notebook: Any) -> Any:
    """A Chinese notebook asks for Chinese labs, and drops the outputs that were made in English."""
    if language() != "en":
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
        ask = f'import os\n\nos.environ["EVALCORE_LANGUAGE"] = "{language()}"'
        notebook.cells.insert(0, nbformat.v4.new_code_cell(ask, id="language"))
    return notebook


def for_download(path: Path, wheel: str) -> Any:
    """A notebook that stands alone: it can install the package, and its links lead to the site."""

    folder = "" if language() == "en" else f"{language()}/"

    def on_the_site(link: re.Match[str]) -> str:
        anchor = link[3].lstrip("0123456789-")  # as docutils makes ids
        return f"{SITE}{folder}chapters/{link[1] or path.stem}.html{link[2]}#{anchor}".rstrip("#")

    notebook = _in_language(read(path))
    for cell in markdown(notebook):
        cell.source = LINK.sub(on_the_site, cell.source)
    version = tuple(map(int, wheel.split("-")[1].split(".")))
    install = INSTALL.format(version=version, folder=f"{SITE}_static/runtime/", newest=NEWEST)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(install, id="install"))
    return notebook


def _in_jupyter(page: str, anchor: str, pages: dict[str, Path]) -> str:
    """Jupyter names a heading by its words, with their capitals."""
    if page not in pages:
        return f"http://localhost:8000/{'zh/' * (language() == 'zh')}chapters/{page}.html"
    heading = ""
    for cell in english(pages[page]).cells:
        for heading in re.findall(r"^#+ (.+)", cell.source * (cell.cell_type == "markdown"), re.M):
            if default_slugify(heading) == anchor:
                break
        if anchor in (default_slugify(heading), cell.id.replace("-", "_").replace("_", "-", 1)):
            return f"{page}.ipynb#{translator(pages[page])(heading).replace(' ', '-')}"
    return f"{page}.ipynb"


def working_copies(folder: Path) -> list[Path]:
    """Copy each page that `folder` lacks. What is there already is the reader's, and stays."""
    pages = {path.stem: path for path in sources() if path.stem != "check"}
    folder.mkdir(parents=True, exist_ok=True)

    def between_copies(link: re.Match[str]) -> str:
        return _in_jupyter(link[1] or name, link[3], pages)

    made = []
    for name, path in pages.items():
        if not (target := folder / f"{name}.ipynb").exists():
            notebook = _in_language(read(path))
            for cell in markdown(notebook):
                cell.source = LINK.sub(between_copies, cell.source)
            NotebookNotary().sign(notebook)  # or Jupyter would hide its pictures
            nbformat.write(notebook, target)
            made.append(target)
    return made


if __name__ == "__main__":
    made = working_copies(folder := Path(sys.argv[1]))
    print(f"{len(made)} new copies in {folder}. For a fresh copy of a page, delete yours.")
