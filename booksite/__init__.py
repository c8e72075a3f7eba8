"""The Sphinx extension and theme that turn the notebooks into the published book."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sphinx.application import Sphinx


def setup(app: Sphinx) -> dict[str, Any]:
    from jupyter_cache.executors import utils as running

    # Serving the book needs none of these.
    from . import cell_tags, edition, foldouts, maths, moved, notices, pages, search
    from .refresh import KERNEL_OPTIONS

    os.environ["EVALCORE_WEB"] = "1"  # the notebooks' kernels inherit it, and bake their labs
    # A kernel may send half a line. MyST-NB's nb_merge_streams would end the line there.
    running.executenb = partial(
        running.executenb, coalesce_streams=True, extra_arguments=KERNEL_OPTIONS
    )
    notices.excuse_broken_links()
    app.add_html_theme("book", str(Path(__file__).with_name("theme")))
    app.connect("config-inited", _settle)
    app.connect("config-inited", edition.settle)
    app.connect("env-get-outdated", edition.outdated)
    app.connect("source-read", edition.read_page)
    app.connect("doctree-read", edition.keep_anchors, priority=100)  # before the contents are read
    app.connect("doctree-read", edition.translate_contents, priority=400)
    app.connect("builder-inited", pages.remove_old_pages)
    app.connect("builder-inited", pages.prepare)
    app.connect("doctree-read", cell_tags.mark_cells)
    app.connect("doctree-read", foldouts.fold_toggles)
    app.connect("doctree-read", search.number_passages)
    app.connect("doctree-resolved", pages.drop_thebe, priority=600)
    app.connect("html-collect-pages", search.page)
    app.connect("html-collect-pages", moved.old_addresses)
    app.connect("html-page-context", pages.fill)
    app.connect("build-finished", search.index)
    app.connect("build-finished", edition.build_the_second)
    app.add_html_math_renderer("mathml", (maths.inline, None), (maths.block, None))
    return {"parallel_read_safe": True}


def _settle(app: Sphinx, config: Any) -> None:
    """Jupyter Book fills in the options of its own theme. This one takes two of them."""
    options, config.html_theme_options = config.html_theme_options, {}
    config.html_context |= {key: options.get(key) for key in ("announcement", "extra_footer")}
