"""Maths as MathML, which needs no script and no font."""

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.writers.html5 import HTML5Translator

ROOT = '<mrow class="ev-root"><mi class="ev-unseen">√</mi>'  # book.css draws the sign


def _mathml(node: nodes.Element, display: str) -> str:
    markup = convert(node.astext(), display=display)
    return markup.replace("<msqrt>", ROOT).replace("</msqrt>", "</mrow>")


def inline(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(_mathml(node, "inline"))
    raise nodes.SkipNode


def block(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(f'<div class="ev-maths">{_mathml(node, "block")}</div>')
    raise nodes.SkipNode
