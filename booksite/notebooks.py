"""Copies of the pages for Jupyter. `python -m booksite.notebooks` makes those of `make lab`."""

import os
import posixpath
import re
from argparse import ArgumentParser
from collections.abc import Iterator
from copy import copy
from itertools import pairwise
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat.sign import NotebookNotary

from evalcore.text.words import _, language

from .contents import SUFFIXES, Book, is_notebook, markdown, read
from .links import Link, relink, unlink_missing
from .passages import passages, plain_text
from .refresh import store_outputs
from .runtime import NEWEST
from .translation import translate

SITE = (
    "https://the-book.invalid/"  # the page puts its own address here, when it hands a notebook over
)
WEB_ONLY = ("check", "api")
INSTALL = """# Installs the book's package, unless one that is new enough is here already.
from importlib.metadata import distributions
from urllib.request import urlopen

found = [tuple(map(int, d.version.split("."))) for d in distributions(name="is-it-any-good")]
if max(found, default=()) < {version}:
    folder = "{folder}"
    wheel = folder + urlopen(folder + "{newest}").read().decode()
    %pip install --quiet {{wheel}}"""


def _ask_for_language(notebook: Any) -> None:
    """Each cell that imports the package asks for Chinese first, so that none can be skipped."""
    ask = f'import os\n\nos.environ["EVALCORE_LANGUAGE"] = "{language()}"\n'
    for cell in notebook.cells * (language() != "en"):
        imports = cell.cell_type == "code" and re.search(
            r"^(import|from) evalcore", cell.source, re.M
        )
        if imports and not cell.source.startswith("%%"):  # which must stay on the first line
            cell.source, cell.metadata["preamble"] = ask + cell.source, ask


def for_download(book: Book, page: Path, wheel: str, run: bool, files: dict[Path, str]) -> Any:
    """A notebook that stands alone: it can install the package, and its links lead to the site.

    `files` has the place in the site of each picture and linked file.
    """

    def on_the_site(link: Link) -> str:
        path = (link.page or page).relative_to(book.root).with_suffix(".html").as_posix()
        anchor = link.anchor.lstrip("0123456789-")  # as docutils makes ids
        address = f"{SITE}{book.folder_of(language())}{quote(path)}{link.query}#{anchor}"
        return link.to(address.rstrip("#"))

    translate(book, page, notebook := read(page))
    unlink_missing(book, page, notebook)
    relink(book, page, notebook, on_the_site)
    for cell in markdown(notebook):
        for path, name in files.items():
            here = quote(path.relative_to(page.parent, walk_up=True).as_posix())
            there = f"{SITE}{book.folder_of(language())}{quote(name)}"
            cell.source = re.sub(
                rf'(\]\(|src=")(\./)?{re.escape(here)}', rf"\1{there}", cell.source
            )
    _ask_for_language(notebook)
    if run:  # the stored outputs are English, and may be of code that has been edited since
        store_outputs(notebook, page, allow_errors=True)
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
        headings = {
            start: each.text
            for each in passages(cell.source)
            if cell.source.startswith("##", start := cell.source.rfind("\n", 0, each.start) + 1)
        }
        for start, end in pairwise(sorted({0, *headings, len(cell.source)})):
            part = copy(cell)
            part.source, part.id = cell.source[start:end].rstrip(), f"{cell.id[:56]}-{start}"
            name = _cell_id(default_slugify(plain_text(headings.get(start, ""))))
            if name and name not in taken:
                taken.add(name)
                part.id = name
            yield part


def _working_copy(book: Book, page: Path) -> Any:
    def between_copies(link: Link) -> str:
        target = link.page or page
        if target.stem in WEB_ONLY:
            return _("{page} (in the web book, which `make serve` opens)", page=link.text)
        path = posixpath.relpath(book.name_of(target), posixpath.dirname(book.name_of(page)) or ".")
        return link.to(
            f"{quote(path)}.ipynb" + f"#cell-id={_cell_id(link.anchor)}" * bool(link.anchor)
        )

    notebook = read(page)
    notebook.cells = list(_with_headings_apart(notebook.cells))
    translate(book, page, notebook)
    unlink_missing(book, page, notebook)
    relink(book, page, notebook, between_copies)
    _ask_for_language(notebook)
    if language() != "en" and is_notebook(page):
        store_outputs(notebook, page, allow_errors=True)
    return notebook


def working_copies(folder: Path) -> list[Path]:
    """Copy each page that `folder` lacks. What is there already is the reader's, and stays."""
    book, made = Book(), []
    for page in (page for page in book.pages if page.stem not in WEB_ONLY):
        if not (target := folder / f"{book.name_of(page)}.ipynb").exists():
            notebook = _working_copy(book, page)
            NotebookNotary().sign(notebook)  # or Jupyter would hide its pictures
            target.parent.mkdir(parents=True, exist_ok=True)
            nbformat.write(notebook, target)
            made.append(target)
            _copy_data_and_images(page, target.parent)
    return made


def _copy_data_and_images(page: Path, folder: Path) -> None:
    """The files beside the page, or below it, whose names it mentions."""
    text = page.read_text("utf-8")
    for path in page.parent.rglob("*.*"):
        name = path.relative_to(page.parent).as_posix()
        if (
            path.is_file()
            and path.suffix not in SUFFIXES
            and name in text
            and not (folder / name).exists()
        ):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            path.copy(folder / name)


if __name__ == "__main__":
    parser = ArgumentParser(
        description="Copy the pages, in EVALCORE_LANGUAGE or the first edition."
    )
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    os.environ.setdefault("EVALCORE_LANGUAGE", Book().editions[0])
    print("Copying the pages…", flush=True)
    made = working_copies(folder)
    print(f"{len(made)} new copies in {folder}. For a fresh copy of a page, delete yours.")
