"""Page markup that plain Markdown cannot give: maths with no script, and skippable sections."""

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator


def inline_maths(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(convert(node.astext()))
    raise nodes.SkipNode


def block_maths(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(f'<div class="ev-maths">{convert(node.astext(), display="block")}</div>')
    raise nodes.SkipNode


def mark_deeper_sections(app: Sphinx, doctree: nodes.document) -> None:
    for section in doctree.findall(nodes.section):
        if section[0].astext().startswith("Deeper:"):
            section["classes"].append("ev-deeper")
