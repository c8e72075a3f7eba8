"""Pieces of SVG made fit to share a page: with ids of their own, in the page's colours."""

import os
import re
from functools import lru_cache
from itertools import count

from .palette import themed

TAG = re.compile(r"<[a-z][^>]*>")  # only tags are rewritten, never the text between them
ID = re.compile(r'( id="|href="#|url\(#)')
COLOUR = re.compile(r"(?<=: )#[0-9a-f]{6}")
_serial = count(1)


def on_the_web() -> bool:
    """Whether this notebook is being run for the published book."""
    return "EVALCORE_WEB" in os.environ


def new_prefix() -> str:
    """A prefix for SVG ids that nothing else from this process has."""
    return f"p{next(_serial)}"


@lru_cache(maxsize=64)  # a move in Jupyter sends the unchanged layers again
def for_page(svg: str, prefix: str) -> str:
    def rewritten(tag: re.Match[str]) -> str:
        return ID.sub(rf"\g<1>{prefix}-", COLOUR.sub(lambda found: themed(found[0]), tag[0]))

    return TAG.sub(rewritten, svg)
