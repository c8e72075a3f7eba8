"""A teacher's Markdown and notebooks, as the build reads them."""

import json
import re
from unittest.mock import Mock

import nbformat.v4 as new
import pytest
from docutils import nodes
from sphinx.errors import ConfigError

from booksite import maths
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
    parts = ["\ufeffTwo\nlines.", "Changed.", "请用 ev.holdout and ev.k_fold。", "| New |\n|---|"]
    english = "\n\n".join(parts).replace("\n", "\r\n")
    text, left = changed(book, english, translate)
    first, second, third, row = text.split("\n\n")
    assert (first, third, left) == ("两行。", "请用 ev.holdout and ev.k_fold。", 2)
    assert "Changed." in second and "尚未翻译" in second and "尚未翻译）</small> |" in row
    assert "本页" not in changed(book, "# 第八周\n\n## Homework", translate)[0]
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


def test_an_answer_stays_with_its_question_when_another_has_the_same_stub(tmp_path):
    def ids(*questions):
        text = "".join(
            f"+++\n## {each}\n\n```{{code-cell}}\nanswer = ...\n```\n" for each in questions
        )
        (path := tmp_path / "mine.md").write_text(f"---\nfile_format: mystnb\n---\n{text}")
        return [cell.id for cell in read(path).cells if cell.cell_type == "code"]

    assert ids("New", "A", "B")[1:] == ids("A", "B")


def causes(folder, *sources):
    """A source may come with a tag."""
    cells = [(each, "plain") if isinstance(each, str) else each for each in sources]
    cells = [new.new_code_cell(source, metadata={"tags": [tag]}) for source, tag in cells]
    found = left_to_jupyter(cells, folder)
    return [re.split("[,.] ", found.get(cell.id, [""])[0])[0] for cell in cells]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("from scipy import stats\nx[:] = stats.zscore(x)", "scipy"),
        ("%%time\nx.append(1)", "magic commands"),
        ("from pylab import *", "pylab"),
        ("display(x)", "Jupyter's display"),
        ("x = ev.outcomes(x, x).to_frame()", "pandas"),
        ("x = np.loadtxt('beds.csv')", "beds.csv"),
    ],
)
def test_nothing_runs_in_the_page_below_a_cell_that_it_leaves_out(tmp_path, source, cause):
    (tmp_path / "beds.csv").touch()
    odd_texts = f"x = ['', '\\0', '{'long' * 999}']"
    assert causes(tmp_path, odd_texts, source, "print(x)") == ["", cause, "code cell 2"]


def test_a_cell_that_only_imports_or_draws_costs_only_the_names_that_it_sets(tmp_path):
    setup = "%matplotlib inline\nimport numpy as np\nimport matplotlib.pyplot as plt"
    picture = "figure = plt.plot(x)", "picture"
    found = causes(tmp_path, "import numpy as np\nx = 1", setup, picture, "np.sqrt(x)", "figure")
    assert found == ["", "matplotlib", "plt", "", "figure"]


@pytest.mark.parametrize(
    ("source", "tag", "unseen"),
    [
        (
            "%pip install seaborn\nimport numpy as np\nimport seaborn as sns",
            "",
            "import numpy as np",
        ),
        (
            "import numpy as np\nimport matplotlib.pyplot as plt\n%matplotlib inline\n"
            "plt.rcParams['font.sans-serif'] = ['SimHei']\nx = np.ones(3)",
            "",
            "import numpy as np\nx = np.ones(3)",
        ),
        ("import numpy as np, pandas as pd", "", "import numpy as np"),
        ("import numpy as np, math, pylab\npylab.plot([1])", "picture", "import numpy as np"),
        ("import numpy as np\nlab = make()\nlab", "lab", "import numpy as np"),
    ],
)
def test_the_page_runs_the_rest_of_a_cell_that_sets_up_a_library(tmp_path, source, tag, unseen):
    cells = [new.new_code_cell(source, metadata={"tags": tag.split()}), new.new_code_cell("np.e")]
    assert [each.unseen for each in left_to_jupyter(cells, tmp_path).values()] == [unseen]


def test_a_helper_that_draws_costs_only_the_cells_that_call_it(tmp_path):
    first = "import numpy as np, matplotlib.pyplot as plt\nrng = np.random.default_rng(0)"
    helpers = "def show(): plt.plot(rng.random(3))\ndef half(x): return x / 2"
    found = causes(tmp_path, first, helpers, "half(1)", ("show()", "picture"), "rng.random()")
    assert found == ["matplotlib", "plt", "", "plt", "rng"]


def test_a_name_that_a_later_import_takes_over_is_lost(tmp_path):
    sources = "from math import sqrt", "from sympy import sqrt", "sqrt(8)"
    assert causes(tmp_path, *sources) == ["", "sympy", "sqrt"]


@pytest.mark.parametrize(
    ("drawing", "later", "cause"),
    [
        ("plt.plot(rng.normal(size=5))", "rng.normal()", "rng"),
        ("x.sort(); plt.plot(x)", "x[0]", "x"),
        ("x.sort(); plt.plot(x)", "x = x * 2", "x"),
        ("x.sort(); plt.plot(x)", "x += 1", "x"),
        ("x.sort(); plt.plot(x)", "y = [x for x in x]", "x"),
        ("x.sort(); plt.plot(x)", "def f(x): return x\nf(x)", "x"),
        ("x.sort(); plt.plot(x)", "def f(): return x", "x"),
        ("x.sort(); plt.plot(x)", "def f(x): return x", ""),
        ("x.sort(); plt.plot(x)", "for x in range(3): print(x)", ""),
        ("rng.shuffle(x); plt.plot(x)", "x[0]", "x"),
        ("x[0] = 1; plt.plot(x)", "x[0]", "x"),
        ("plt.plot(sample())", "sample()", "rng"),
        ("x.sort(); plt.plot(x)", "first()", "x"),
        ("plt.plot(count())", "n", "n"),
        ("plt.plot(first())", "first()", ""),
        ("plt.plot(x)", "from __future__ import annotations\nfirst()", ""),
        ("def noise(): return 0\nplt.plot(x)", "noise()", "noise"),
        ("def noise(): return 0\nplt.plot(x)", "sample()", "noise"),
        ("plt.axhline(x.mean())", "x[0]", ""),
        ("plt.plot(np.sqrt(x))", "np.sum(x)", ""),
    ],
)
def test_a_picture_that_may_change_something_is_not_taken_at_its_word(
    tmp_path, drawing, later, cause
):
    first = "import numpy as np\nrng, x = np.random.default_rng(0), np.ones(3)\n"
    first += (
        "def noise(): return rng.normal()\nsample = lambda: noise()\ndef first(): return x[0]\n"
    )
    first += "n = 0\ndef count():\n    global n\n    n += 1"
    picture = f"import matplotlib.pyplot as plt\n{drawing}", "picture"
    assert causes(tmp_path, first, picture, later)[2] == cause


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        ("plt.plot(np.random.rand(5))", "code cell 2"),
        ("plt.plot(sample())", "code cell 2"),
        ("import pandas as pd\npd.Series([1, 2]).sample()", "code cell 2"),
        ("plt.plot([1, 2])", ""),
    ],
)
def test_a_picture_may_use_up_seeded_random_numbers(tmp_path, drawing, cause):
    first = "import numpy as np, matplotlib.pyplot as plt\ndef sample(): return np.random.rand()"
    later = (drawing, "picture"), "np.random.rand()"
    assert causes(tmp_path, f"{first}\nnp.random.seed(0)", *later)[2] == cause
    assert causes(tmp_path, first, *later)[2] == ""


def test_the_books_own_cells_all_run_but_for_its_labs():
    for page in Book().pages:
        assert set(left_to_jupyter(read(page).cells, page.parent).values()) <= {("", "")}


@pytest.mark.parametrize(
    ("tex", "rows"),
    [
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", 2),
        (r"a = b \\ c = d", 2),
        ("a &= b\n\nc &= d", 2),
        (r"\begin{equation} a = \begin{cases} 1 & b \\ 2 & c \end{cases} \end{equation}", 2),
        (r"\begin{align} a &= b \nonumber \\ &= c \\ &= d \tag{3} \end{align}", 3),
        (r"a = b \tag{3.1}", 0),
    ],
)
def test_maths_keeps_its_lines(tex, rows):
    writer = Mock(body=[], **{"starttag.return_value": "<div>"})
    with pytest.raises(nodes.SkipNode):
        maths.block(writer, nodes.math_block(tex, tex))
    assert writer.body[0].count("<mtr>") == rows
    assert not re.search(r"&amp;|>&<|\\", writer.body[0])
