"""Sphinx's side of the two languages: translated pages that keep their English anchors."""

from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from myst_parser.mdit_to_docutils.base import default_slugify
from sphinx import addnodes
from sphinx.application import Sphinx

from evalcore.text.words import _, language

from .translation import catalogue, catalogue_path, read, sources

TAGS = {"en": "en", "zh": "zh-CN"}


@cache
def _english() -> dict[str, str]:
    """The English of each translated passage."""
    messages = (each for page in sources() for each in catalogue(catalogue_path(page)))
    return {str(each.string): str(each.id) for each in messages if each.id}


def slug(heading: str) -> str:
    return default_slugify(_english().get(heading, heading))


def settle(app: Sphinx, config: Any) -> None:
    config.language = TAGS[language()].replace("-", "_")
    config.myst_heading_slug_func = f"{__name__}.slug"


def translate(app: Sphinx, name: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(name))
    if language() != "en" and path in sources():
        notebook = read(path)
        source[0] = (
            nbformat.writes(notebook) if path.suffix == ".ipynb" else notebook.cells[0].source
        )


def keep_anchors(app: Sphinx, doctree: nodes.document) -> None:
    """So that a link, and the switch, lead to the same section in either language."""
    for section in doctree.findall(nodes.section):
        if (anchor := nodes.make_id(section.get("slug", ""))) and anchor not in section["ids"]:
            section["ids"].insert(0, anchor)
    parts = {
        "Chapters": _("Chapters"),
        "Take it with you": _("Take it with you"),
        "Reference": _("Reference"),
    }
    for toctree in doctree.findall(addnodes.toctree):
        toctree["caption"] = toctree["rawcaption"] = parts[toctree["caption"]]
