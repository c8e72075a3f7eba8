"""Find the prose in Markdown, as MyST parses it: paragraphs, headings, table rows and formulas."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser

# Directives whose first line is words, and those whose body is not Markdown
TITLED = re.compile(
    "admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning"
    "|card|dropdown|grid-item-card|list-table|margin|sidebar|tab-item|table|topic"
)
VERBATIM = re.compile("(source)?code.*|raw.*|eval-rst|.*include|math|csv-table|toctree|mermaid")
OPTIONS = re.compile(r"---\n.*?\n---\n|(?::[\w-]+:[^\n]*\n)*", re.S)
SUMMARY = re.compile(r"<summary>(.*?)</summary>", re.S)
NOT_SHOWN = re.compile(r"<!--.*?-->|<(script|style).*?</\1>|<[^>]*>", re.S)

type Kind = Literal["paragraph", "heading", "title", "row", "formula", "html"]


class Passage(NamedTuple):
    """`text` is the source from `start` to `end`, however its lines were wrapped."""

    kind: Kind
    text: str
    start: int
    end: int

    @property
    def has_english(self) -> bool:
        """A row of numbers has none."""
        return bool(re.search("[A-Za-z]{2}", NOT_SHOWN.sub("", self.text)))


@cache
def _parser() -> MarkdownIt:
    extensions = {"amsmath", "colon_fence", "dollarmath", "deflist", "attrs_block"}
    return create_md_parser(MdParserConfig(enable_extensions=extensions), RendererHTML)


def plain_text(heading: str) -> str:
    """What MyST makes a heading's anchor from."""
    parts = _parser().parseInline(heading)[0].children or []
    return "".join(each.content for each in parts if each.type in ("text", "code_inline"))


def passages(source: str) -> list[Passage]:
    starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
    return [each for each in _within(source, source, starts, 0) if each.text]


def rewritten(source: str, rewrite: Callable[[Passage, str], str]) -> str:
    """`rewrite(passage, its source)` gives what takes each passage's place."""
    for each in reversed(passages(source)):
        new = rewrite(each, source[each.start : each.end])
        source = source[: each.start] + new + source[each.end :]
    return source


def _within(part: str, source: str, starts: list[int], line: int) -> Iterator[Passage]:
    """`part` starts on this line of `source`, less the marks of any list or quote around it.

    `starts` has the position at which each line of `source` starts.
    """

    def located(kind: Kind, text: str, first: int) -> Passage:
        lines = [each.strip() for each in text.strip().split("\n")]
        last = first + len(lines) - 1
        start = source.rindex(lines[0], 0, starts[first + 1] - 1)
        end = source.rindex(lines[-1], 0, starts[last + 1] - 1) + len(lines[-1])
        return Passage(kind, re.sub(r"(?<!  )(?<!\\)\n *", " ", text.strip()), start, end)

    own = part.split("\n")
    for before, token in pairwise([Token("", "", 0), *_parser().parse(part)]):
        at = token.map[0] if token.map else 0
        if token.type == "inline" and before.type not in ("th_open", "td_open"):
            yield located(
                "heading" if before.type == "heading_open" else "paragraph",
                token.content,
                line + at,
            )
        elif token.type == "tr_open":
            yield located("row", own[at].lstrip("> "), line + at)
        elif token.type.startswith("math_block") and "\\text" in token.content and token.map:
            yield located("formula", "\n".join(own[at : token.map[1]]).lstrip("> "), line + at)
        elif token.type == "html_block":
            if not (titles := list(SUMMARY.finditer(token.content))):
                yield located("html", token.content, line + at)
            for title in titles:
                above = token.content[: title.start()].count("\n")
                _, text, start, end = located("title", title[0], line + at + above)
                left, right = len("<summary>"), len("</summary>")
                yield Passage("title", text[left:-right].strip(), start + left, end - right)
        elif token.type in ("fence", "colon_fence") and (
            named := re.match(r"\s*\{(.+?)\}(.*)", token.info)
        ):
            if TITLED.fullmatch(named[1]):
                yield located("title", named[2], line + at)
            if not VERBATIM.fullmatch(named[1]):
                body = OPTIONS.sub(lambda found: "\n" * found[0].count("\n"), token.content, 1)
                yield from _within(body, source, starts, line + at + 1)
