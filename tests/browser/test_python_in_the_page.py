"""Edit and Run, on real Pyodide, with no outside network."""

import json
import random
import re
import shutil
from hashlib import sha256

import nbformat
import pytest
from playwright.sync_api import expect

from booksite import runtime
from booksite.cells import role

from ..book import NOTEBOOKS, ROOT, runnable
from .test_site import serious_findings

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="The runtime comes from npm.")
ANSWER = "def mine(y, p):\n    return sum(y & p) / sum({})\nev.exercises.check('precision', mine)"


class Cell:
    def __init__(self, page, key):
        self.page, self.box = page, page.locator(f'.cell:has([data-cell="{key}"])')
        self.output, self.status = self.box.locator(".ev-output"), self.box.locator(".ev-status")

    def press(self, name):
        self.box.locator(f'button[name="{name}"]').click()

    def type(self, source):
        self.press("edit")
        self.box.locator("textarea").fill(source)

    def wait(self):
        self.page.wait_for_function("asker === null", timeout=90_000)

    def run(self, source=None):
        if source is not None:
            self.type(source)
        self.press("run")
        self.wait()
        return self.output.inner_text()

    @property
    def stale(self):
        return self.box.get_attribute("data-stale") is not None

    @property
    def showing(self):
        return "".join(self.box.locator(".cell_output:visible").all_inner_texts())


@pytest.fixture
def cell(page, book):
    page.goto(f"{book}/2-four-outcomes.html")
    return Cell(page, "exercise-precision")


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_cell_prints_what_the_notebook_shows(page, book, name):
    page.goto(f"{book}/{name}.html")
    cells = [Cell(page, each.id) for each in runnable(name)]
    assert page.get_by_role("button", name="Run", exact=True).count() == len(cells)
    # One press runs the whole chain. The leaves come last, so none may lean on another.
    chain = [c for c, each in zip(cells, runnable(name), strict=True) if role(each) == "chain"]
    books = [each.showing.split() for each in cells]
    page.evaluate("cells.forEach((cell) => cell.stored?.replaceChildren())")
    for each in [*chain[-1:], *reversed([c for c in cells if c not in chain])]:
        each.run()
    assert [each.showing.split() for each in cells] == books
    assert page.locator("[data-stale]").count() == 0


def test_an_edit_marks_what_it_affects_and_one_press_updates_it(page, book):
    page.goto(f"{book}/5-regression-metrics.html")
    setup, picture, metrics, units = (
        Cell(page, key) for key in ("setup", "deliveries-picture", "metrics", "experiment-units")
    )
    Cell(page, "experiment-slope").type("while True: pass")  # which nothing else may run
    assert not metrics.stale and not units.stale
    setup.type(runnable("5-regression-metrics")[0].source.replace("45", "85"))
    assert all(each.stale for each in (setup, picture, metrics, units))
    metrics.box.get_by_role("button", name="Update the page").click()
    metrics.wait()
    assert "MAE  13.00" in metrics.showing and "MAE  13.00" in units.showing
    assert "+45" in picture.showing and page.locator("[data-stale]").count() == 1
    setup.press("reset")
    assert "MAE   3.00" in metrics.showing and "+45" not in picture.showing and not metrics.stale
    page.reload()
    setup.press("undo")
    assert "85" in setup.box.locator(".cell_input").inner_text() and metrics.stale


@pytest.mark.parametrize("seed", range(3))
def test_no_output_is_wrong_without_saying_so(page, book, seed):
    """After any steps, an unmarked output is what plain Python prints for the code on the page."""
    page.goto(f"{book}/5-regression-metrics.html")
    keys = ["setup", "metrics", "r2", "experiment-units"]
    original = {each.id: each for each in runnable("5-regression-metrics")}
    sources = {key: each.source for key, each in original.items()}
    rng, compared = random.Random(seed), 0

    def plain_python(key):
        ids = list(original)
        chain = [each for each in ids[: ids.index(key)] if role(original[each]) == "chain"]
        names, lines = {"print": lambda *_: None}, []
        for each in chain:
            exec(sources[each], names)
        exec(sources[key], names | {"print": lambda *parts: lines.extend(map(str, parts))})
        return " ".join(lines).split()

    for step in rng.choices(["edit", "run", "reset", "stop", "reload"], [12, 14, 5, 1, 1], k=30):
        each = Cell(page, key := rng.choice(keys))
        if step == "edit":
            change = f"promised = [p + {rng.randrange(9)} for p in promised]"
            tail = f"\n{change}\nprint(promised)" if key != "setup" else f"\n{change}"
            each.type(sources.__setitem__(key, original[key].source + tail) or sources[key])
        elif step == "run":
            each.run()
        elif step == "reset" and sources[key] != original[key].source:
            each.press("reset")
            sources[key] = original[key].source
        elif step == "stop":
            each.type("print('started')\nwhile True: pass")
            each.press("run")
            expect(each.output).to_have_text("started")
            each.press("stop")
            each.wait()
            assert each.stale
            each.type(sources[key])
        elif step == "reload":
            page.reload()
        for other in keys[1:]:
            if not Cell(page, other).stale:
                assert Cell(page, other).showing.split() == plain_python(other), (step, key, other)
                compared += 1
    assert compared > 5


def test_all_cells_see_one_data_set_and_a_broken_leaf_blocks_nothing(page, book):
    page.goto(f"{book}/2-four-outcomes.html")
    setup, later, leaf = (Cell(page, key) for key in ("setup", "source", "exercise-precision"))
    setup.type(runnable("2-four-outcomes")[0].source + "\nluck = np.random.rand()\nluck")
    Cell(page, "experiment-positive").type("1 / 0")
    later.type("luck")
    assert leaf.run("luck") == later.showing == setup.showing != ""
    setup.run()
    assert later.stale and leaf.stale
    later.type("1 / 0")
    leaf.run()
    leaf.box.get_by_role("button", name="Another cell failed").click()
    assert "ZeroDivisionError" in later.showing and leaf.stale


def test_an_exercise_goes_from_wrong_to_right_and_keeps_its_tick(cell, page):
    assert "FP and FN are swapped" in cell.run(ANSWER.format("y"))
    cell.type(ANSWER.format("p"))
    page.keyboard.press("Shift+Enter")
    expect(cell.output).to_contain_text("✓ Right")
    cell.wait()
    expect(cell.box.locator("textarea")).to_have_value(ANSWER.format("p"))
    page.keyboard.press("Escape")
    expect(cell.box.get_by_role("button", name="Run")).to_be_focused()
    page.reload()
    assert "✓ Right" in cell.showing and not cell.stale
    cell.type(ANSWER.format("y"))
    assert cell.stale and serious_findings(page) == []
    cell.press("reset")
    page.reload()
    assert "Not tried yet" in cell.showing


def test_stop_reset_errors_floods_and_markup(cell, page):
    cell.type("print('started')\nwhile True: pass")
    cell.press("run")
    expect(cell.output).to_have_text("started")
    page.locator("#lab-threshold").get_by_role("slider").first.fill("100")
    expect(page.locator("#lab-threshold").get_by_role("status")).to_contain_text("Nothing is")
    cell.press("reset")  # which also stops it
    assert cell.run("len(y_true)") == "10"
    assert cell.run("x = 0\n1 / x").splitlines() == [
        "this cell, line 2: 1 / x",
        "ZeroDivisionError: division by zero",
    ]
    assert "open it in Jupyter" in cell.run("import pandas")
    flood = cell.run("for i in range(300_000): print(i)")
    assert len(flood) < 21_000 and flood.endswith("Output cut after 20,000 characters.")
    markup = "s = '<img src=x>'\nprint(s)\nev.confusion_matrix([s], [s])"
    assert cell.run(markup).count("<img src=x>") == 3
    page.reload()
    assert markup in cell.box.inner_text() and cell.box.locator("img").count() == 0


def test_a_failed_or_mislabelled_download_says_so_and_can_be_retried(cell, page):
    def as_text(route):
        route.fulfill(
            response=route.fetch(headers={"accept-encoding": ""}), content_type="text/plain"
        )

    for lost in ["*.wasm", "numpy-*", "is_it_any_good-*", "pyodide.mjs"]:
        page.context.route(f"**/{lost}", lambda route: route.abort(), times=1)
        cell.run()
        expect(cell.status).to_contain_text("could not be downloaded")
    page.context.route("**/worker.js*", as_text, times=2)
    cell.run()
    expect(cell.status).to_contain_text("as plain text")
    page.context.route("**/*.wasm", as_text)
    cell.press("run")
    expect(cell.box.get_by_role("progressbar")).to_be_visible()
    expect(cell.output).to_contain_text("Not tried yet")


def test_every_edit_that_version_1_could_store_is_still_there(page, book):
    for name, ids in json.loads((ROOT / "tests/version_1.json").read_text())["cells"].items():
        page.goto(f"{book}/{name}.html")
        edits = {f"evalcore-edit:{name}:{each}": f"# <b>mine</b> in {each}." for each in ids}
        page.evaluate("(edits) => Object.assign(localStorage, edits)", edits)
        page.reload()
        text = page.locator("article").inner_text()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download with my edits").click()
        notebook = nbformat.read(download.value.path(), as_version=4)
        nbformat.validate(notebook)
        sources = [each.source for each in notebook.cells]
        assert all(edit in text and edit in sources for edit in edits.values())


def test_cells_work_where_the_browser_allows_no_storage(page, book):
    page.add_init_script("""Object.defineProperty(window, "localStorage", {
      get() { throw new DOMException("", "SecurityError"); } })""")
    page.goto(f"{book}/2-four-outcomes.html")
    cell = Cell(page, "exercise-precision")
    cell.type("6 * 7")
    expect(cell.status).to_contain_text("could not save")
    cell.press("reset")
    expect(cell.box.locator("textarea")).to_have_value(re.compile("def my_precision"))
    cell.press("undo")
    expect(cell.box.locator("textarea")).to_have_value("6 * 7")


def test_from_disk_run_says_what_it_needs(page, site):
    page.goto((site / "chapters/2-four-outcomes.html").as_uri())
    Cell(page, "setup").press("run")
    expect(Cell(page, "setup").status).to_contain_text("make serve")


def test_without_npm_the_page_asks_the_cdn_for_the_same_version(
    cell, page, site, tmp_path, monkeypatch
):
    """The CDN is played by the site's own copy of the runtime, at jsDelivr's addresses only."""
    monkeypatch.setattr(runtime.shutil, "which", lambda _: None)
    places = runtime.assemble(ROOT, tmp_path)
    assert {path.suffix for path in tmp_path.iterdir()} == {".txt", ".whl", ".zip"}
    local = site / "_static/runtime"
    numpy = next(local.glob("numpy-*.whl"))
    versions = json.loads((ROOT / "booksite/package.json").read_text())["dependencies"]
    editor = versions["prism-code-editor"]
    folders = {
        f"https://cdn.jsdelivr.net/pyodide/v{versions['pyodide']}/full/": "pyodide",
        f"https://cdn.jsdelivr.net/npm/prism-code-editor@{editor}/dist/": "editor",
    }
    for address, part in folders.items():

        def cdn(route, *_, address=address, part=part):
            name = route.request.url.removeprefix(address)
            path, anyone = (
                numpy if name == numpy.name else local / part / name,
                {"Access-Control-Allow-Origin": "*"},
            )
            if name != "pyodide-lock.json":
                return route.fulfill(path=path, headers=anyone)
            lock = json.loads(path.read_text(encoding="utf-8"))
            digest = sha256(numpy.read_bytes()).hexdigest()
            lock["packages"]["numpy"] |= {"file_name": numpy.name, "sha256": digest}
            return route.fulfill(json=lock, headers=anyone)

        page.context.route(f"{address}**", cdn)
    page.context.route("**/runtime/{pyodide,editor}/**", lambda route: route.abort())
    page.evaluate("(places) => (book.places = places)", places)
    assert cell.run("int(np.sum([20, 22]))") == "42"
