"""Copies of the pages for Jupyter. `python -m booksite.notebooks` makes those of `make lab`."""

import re
import sys
from pathlib import Path
from typing import Any

import nbformat
from docutils.nodes import make_id
from nbformat.sign import NotebookNotary

CHAPTERS = Path(__file__).parent.parent / "chapters"
SITE = (
    "https://the-book.invalid/"  # the page puts its own address here, when it hands a notebook over
)
LINK = re.compile(
    r'(?:(?<=\]\()|(?<=href="))(?:([\w-]+)\.(?:ipynb|md|html)|(?=#))([^)"#]*)#?([\w-]*)'
)
INCLUDE = re.compile(r"```\{include\} (.+)\n```")
INSTALL = """# Installs the book's package, unless it is here already.
from importlib.metadata import distributions

if not any(distributions(name="is-it-any-good")):
    %pip install --quiet {wheel}"""
ONLY_ON_THE_SITE = ("api", "check")


def read(path: Path) -> Any:
    """A page as a notebook, even if it is Markdown."""
    if path.suffix == ".ipynb":
        return nbformat.read(path, as_version=4)
    text = INCLUDE.sub(
        lambda found: (path.parent / found[1]).read_text("utf-8"), path.read_text("utf-8")
    )
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])


def _markdown(notebook: Any) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "markdown"]


def for_download(path: Path, wheel: str) -> Any:
    """A notebook that stands alone: it can install the package, and its links lead to the site."""

    def on_the_site(link: re.Match[str]) -> str:
        return f"{SITE}chapters/{link[1] or path.stem}.html{link[2]}#{link[3]}".rstrip("#")

    notebook = read(path)
    for cell in _markdown(notebook):
        cell.source = LINK.sub(on_the_site, cell.source)
    install = INSTALL.format(wheel=f"{SITE}_static/runtime/{wheel.partition('?')[0]}")
    notebook.cells.insert(0, nbformat.v4.new_code_cell(install, id="install"))
    return notebook


def _in_jupyter(page: str, anchor: str, pages: dict[str, Any]) -> str:
    """Jupyter names a heading by its words, with their capitals."""
    if page not in pages:
        return f"http://localhost:8000/chapters/{page}.html"
    heading = ""
    for cell in pages[page].cells:
        for heading in re.findall(r"^#+ (.+)", cell.source * (cell.cell_type == "markdown"), re.M):
            if anchor and make_id(f"a {heading}") == f"a-{anchor}":
                return f"{page}.ipynb#{heading.replace(' ', '-')}"
        if anchor.startswith("lab-") and cell.id == anchor.replace("_", "-"):
            return f"{page}.ipynb#{heading.replace(' ', '-')}"
    return f"{page}.ipynb"


def working_copies(folder: Path) -> list[Path]:
    """Copy each page that `folder` lacks. What is there already is the reader's, and stays."""
    sources = sorted([*CHAPTERS.glob("*.ipynb"), *CHAPTERS.glob("*.md")])
    pages = {path.stem: read(path) for path in sources if path.stem not in ONLY_ON_THE_SITE}
    folder.mkdir(exist_ok=True)

    def between_copies(link: re.Match[str]) -> str:
        return _in_jupyter(link[1] or name, link[3], pages)

    made = []
    for name, notebook in pages.items():
        if not (target := folder / f"{name}.ipynb").exists():
            for cell in _markdown(notebook):
                cell.source = LINK.sub(between_copies, cell.source)
            NotebookNotary().sign(notebook)  # or Jupyter would hide its pictures
            nbformat.write(notebook, target)
            made.append(target)
    return made


if __name__ == "__main__":
    made = working_copies(folder := Path(sys.argv[1]))
    print(f"{len(made)} new copies in {folder}. For a fresh copy of a page, delete yours.")
