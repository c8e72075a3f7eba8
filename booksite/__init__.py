"""The Sphinx extension that turns the notebooks into the published book."""

import os
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from evalcore.labs.engine.page import PLAYER
from evalcore.labs.engine.view import STYLESHEET

from . import cells, markup, runtime

STATIC = Path(__file__).parent / "static"


def _drop_icon_script(app: Sphinx, error: Exception | None) -> None:
    """The theme's icons show from its font. This script would more than double a page's weight."""
    if error is None:
        Path(app.outdir, "_static/scripts/fontawesome.js").write_text("")


def _add_assets(app: Sphinx, config: Any) -> None:
    config.html_static_path += [str(path) for path in (STATIC, PLAYER, STYLESHEET)]
    for stylesheet in (STYLESHEET.name, "book.css"):
        app.add_css_file(stylesheet, priority=900)
    for script in (PLAYER.name, "book.js"):
        app.add_js_file(script, loading_method="defer")


def setup(app: Sphinx) -> dict[str, Any]:
    os.environ["EVALCORE_WEB"] = "1"  # the notebooks' kernels inherit it, and bake their labs
    app.connect("config-inited", _add_assets)
    app.connect("builder-inited", runtime.install)
    app.connect("doctree-read", cells.mark_runnable)
    app.connect("doctree-read", markup.mark_deeper_sections)
    app.connect("build-finished", _drop_icon_script)
    app.add_html_math_renderer("mathml", (markup.inline_maths, None), (markup.block_maths, None))
    return {"parallel_read_safe": True}
