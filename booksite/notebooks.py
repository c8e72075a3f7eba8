"""Copies of the pages for Jupyter. `python -m booksite.notebooks` makes those of `make lab`."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat.sign import NotebookNotary

from evalcore.text.words import _, language

from .refresh import store_outputs
from .runtime import NEWEST
from .translation import english, markdown, read, sources, translated

SITE = (
    "https://the-book.invalid/"  # the page puts its own address here, when it hands a notebook over
)
LINK = re.compile(
    r'(?:(?<=\]\()|(?<=href="))(?:([\w-]+)\.(?:ipynb|md|html)|(?=#))([^)"#]*)#?([\w-]*)'
)
WEB_ONLY = ("check", "api")
WEB_ONLY_LINK = re.compile(rf"\[([^\]]+)\]\((?:{'|'.join(WEB_ONLY)})\.md[^)]*\)")
INSTALL = """# Installs the book's package, unless one that is new enough is here already.
from importlib.metadata import distributions
from urllib.request import urlopen

found = [tuple(map(int, d.version.split("."))) for d in distributions(name="is-it-any-good")]
if max(found, default=()) < {version}:
    folder = "{folder}"
    wheel = folder + urlopen(folder + "{newest}").read().decode()
    %pip install --quiet {{wheel}}"""


def _in_language(notebook: Any) -> Any:
    """Each cell that imports the package asks for Chinese first, so that none can be skipped."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if language() != "en" and code:
        ask = f'import os\n\nos.environ["EVALCORE_LANGUAGE"] = "{language()}"\n'
        for cell in code:
            if re.search(r"^(import|from) evalcore", cell.source, re.M):
                cell.source, cell.metadata["preamble"] = ask + cell.source, ask
        store_outputs(notebook)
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


def _cell_id(anchor: str) -> str:
    return re.sub(r"[^a-z0-9]", "-", anchor)[:64]


def _with_headings_apart(cells: list[Any]) -> Iterator[Any]:
    """JupyterLab finds no heading in Chinese, but it finds a cell. So each heading starts one."""
    taken = {cell.id for cell in cells}
    for cell in cells:
        if cell.cell_type != "markdown":
            yield cell
            continue
        for text in filter(str.strip, re.split(r"^(?=##+ )", cell.source, flags=re.M)):
            part = nbformat.v4.new_markdown_cell(text.rstrip(), metadata=cell.metadata)
            heading = re.match(r"##+ (.+)", text)
            if heading and (name := _cell_id(default_slugify(heading[1]))) not in taken:
                taken.add(name)
                part.id = name
            yield part


def _working_copy(path: Path) -> Any:
    def between_copies(link: re.Match[str]) -> str:
        return f"{link[1] or path.stem}.ipynb" + f"#cell-id={_cell_id(link[3])}" * bool(link[3])

    def as_text(link: re.Match[str]) -> str:
        return _("{page} (in the web book, which `make serve` opens)", page=link[1])

    notebook = english(path)
    notebook.cells = list(_with_headings_apart(notebook.cells))
    for cell in markdown(translated(notebook, path)):
        cell.source = LINK.sub(between_copies, WEB_ONLY_LINK.sub(as_text, cell.source))
    return _in_language(notebook)


def working_copies(folder: Path) -> list[Path]:
    """Copy each page that `folder` lacks. What is there already is the reader's, and stays."""
    folder.mkdir(parents=True, exist_ok=True)
    made = []
    for path in (path for path in sources() if path.stem not in WEB_ONLY):
        if not (target := folder / f"{path.stem}.ipynb").exists():
            notebook = _working_copy(path)
            NotebookNotary().sign(notebook)  # or Jupyter would hide its pictures
            nbformat.write(notebook, target)
            made.append(target)
    return made


if __name__ == "__main__":
    print("Copying the pages…", flush=True)
    made = working_copies(folder := Path(sys.argv[1]))
    print(f"{len(made)} new copies in {folder}. For a fresh copy of a page, delete yours.")
