"""A teacher's Markdown and notebooks, as the build reads them."""

import json

import nbformat.v4 as new
import pytest
from sphinx.errors import ConfigError

from booksite.contents import Book, read
from booksite.links import unlink_missing
from booksite.passages import passages, rewritten
from booksite.runnable import left_to_jupyter
from booksite.translation import translate

PAGE = """\
# Title

One paragraph,
wrapped.

- An item
  that runs on
  1. inner

> Quoted
> twice

```python
# not a heading
```

~~~
Nor prose.
~~~

::::{admonition} Its title
:class: tip

Its body.

```{note}
Nested.
```
::::

- Last

  ```{tip}
  In a list.
  ```

| Name | n |
|---|---|
| cat | 2 |

$$
\\text{recall}
$$

<details>
<summary>sum</summary>

Inside.

</details>
"""
PROSE = [
    "Title",
    "One paragraph, wrapped.",
    "An item that runs on",
    "inner",
    "Quoted twice",
    "Its title",
    "Its body.",
    "Nested.",
    "Last",
    "In a list.",
    "| Name | n |",
    "| cat | 2 |",
    "$$ \\text{recall} $$",
    "sum",
    "Inside.",
]


def test_a_passage_is_a_whole_paragraph_and_never_code():
    assert [each.text for each in passages(PAGE) if each.has_english] == PROSE


def test_rewriting_changes_the_passages_and_nothing_around_them():
    assert rewritten(PAGE, lambda passage, source: source) == PAGE
    loud = rewritten(
        PAGE,
        lambda each, source: (
            each.text.upper().replace("TEXT", "text") if each.has_english else source
        ),
    )
    found = [each.text for each in passages(loud) if each.has_english]
    assert found == [each.upper().replace("TEXT", "text") for each in PROSE]
    assert all(
        kept in loud for kept in ("# not a heading", ":class: tip", "<summary>SUM</summary>")
    )


@pytest.fixture
def book(tmp_path):
    (tmp_path / "chapters/zh").mkdir(parents=True)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: chapters/page")
    (tmp_path / "chapters/page.md").touch()
    return Book(tmp_path)


def changed(book, text, change):
    book.pages[0].write_text(text, encoding="utf-8", newline="")
    result = change(book, book.pages[0], notebook := read(book.pages[0]))
    return notebook.cells[0].source, result


def test_only_a_current_translation_is_used_and_the_rest_is_marked(book, monkeypatch):
    monkeypatch.setenv("EVALCORE_LANGUAGE", "zh")
    po = 'msgid "Two lines."\nmsgstr "两行。"\n\n#, fuzzy\nmsgid "Changed."\nmsgstr "旧的。"\n'
    (book.root / "chapters/zh/page.po").write_text(po, encoding="utf-8")
    english = (
        "\ufeffTwo\r\nlines.\r\n\r\nChanged.\r\n\r\n老师写的 AUC 说明。\r\n\r\n| New |\r\n|---|"
    )
    text, left = changed(book, english, translate)
    first, second, third, row = text.split("\n\n")
    assert (first, third, left) == ("两行。", "老师写的 AUC 说明。", 2)
    assert "Changed." in second and "尚未翻译" in second and "尚未翻译）</small> |" in row
    text, _ = changed(book, "New\n===\n\nAll of it.", translate)
    assert text.startswith("New\n===\n\n<p") and text.count("尚未翻译") == 1


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("See [the **end**](gone.ipynb#end).", "See the **end**."),
        ('<a href="gone.html?k=1&amp;n=2#lab-x">Open it.</a> Now', "Open it. Now"),
        ("| a |\n|---|\n| [x[0]](gone.md) |", "| a |\n|---|\n| x[0] |"),
        ("[here](page.md#top), [up](#top), [web](https://example.org/gone.html)", None),
        ("`[code](gone.md)`, ![image](gone.png) and [data](gone.csv)", None),
        ("```\n[code](gone.md)\n```", None),
    ],
)
def test_a_link_to_a_dropped_page_becomes_its_text(book, source, expected):
    assert changed(book, source, unlink_missing) == (expected or source, ["gone"] * bool(expected))


@pytest.mark.parametrize("editions", ["[fr]", "[]", "[en, en]", "english"])
def test_an_unknown_edition_is_refused_by_name(book, editions):
    (book.root / "_config.yml").write_text(f"editions: {editions}")
    with pytest.raises(ConfigError, match=r"_config\.yml, editions"):
        book.editions  # noqa: B018


@pytest.mark.parametrize("minor", [0, 5])
def test_cells_with_no_ids_get_the_same_ones_at_every_build(tmp_path, minor):
    def ids(*sources):
        cells = [dict(cell_type="raw", source=each, metadata={}) for each in sources]
        cells[-1]["metadata"]["id"] = "from_Colab"
        saved = dict(nbformat=4, nbformat_minor=minor, metadata={}, cells=cells)
        (path := tmp_path / "mine.ipynb").write_text(json.dumps(saved))
        return [cell.id for cell in read(path).cells]

    before = ids("a", "a", "b")
    assert len(set(before)) == 4 and before[-1] == "from_Colab"
    assert set(before) < set(ids("new", "a", "a", "edited"))


def test_a_cell_is_left_to_jupyter_only_if_the_page_lacks_what_it_needs(tmp_path):
    (tmp_path / "beds.csv").touch()
    sources = {
        "plain": "import numpy as np\nx = 1",
        "pandas": "import numpy as np, pandas as pd\ntable = pd.DataFrame()",
        "uses": "total = table.sum()",
        "uses-that": "total",
        "free": "np.sqrt(x)",
        "magic": "%time y = 2",
        "file": "beds = np.loadtxt('beds.csv')",
        "odd-texts": f"'', '\\0', '{'long' * 999}'",
        "again": "table = [1]",
        "uses-new": "table",
    }
    cells = [new.new_code_cell(source, id=name) for name, source in sources.items()]
    assert left_to_jupyter(cells, tmp_path, lambda cell: False) == {
        "pandas": "pandas",
        "uses": "table, from a cell above",
        "uses-that": "total, from a cell above",
        "magic": "magic commands",
        "file": "beds.csv",
    }
