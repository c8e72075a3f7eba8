"""Maths as MathML. A root or a bracket stretches only in a maths font, so each page brings one."""

import re
import unicodedata
from html import unescape
from importlib.resources import files
from io import BytesIO
from pathlib import Path

from docutils import nodes
from fontTools import subset
from fontTools.ttLib import TTFont
from latex2mathml.converter import convert
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from .notices import notice

FONT = files("ziamath.fonts") / "STIXTwoMath-Regular.ttf"
NOTICES = [0, 13, 14]  # the font's copyright and licence, which stay in it
SEVERAL_LINES = re.compile(r"\\(begin|end)\{(?:align(?:ed)?|gather(?:ed)?|eqnarray|multline)\*?\}")
# A browser draws a lone letter in italics, which are characters of their own.
ITALIC = {
    unicodedata.normalize("NFKC", each): each
    for each in map(chr, [0x210E, *range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D715)])
}


def _as_latex2mathml_reads(tex: str) -> str:
    """It has one environment for several lines, and numbers none of them."""
    tex = re.sub(r"\\(begin|end)\{equation\*?\}|\\nonumber|\\notag|\\label\{[^}]*\}", "", tex)
    tex = re.sub(r"\\tag\{([^}]*)\}", r"\\qquad\\text{(\1)}", tex)
    tex = re.sub(r"\s*\n\s*\n\s*", r"\\\\", SEVERAL_LINES.sub(r"\\\1{align*}", tex).strip())
    outside = re.sub(r"\\begin\{(.+?)\}.*?\\end\{\1\}|\\substack\{.*?\}|\\&", "", tex, flags=re.S)
    return rf"\begin{{align*}}{tex}\end{{align*}}" if re.search(r"\\\\|&", outside) else tex


def _mathml(node: nodes.Element, display: str) -> str:
    """Words become names, because Chromium puts no space around a sign between two texts."""
    markup = str(convert(_as_latex2mathml_reads(node.astext()), display=display))
    for command in sorted(set(re.findall(r"<mi>(\\[A-Za-z]+)</mi>", markup))):
        notice(Path(node.source or "").stem, f"a formula shows {command} as it was typed")
    return re.sub(
        "<mtext>(.*?)</mtext>", r'<mi class="ev-word" mathvariant="normal">\1</mi>', markup
    )


def inline(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(_mathml(node, "inline"))
    raise nodes.SkipNode


def block(writer: HTML5Translator, node: nodes.math_block) -> None:
    start = writer.starttag(node, "div", "", CLASS="ev-maths")
    number = (
        node.get("number")
        and f'<span class="eqno">({get_node_equation_number(writer, node)})</span>'
    )
    writer.body.append(f"{start}{number or ''}{_mathml(node, 'block')}</div>")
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
