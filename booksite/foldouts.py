"""What opens at a click, as plain `<details>`. Jupyter Book's own theme uses a script for these."""

from collections.abc import Sequence
from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.locale import admonitionlabels

from evalcore.text.words import _


def fold(
    title: str, content: Sequence[nodes.Node], classes: str = "", shown: bool = False
) -> list[nodes.Node]:
    start = f'<details class="{classes}"{" open" * shown}><summary>{escape(title)}</summary>'
    return [
        nodes.raw("", start, format="html"),
        *content,
        nodes.raw("", "</details>", format="html"),
    ]


def fold_toggles(app: Sphinx, doctree: nodes.document) -> None:
    """`{toggle}`, and any admonition with `:class: dropdown`."""
    for box in list(doctree.findall(nodes.Element)):
        is_admonition, classes = isinstance(box, nodes.Admonition), box["classes"]
        if "toggle" in classes or (is_admonition and "dropdown" in classes):
            titled = box.children and isinstance(box[0], nodes.title)
            title = box.pop(0).astext() if titled else admonitionlabels.get(box.tagname, _("Show"))
            kinds = " ".join(["admonition", box.tagname, *classes]) * is_admonition
            inside = fold(str(title), box.children, kinds, "toggle-shown" in classes)
            box.parent.replace(box, nodes.container("", *inside, ids=box["ids"]))
