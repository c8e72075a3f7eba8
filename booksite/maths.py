"""Maths as MathML. A root or a bracket stretches only in a maths font, so each page brings one."""

import re
import unicodedata
from html import unescape
from importlib.resources import files
from io import BytesIO

from docutils import nodes
from fontTools import subset
from fontTools.ttLib import TTFont
from latex2mathml.converter import convert
from sphinx.writers.html5 import HTML5Translator

FONT = files("ziamath.fonts") / "STIXTwoMath-Regular.ttf"
NOTICES = [0, 13, 14]  # the font's copyright and licence, which stay in it
# A browser draws a lone letter in italics, which are characters of their own.
ITALIC = {
    unicodedata.normalize("NFKC", each): each
    for each in map(chr, [0x210E, *range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D715)])
}


def _mathml(node: nodes.Element, display: str) -> str:
    """Words become names, because Chromium puts no space around a sign between two texts."""
    markup = str(convert(node.astext(), display=display))
    return re.sub(
        "<mtext>(.*?)</mtext>", r'<mi class="ev-word" mathvariant="normal">\1</mi>', markup
    )


def inline(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(_mathml(node, "inline"))
    raise nodes.SkipNode


def block(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(f'<div class="ev-maths">{_mathml(node, "block")}</div>')
    raise nodes.SkipNode


def font_for(html: str) -> bytes | None:
    """STIX Two Math as WOFF2, cut down to the signs in this page's formulas."""
    if "<math" not in html:
        return None
    tokens = re.findall(r'<m[ino]\b(?! class="ev-word")([^>]*)>([^<]*)', html)
    signs = [text if "normal" in how else ITALIC.get(unescape(text), text) for how, text in tokens]
    options = subset.Options(hinting=False, layout_features=[], name_IDs=NOTICES)
    cutter = subset.Subsetter(options)
    cutter.populate(text=unescape(" ".join(signs)) + " √" * ("<msqrt" in html or "<mroot" in html))
    font = TTFont(BytesIO(FONT.read_bytes()), recalcTimestamp=False)
    cutter.subset(font)
    font.flavor = "woff2"
    font.save(file := BytesIO())
    return file.getvalue()
