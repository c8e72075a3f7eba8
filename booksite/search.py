"""Sphinx's English search, taught to find Chinese, which has no spaces between its words."""

import re

from sphinx.search.en import SearchEnglish

HAN = "\\u4e00-\\u9fff"


class BookSearch(SearchEnglish):
    """Indexes each Chinese character and each pair of them. A query is cut into pairs."""

    lang = "book"
    js_splitter_code = f"""var splitQuery = (query) => [
      ...(query.match(/[a-z0-9_\\u00aa-\\u024f]+/gi) ?? []),
      ...(query.match(/[{HAN}]+/g) ?? []).flatMap((run) =>
        run.length < 3 ? [run] : [...run.slice(1)].map((_, at) => run.slice(at, at + 2))),
    ];"""

    def split(self, text: str) -> list[str]:
        pieces = re.findall(f"[{HAN}]", text) + re.findall(f"(?=([{HAN}]{{2}}))", text)
        return super().split(re.sub(f"[{HAN}]", " ", text)) + pieces
