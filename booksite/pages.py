"""What the theme's template needs for each page."""

import re
import shutil
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from docutils import nodes
from myst_nb.sphinx_ import NbMetadataCollector
from rcssmin import cssmin
from rjsmin import jsmin
from sphinx.application import Sphinx

from evalcore.files.records import MOST_BYTES
from evalcore.labs.engine.page import PLAYER
from evalcore.labs.engine.view import stylesheet
from evalcore.text.words import language

from . import maths, moved, notebooks, questions, runtime
from .banners import banner
from .contents import LANGUAGES, is_notebook
from .edition import book_of
from .own_file import form
from .own_file.page import STYLE
from .words import page_words

HERE = Path(__file__).parent
STATIC = HERE / "static"
DESIGN = "sphinx-design.min.css"  # for {dropdown}, {card} and {tab-set}
THEBE = ('<script type="text/x-thebe-config">', "<script>kernelName =")
FRAMES = re.compile(r"<script data-frames>(.*?)</script>", re.S)


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def _publish(app: Sphinx, name: str, content: bytes) -> str:
    """Write a file under `_static`, named after its content so that no old copy is ever used."""
    file = f"_static/{name.format(_digest(content))}"
    Path(app.outdir, file).parent.mkdir(parents=True, exist_ok=True)
    Path(app.outdir, file).write_bytes(content)
    return file


@cache
def _script(*names: str) -> bytes:
    return str(jsmin("\n".join((STATIC / name).read_text("utf-8") for name in names))).encode()


def remove_old_pages(app: Sphinx) -> None:
    """Sphinx would leave the pages of a dropped chapter or edition. Other files are not ours."""
    for page in Path(app.outdir).rglob("*.html"):
        if re.search(b'<header class="ev-bar">|<a class="ev-moved"', page.read_bytes()):
            page.unlink()
            page.with_suffix(".html.gz").unlink(missing_ok=True)  # which `make serve` adds
    for downloads in list(Path(app.outdir).rglob("_sources")):
        shutil.rmtree(downloads)


def prepare(app: Sphinx) -> None:
    """Put Python into the site, and gather what every page shares."""
    if app.builder.format != "html":
        return
    app.builder.search = False  # type: ignore[attr-defined]  # ours is in search.py
    folder = Path(app.outdir, "_static", "runtime")
    places = runtime.assemble(Path(app.srcdir), folder)
    for name in ("editor.js", "worker.js"):  # loaded when they are first needed
        (folder.parent / name).write_bytes(_script(name))
    app.config.html_context |= {
        "places": places,
        "typefaces": runtime.typefaces(Path(app.srcdir), folder.parent),
        "words": page_words(runtime.megabytes(folder)),
        "icon": "data:image/svg+xml," + quote((STATIC / "icon.svg").read_text("utf-8").strip()),
        "inline_css": cssmin(stylesheet() + (HERE / "theme/book.css").read_text("utf-8")),
        "inline_js": jsmin(PLAYER.read_text("utf-8")),
    }


def drop_thebe(app: Sphinx, doctree: nodes.document, name: str) -> None:
    """Jupyter Book ends every page with settings for its own way of running code."""
    for node in list(doctree.findall(nodes.raw)):
        if node.astext().lstrip().startswith(THEBE):
            node.parent.remove(node)


def fill(app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    source, pathto = Path(app.env.doc2path(name)), context["pathto"]
    context["notebook"] = doctree is not None and is_notebook(source)
    scripts = ["book.js", "store.js", "questions.js", *["search.js"] * (name == "search")]
    book, body = book_of(app), context.get("body", "")
    # The second edition is in a folder, and shares the first one's Python.
    site = context["content_root"] + "../" * bool(book.folder_of(language()))
    context["other_editions"] = [
        (*LANGUAGES[each], f"{site}{book.folder_of(each)}{quote(name)}.html")
        for each in book.editions
        if each != language()
    ]
    context["language"] = LANGUAGES[language()][0]
    own = book.root / "_static"
    context["stylesheets"] = [
        *[DESIGN] * ('class="sd-' in body),
        *(path.relative_to(own).as_posix() for path in sorted(own.rglob("*.css"))),
    ]
    page = book.name_of(source)
    context["banner"] = banner(page)
    context["settings"] = {"page": page, "words": context["words"], "site": site}
    context["settings"] |= moved.settings(app, name)
    context["settings"]["questions"] = questions.settings(app, name)

    def with_python(module: str, unused: str, *more: str) -> None:
        scripts.extend(["python.js", *more])
        places = {key: place for key, place in context["places"].items() if key != unused}
        version = _digest(_script("editor.js", "worker.js"))
        context["settings"] |= {"places": places, "module": module, "version": f"?v={version}"}

    if form.PLACE in body:
        context["wide"] = True
        with_python("booksite.own_file.calls", "session", "check.js")
        context["inline_css"] += cssmin(STYLE.read_text("utf-8"))
        taught = {
            term: address
            for address, terms in form.TAUGHT_IN.items()
            for term in terms
            if book.page_at(source.parent / address.partition("#")[0])
        }
        context["settings"] |= {"lessons": taught, "mostBytes": MOST_BYTES}
        context["body"] = context["body"].replace(form.PLACE, form.form())
    if context["notebook"]:
        more = ("cells.js", "running.js", "keeping.js")
        with_python("booksite.session.running", "own_file", *more)
        context["settings"] |= {"siteMark": notebooks.SITE}
        context["body"] = _with_later_labs_apart(app, context["body"], pathto)
        target = Path(app.outdir, "_sources", f"{name}.ipynb")
        target.parent.mkdir(parents=True, exist_ok=True)
        was_run = bool(NbMetadataCollector.get_exec_data(app.env, name))
        files = {
            Path(app.srcdir, path): f"{folder}/{copy}"
            for folder, copies in [("_images", app.env.images), ("_downloads", app.env.dlfiles)]
            for path, (_, copy) in copies.items()
        }
        wheel = context["places"]["evalcore"]
        nbformat.write(notebooks.for_download(book, source, wheel, was_run, files), target)
    if font := maths.font_for(context.get("body", "")):
        context["maths_font"] = pathto(_publish(app, "maths/{}.woff2", font), 1)
    context["script"] = pathto(_publish(app, "page-{}.js", _script(*scripts)), 1)


def _with_later_labs_apart(app: Sphinx, body: str, pathto: Any) -> str:
    """Only the first lab's frames stay in the page. book.js loads the others after it."""
    for found in list(FRAMES.finditer(body))[1:]:
        file = pathto(_publish(app, "labs/{}.js", found[1].encode()), 1)
        body = body.replace(found[0], f'<script data-frames-at="{file}"></script>')
    return body
