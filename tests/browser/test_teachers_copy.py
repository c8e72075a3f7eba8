"""A teacher's copy, changed and published as "Make it your own" says."""

import json
import os
import re
import shutil
import subprocess
import sys
from base64 import b64decode
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.drivers import serve
from evalcore.plots.export import chinese_fonts

from ..book import ROOT, stored_text
from .test_python_in_the_page import Cell, downloaded
from .test_site import serious_findings
from .test_stored_work import put

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="The runtime comes from npm.")
PROSE = """\
# Our ward

A paragraph, then a heading in the same cell. See [regression](5-regression-metrics.ipynb).

```{contents}
:local:
```

## Inside a cell

```{note}
Beds are scarce.
```

```{warning}
:class: dropdown
Folded warning.
```

```{dropdown} A hint
Count the beds.
```

```{toggle}
Toggled text.
```

```{margin} Aside
In the margin.
```

#### A level skipped

![pasted](attachment:pasted.png) ![on disk](dot.png) [the beds](beds.csv)

$$
a = b
$$ (ward-rule)
"""
CODE = {
    "import evalcore as ev\nimport numpy as np": ["remove-cell"],
    "beds = int(np.sqrt(49))\nprint('from the hidden code')": ["remove-input"],
    "nurses = 2\nprint('never shown')": ["remove-output"],
    "print('folded code', beds)": ["hide-input"],
    "print('folded output', nurses)": ["hide-output"],
    "import matplotlib.pyplot as plt\nplt.plot(np.loadtxt('beds.csv'));": ["picture"],
    "print(beds * nurses, ev.recall([1, 1], [1, 0]))": [],
}


DOT = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAA"
    "DUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
)
TEXT_NOTEBOOK = """\
---
file_format: mystnb
kernelspec: {name: python3}
---
# In Markdown

```{code-cell}
import matplotlib.pyplot as plt
import numpy as np

%config InlineBackend.figure_format = "retina"
plt.style.use("ggplot")
plt.rcParams["font.sans-serif"] = ["No Such Font"]
floors = np.arange(4)
```

```{code-cell}
:tags: [picture]
plt.figure(figsize=(6, 6))
plt.title("训练误差");
```

```{code-cell}
np.random.rand()
```

```{code-cell}
{f"model {i}": np.random.default_rng(i).integers(9, size=2) for i in range(12)}
```

```{code-cell}
:tags: [remove-input]
rooms = floors.sum()
```

+++ {"tags": ["deeper"]}
## More

```{code-cell}
print(rooms * 7)
```
"""


def colab_notebook():
    cells = [dict(cell_type="markdown", metadata={}, source=PROSE)]
    cells[0]["attachments"] = {"pasted.png": {"image/png": DOT}}
    cells += [
        dict(cell_type="code", metadata={"tags": t}, source=s, outputs=[], execution_count=None)
        for s, t in CODE.items()
    ]
    metadata = {"colab": {"provenance": []}, "kernelspec": {"name": "ward", "display_name": "W"}}
    return json.dumps(dict(nbformat=4, nbformat_minor=0, metadata=metadata, cells=cells))


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def clone(folder):
    """With what has been installed and downloaded already."""
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "_build", "notebooks"))
    (folder / ".venv").symlink_to(sys.prefix)
    (ROOT / "_build/downloads").mkdir(parents=True, exist_ok=True)
    shutil.copytree(ROOT / "_build/downloads", folder / "_build/downloads")
    return folder


def run(folder, *command):
    environment = os.environ | {"PYTHONPATH": str(folder)}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """The address of the copy, and what its build said."""
    copy = clone(tmp_path_factory.mktemp("teacher") / "book")
    edit(copy / "_config.yml", "title: Is It Any Good?", "title: Wards & <Models>")
    edit(copy / "_toc.yml", "caption: Chapters", "caption: Weeks")
    edit(
        copy / "_toc.yml",
        "chapters/5-regression-metrics",
        "chapters/ward\n      - file: chapters/text",
    )
    (copy / "chapters/text.md").write_text(TEXT_NOTEBOOK, encoding="utf-8")
    (copy / "chapters/dot.png").write_bytes(b64decode(DOT))
    edit(copy / "chapters/0-start.ipynb", "A clinic screens people", "A hospital screens people")
    edit(copy / "chapters/2-four-outcomes.ipynb", "## Four questions", "## Ten letters")
    (copy / "chapters/ward.ipynb").write_text(colab_notebook())
    (copy / "chapters/beds.csv").write_text("3\n7\n")
    said = run(copy, "make", "--old-file=.venv/.ready", "book")
    with serve(copy / "_build/html") as address:
        yield address, said


@pytest.mark.parametrize("folder", ["chapters", "zh/chapters"])
def test_the_copy_has_its_own_title_and_parts_and_no_link_to_the_dropped_chapter(
    page, published, folder
):
    address, said = published
    assert re.search(r"Notice: teaching: .*5-regression-metrics", said)
    assert re.search(r"Notice: teaching: .*four-questions", said)
    for name in ("0-start", "teaching", "glossary", "check", "ward", "../search"):
        page.goto(f"{address}/{folder}/{name}.html")
        assert page.title().endswith("Wards & <Models>")
        expect(page.get_by_role("navigation", name=re.compile("Contents|目录"))).to_contain_text(
            "Weeks"
        )
        assert "5-regression-metrics" not in page.content()


def test_a_reworded_paragraph_shows_in_english_and_is_marked(page, published):
    page.goto(f"{published[0]}/zh/chapters/0-start.html")
    expect(page.locator("p:has(> .ev-untranslated)")).to_contain_text(["A hospital screens people"])
    expect(page.locator(".ev-untranslated")).to_have_text(["（尚未翻译）"])
    expect(page.get_by_role("heading", level=1)).to_contain_text("模型好不好")
    page.goto(f"{published[0]}/zh/chapters/2-four-outcomes.html")
    expect(page.locator("#ten-letters > h2")).to_contain_text("Ten letters（尚未翻译）")
    page.goto(f"{published[0]}/zh/chapters/ward.html")
    expect(page.locator(".ev-untranslated")).to_have_text(["本页尚未翻译。"])
    expect(page.locator(".note .admonition-title")).to_have_text("备注")


def test_a_cell_of_the_new_notebook_runs_after_those_that_are_out_of_sight(page, published):
    page.goto(f"{published[0]}/chapters/ward.html")
    assert page.get_by_role("button", name="Run", exact=True).count() == 3
    last = Cell(page, page.locator("[data-cell]").last.get_attribute("data-cell"))
    assert last.showing.split() == ["14", "0.5"]
    assert last.run("beds + nurses, ev.recall([1], [1])") == "(9, 1.0)"
    expect(last.status).to_have_text("Done.")
    shown = page.locator("article").inner_text()
    assert "the book's own. It" not in shown
    assert "from the hidden code" in shown and "folded code 7" in shown
    assert not re.search("import evalcore|sqrt|never shown\n|folded output 2|'folded code'", shown)
    expect(page.locator(".cell_output img")).to_be_visible()
    page.reload()
    cells = [*downloaded(page).values()]
    assert "(9, 1.0)" in stored_text(cells[-1])
    assert f"({published[0]}/_images/dot.png)" in cells[1].source and cells[1].attachments
    data = re.search(r"\[the beds\]\((.+?)\)", cells[1].source)[1]
    assert data.startswith(published[0]) and page.request.get(data).text() == "3\n7\n"


def test_an_edit_shows_even_if_its_cell_has_since_been_hidden(page, published):
    page.goto(f"{published[0]}/chapters/ward.html")
    cell = page.locator("[data-cell]").first.get_attribute("data-cell")
    put(page, {f"evalcore:/:ward:{cell}": json.dumps({"edit": "# mine"})})
    expect(page.get_by_text("# mine")).to_be_visible()
    expect(page.get_by_text("This output is the book's own")).to_be_visible()
    marked = [
        c.source for c in downloaded(page).values() if "the book's own" in str(c.get("outputs"))
    ]
    assert len(marked) == 1 and "plt.plot" in marked[0]


def test_pictures_numbered_formulas_and_a_local_contents_show(page, published):
    page.goto(f"{published[0]}/chapters/ward.html")
    for name in ("pasted", "on disk"):
        expect(page.get_by_alt_text(name)).to_have_js_property("naturalWidth", 1)
    expect(page.locator(".eqno")).to_have_text("(1)")
    expect(page.locator("nav.contents")).to_have_css("position", "static")


def test_a_notebook_written_in_markdown_runs_and_downloads(page, published):
    page.goto(f"{published[0]}/chapters/text.html")
    cell = Cell(page, page.locator("[data-cell]").last.get_attribute("data-cell"))
    assert cell.showing.strip() == "42" and cell.run("print(rooms + 1)").strip() == "7"
    sources = [each.source for each in downloaded(page).values()]
    assert sources[-1] == "print(rooms + 1)" and "ggplot" in sources[2] and len(sources) == 9
    expect(page.locator(".ev-deeper > h2")).to_contain_text("More")


def test_a_run_that_does_not_give_the_books_output_says_so(page, published):
    page.goto(f"{published[0]}/chapters/text.html")
    keys = page.locator("[data-cell]").evaluate_all("(all) => all.map((x) => x.dataset.cell)")
    unseeded, last = Cell(page, keys[1]), Cell(page, keys[-1])
    last.run()
    notes = page.get_by_text("The same code gave other numbers").filter(visible=True)
    expect(notes).to_have_count(1)
    expect(unseeded.box.locator(".ev-books")).to_be_visible()
    unseeded.run("1")
    expect(notes).to_have_count(0)


def test_a_figure_keeps_its_shape_on_a_phone_and_its_chinese_letters(new_page, published):
    page = new_page(viewport={"width": 375, "height": 700})
    page.goto(f"{published[0]}/chapters/text.html")
    size = page.locator(".cell_output img").bounding_box()
    assert 0.9 < size["height"] / size["width"] < 1.1
    assert "findfont" not in page.content()
    assert ("Glyph" in published[1]) == (not chinese_fonts())


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_what_is_folded_opens_and_can_be_read(new_page, published, scheme):
    page = new_page(color_scheme=scheme)
    page.goto(f"{published[0]}/chapters/ward.html")
    for text in ("Folded warning.", "Count the beds.", "Toggled text.", "folded output 2"):
        expect(page.get_by_text(text)).to_be_hidden()
        page.locator("details", has_text=text).locator("summary").click()
        expect(page.get_by_text(text)).to_be_visible()
    expect(page.locator(".note")).to_have_css("border-left-width", "4px")
    assert serious_findings(page) == []


def test_work_on_the_dropped_chapter_is_kept_on_the_first_page(page, published):
    page.goto(f"{published[0]}/chapters/0-start.html")
    work = {
        "evalcore:/:5-regression-metrics:metrics": json.dumps({"edit": "# of today"}),
        "evalcore-edit:5-regression-metrics:r2": "# of version 1",
        "evalcore:/:2-four-outcomes:setup": json.dumps({"edit": "# still at home"}),
    }
    put(page, work)
    expect(page.locator("#earlier-edits pre")).to_have_text(["# of today", "# of version 1"])
    expect(page.locator("#earlier-edits code").first).to_have_text("5-regression-metrics")


@pytest.mark.parametrize(("editions", "title"), [("en", "Is It Any Good?"), ("zh", "模型好不好？")])
def test_plain_jupyter_book_builds_one_edition_and_follows_what_has_moved(
    page, tmp_path, editions, title
):
    copy = clone(tmp_path / "book")
    edit(copy / "_config.yml", "editions: [en, zh]", f"editions: [{editions}]")
    (copy / "chapters/0-start.ipynb").rename(copy / "chapters/first.ipynb")
    (copy / "booksite/moved.yml").write_text(
        "- {page: 0-start, to: first}\n- {page: first, to: check, anchors: {what-it-takes}}\n"
        "- {page: other, to: first, cells: [first-experiment]}"
    )
    (copy / "index.md").write_text("# Welcome\n\n[Start](chapters/0-start.ipynb)")
    toc = "format: jb-book\nroot: index\nchapters:\n- file: chapters/first\n- file: chapters/check"
    for more in ("\n- file: chapters/data", ""):
        (copy / "_toc.yml").write_text(toc + more)
        run(copy, Path(sys.executable).with_name("jupyter-book"), "build", ".")
    built = {path.name for path in (copy / "_build/html").rglob("*.html")}
    assert "data.html" not in built and (copy / "_build/html/zh").exists() == (editions == "zh")
    with serve(copy / "_build/html") as address:
        page.goto(f"{address}/{'zh/' * (editions == 'zh')}chapters/check.html", wait_until="commit")
        page.wait_for_url(f"{address}/chapters/check.html")
        assert page.title().endswith(title) and "data.html" not in page.content()
        assert page.locator(".ev-language").count() == 0
        put(page, {"evalcore-edit:0-start:first-experiment": "6 * 7"})
        page.goto(address)
        expect(page.get_by_role("link", name="Start")).to_have_attribute(
            "href", "chapters/first.html"
        )
        page.goto(f"{address}/chapters/0-start.html?percent=10#lab-class_ratio")
        page.wait_for_url(re.compile(r"first\.html\?.*percent=10"))
        assert Cell(page, "first-experiment").run() == "42"
        expect(page.get_by_role("heading", level=1)).to_contain_text(title)
        put(page, {"evalcore-edit:dropped:cell": "# mine"})
        expect(page.locator("#earlier-edits pre")).to_have_text(["# mine"])
        page.evaluate("localStorage.clear()")
        put(
            page, {f"evalcore-edit:other:{each}": f"# {each}" for each in ("first-experiment", "b")}
        )
        expect(Cell(page, "first-experiment").box).to_contain_text("# first-experiment")
        expect(page.locator("#earlier-edits pre")).to_have_text(["# b"])
        page.goto("about:blank")
        page.goto(f"{address}/chapters/first.html#what-it-takes", wait_until="commit")
        page.wait_for_url(f"{address}/chapters/check.html#what-it-takes")
