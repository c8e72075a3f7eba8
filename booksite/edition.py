"""Sphinx's side of the editions: it reads each page in one language, and then builds the other."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from myst_parser.mdit_to_docutils.base import default_slugify
from sphinx import addnodes, locale
from sphinx.application import Sphinx
from sphinx.util.logging import getLogger

from evalcore.text.words import language

from . import cell_tags
from .contents import LANGUAGES, Book, is_notebook, markdown, read, written
from .links import unlink_missing
from .notices import notice
from .passages import passages, plain_text
from .translation import STAY_ENGLISH, chinese, heading_mark, label, translate

SECOND = "BOOK_SECOND_EDITION"  # is set for the build that the first one starts
_english_headings: dict[str, str] = {}  # of the page that is being read


@cache
def book_of(app: Sphinx) -> Book:
    return Book(Path(app.srcdir))


def jupyter_book(source: Path, output: Path, **environment: str) -> bool:
    """Whether `jupyter-book build` passed with no warning. It writes to `output/_build/html`."""
    program = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
    options = ["--warningiserror", "--keep-going", "--quiet", "--path-output", str(output)]
    command = [*program, "build", str(source), *options]
    return not subprocess.run(
        command, env=os.environ | environment, stdout=subprocess.DEVNULL
    ).returncode


def settle(app: Sphinx, config: Any) -> None:
    os.environ["EVALCORE_LANGUAGE"] = os.environ.get(SECOND) or book_of(app).editions[0]
    config.language = LANGUAGES[language()][0].replace("-", "_")
    # Sphinx has loaded its own words, such as "Note", before it asks the extensions.
    locale.init([os.path.dirname(locale.__file__)], config.language)
    config.html_title = label(book_of(app), config.html_title)
    config.myst_heading_slug_func = f"{__name__}.slug"


def outdated(app: Sphinx, env: Any, added: Any, changed: Any, removed: set[str]) -> set[str]:
    """All of them: a page also depends on the contents, its catalogue and the package."""
    return set(env.found_docs)


def read_page(app: Sphinx, name: str, source: list[str]) -> None:
    book, page = book_of(app), Path(app.env.doc2path(name))
    if page not in book.pages:
        return
    notebook, name = read(page), book.name_of(page)
    _note_headings(book, page, notebook)
    if (left := translate(book, page, notebook)) and page.stem not in STAY_ENGLISH:
        notice(name, f"passages that the Chinese edition shows in English: {left}")
    missing = unlink_missing(book, page, notebook)
    if missing and SECOND not in os.environ:
        notice(name, f"links are now plain text, as _toc.yml lacks {', '.join(missing)}")
    if is_notebook(page):
        for cause in cell_tags.prepare(app, notebook):
            if SECOND not in os.environ:
                notice(name, cause)
    source[0] = written(notebook, page)


def _note_headings(book: Book, page: Path, notebook: Any) -> None:
    _english_headings.clear()
    for each in (each for cell in markdown(notebook) for each in passages(cell.source)):
        if each.kind == "heading" and language() != "en":
            shown = chinese(book, page, each.text) or each.text + heading_mark()
            _english_headings[plain_text(shown)] = plain_text(each.text)


def slug(heading: str) -> str:
    return default_slugify(_english_headings.get(heading, heading))


def keep_anchors(app: Sphinx, doctree: nodes.document) -> None:
    """So that a link, and the switch, lead to the same section in either language."""
    for section in doctree.findall(nodes.section):
        if (anchor := nodes.make_id(section.get("slug", ""))) and anchor not in section["ids"]:
            section["ids"].insert(0, anchor)


def translate_contents(app: Sphinx, doctree: nodes.document) -> None:
    book = book_of(app)
    for part in doctree.findall(addnodes.toctree):
        part["caption"] = part["rawcaption"] = part["caption"] and label(book, part["caption"])
        part["entries"] = [(title and label(book, title), page) for title, page in part["entries"]]


def build_the_second(app: Sphinx, error: Exception | None) -> None:
    has_failed = error or (app.keep_going and app._warncount)
    if has_failed or SECOND in os.environ or app.builder.name != "html":
        return
    for edition in book_of(app).editions[1:]:
        scratch, target = Path(app.outdir).with_name(edition), Path(app.outdir, edition)
        shutil.rmtree(scratch, ignore_errors=True)
        if not jupyter_book(Path(app.srcdir), scratch, **{SECOND: edition}):
            getLogger(__name__).warning(f"The {edition} edition has the faults above.")
        if (built := scratch / "_build/html").exists():
            shutil.rmtree(built / "_static/runtime")  # it uses the first edition's
            shutil.rmtree(target, ignore_errors=True)
            built.rename(target)
