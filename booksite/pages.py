"""What the theme's template needs for each page."""

import re
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from sphinx.application import Sphinx

from evalcore._support.words import language
from evalcore.labs.engine.page import PLAYER
from evalcore.labs.engine.view import stylesheet

from . import edition, notebooks, runtime
from .own_file import form
from .own_file.page import STYLE
from .words import page_words

HERE = Path(__file__).parent
FRAMES = re.compile(r"<script data-frames>(.*?)</script>", re.S)


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def prepare(app: Sphinx) -> None:
    """Put Python into the site, and gather what every page shares."""
    folder = Path(app.outdir, "_static", "runtime")
    places = runtime.assemble(Path(app.srcdir), folder)
    scripts = sorted(path for path in HERE.glob("static/*") if path.is_file())
    app.config.html_context |= {
        "places": places,
        "words": page_words(runtime.megabytes(folder)),
        "icon": "data:image/svg+xml,"
        + quote((HERE / "static/icon.svg").read_text("utf-8").strip()),
        "inline_css": stylesheet() + (HERE / "theme/book.css").read_text("utf-8"),
        "inline_js": PLAYER.read_text("utf-8"),
        "assets_version": _digest(b"".join(path.read_bytes() for path in scripts)),
    }


def fill(app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    source = Path(app.env.doc2path(name))
    context["notebook"] = doctree is not None and source.suffix == ".ipynb"
    context["scripts"] = ["book.js"]
    # The Chinese edition is in zh/, and shares the English one's Python.
    english = language() == "en"
    site = context["content_root"] + ("" if english else "../")
    context["other_edition"] = f"{site}{'zh/' * english}{name}.html"
    context["language"] = edition.TAGS[language()]
    context["settings"] = {"page": source.stem, "words": context["words"], "site": site}
    if form.PLACE in context.get("body", ""):
        context["scripts"] += ["python.js", "check.js"]
        context["inline_css"] += STYLE.read_text("utf-8")
        context["settings"] |= {
            "places": context["places"],
            "script": "checking.py",
            **form.SETTINGS,
        }
        context["body"] = context["body"].replace(form.PLACE, form.form())
    if context["notebook"]:
        context["scripts"] += ["python.js", "cells.js", "keeping.js"]
        context["settings"] |= {
            "places": context["places"] | {"own_file": None},
            "script": "session.py",
            "siteMark": notebooks.SITE,
        }
        context["body"] = _with_later_labs_apart(app, context["body"], context["pathto"])
        target = Path(app.outdir, "_sources", f"{name}.ipynb")
        target.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebooks.for_download(source, context["places"]["evalcore"]), target)


def _with_later_labs_apart(app: Sphinx, body: str, pathto: Any) -> str:
    """Only the first lab's frames stay in the page. book.js loads the others after it."""
    for found in list(FRAMES.finditer(body))[1:]:
        file = f"_static/labs/{_digest(found[1].encode())}.js"
        Path(app.outdir, file).parent.mkdir(exist_ok=True)
        Path(app.outdir, file).write_text(found[1], encoding="utf-8")
        body = body.replace(found[0], f'<script data-frames-at="{pathto(file, 1)}"></script>')
    return body
