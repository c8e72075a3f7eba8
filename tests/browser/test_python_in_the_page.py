"""Edit and Run, on real Pyodide, with no outside network."""

import json
import re
import shutil
from hashlib import sha256

import nbformat
import pytest
from playwright.sync_api import expect

from booksite import runtime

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
        self.page.wait_for_function("jobs.length === 0", timeout=90_000)

    def run(self, source=None):
        if source is not None:
            self.type(source)
        self.press("run")
        self.wait()
        return self.showing

    @property
    def stale(self):
        return self.box.get_attribute("data-stale") is not None

    @property
    def showing(self):
        return "".join(self.box.locator(".cell_output:visible").all_inner_texts())


def downloaded(page):
    """The cells of the notebook that the page hands over, by id."""
    with page.expect_download() as download:
        page.locator(".ev-download a").click()
    notebook = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(notebook)
    return {cell.id: cell for cell in notebook.cells}


@pytest.fixture
def cell(page, book):
    page.goto(f"{book}/2-four-outcomes.html")
    return Cell(page, "exercise-precision")


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_cell_prints_what_the_notebook_shows(page, book, name):
    page.goto(f"{book}/{name}.html")
    cells = [Cell(page, each.id) for each in runnable(name)]
    assert page.locator('button[name="run"]').count() == len(cells)
    page.evaluate("document.querySelectorAll('.ev-call').forEach((code) => (code.open = true))")
    books = [each.showing.split() for each in cells]
    cells[-1].run()  # which runs them all
    assert page.locator(".cell_output:not(.ev-output, .tag_lab *):visible").count() == 0
    assert [each.showing.split() for each in cells] == books
    differing = page.evaluate("cells.filter((cell) => !cell.result.same).map((cell) => cell.id)")
    assert differing == [] and page.locator("[data-stale], .ev-books:visible").count() == 0


def test_an_edit_marks_what_it_affects_and_one_press_updates_it(page, book):
    page.goto(f"{book}/5-regression-metrics.html")
    setup, picture, metrics, units = (
        Cell(page, key) for key in ("setup", "deliveries-picture", "metrics", "experiment-units")
    )
    Cell(page, "experiment-flip").run("1 / 0")  # which blocks nothing
    assert not metrics.stale and not units.stale and page.locator(".ev-books:visible").count() == 0
    setup.type(runnable("5-regression-metrics")[1].source.replace("45", "85"))
    assert all(each.stale for each in (setup, picture, metrics, units))
    metrics.box.get_by_role("button", name="Update the page").click()
    metrics.wait()
    assert "MAE  13.00" in metrics.showing and "MAE  13.00" in units.showing
    assert "+45" in picture.showing and page.locator("[data-stale]").count() == 0
    expect(metrics.box).to_contain_text("The text keeps the book's own numbers")
    expect(Cell(page, "penguins").box.locator(".ev-books")).to_be_hidden()
    expect(page.get_by_text("This lab shows the book's own values").first).to_be_visible()
    setup.press("reset")
    assert "MAE   3.00" in metrics.showing and not metrics.stale and picture.stale
    page.reload()
    setup.press("undo")
    assert "85" in setup.box.locator(".cell_input").inner_text()
    assert "+45" in picture.showing and not picture.stale


def test_all_cells_see_one_draw_of_unseeded_numbers(page, book):
    page.goto(f"{book}/2-four-outcomes.html")
    setup, later, last = (Cell(page, key) for key in ("setup", "jagged", "source"))
    setup.type(runnable("2-four-outcomes")[0].source + "\nluck = np.random.rand()\nluck")
    later.type("luck")
    assert last.run("luck") == later.showing == setup.showing != ""
    setup.run()
    assert later.stale and last.stale
    page.reload()
    assert later.stale and last.stale and not setup.stale


def test_a_table_and_the_scores_under_it_never_show_two_draws_unmarked(page, book):
    tabs = page, page.context.new_page()
    for tab in tabs:
        tab.goto(f"{book}/2-four-outcomes.html")
    setup, later = Cell(page, "setup"), Cell(page, "source")
    table = '\nev.Table(["luck"], [[str(luck)]])'
    setup.type(runnable("2-four-outcomes")[0].source + "\nluck = np.random.rand()" + table)
    assert later.run("luck") in setup.showing
    page.reload()
    assert later.showing in setup.showing and not setup.stale and not later.stale
    setup.run()
    assert later.stale and later.run() in setup.showing and not later.stale
    Cell(tabs[1], "setup").run()
    later.run("luck, 1")
    expect(Cell(tabs[1], "source").output).to_contain_text(", 1")
    assert Cell(tabs[1], "source").stale and not later.stale

    setup.type(runnable("2-four-outcomes")[0].source + "\nluck = 4" + table)
    later.run()
    page.reload()
    setup.run()
    assert not later.stale  # as the same table came again


def test_a_new_draw_marks_an_exercise_that_shows_it_but_not_a_bare_tick(page, book):
    page.goto(f"{book}/2-four-outcomes.html")
    draw, solved, shows = (
        Cell(page, key) for key in ("matrix", "exercise-precision", "exercise-recall-at")
    )
    draw.type("luck = np.random.rand(); luck")
    solved.type(ANSWER.format("p"))
    assert shows.run("luck") == draw.showing
    draw.run()
    assert shows.stale and "✓ Right" in solved.showing and not solved.stale


def test_whole_numbers_give_what_they_give_on_a_desktop(cell):
    made = "a, b = np.array([300000, 450000]), np.array([230000, 520000])\n"
    for source, wanted in [
        (made + "np.sqrt(np.mean((a - b) ** 2))", "70000.0"),
        (made + "np.square(a - b).sum()", "9800000000"),
        (made + "np.dot(a, b)", "303000000000"),
        (made + "np.trace(np.outer(a, b))", "303000000000"),
        (made + "np.power(a, 2)[0]", "90000000000"),
        (made + "sum((t - p) ** 2 for t, p in zip(a, b))", "9800000000"),
        (made + "a.dtype == int and np.asarray(a) is a", "True"),
        ("total = 0\nfor n in np.arange(100_000): total += n\ntotal", "4999950000"),
        ("np.prod([1000, 1100, 900, 1000])", "990000000000"),
        ("sum(np.arange(100_000))", "4999950000"),
        ("np.arange(100_000).sum()", "4999950000"),
        ("(np.array([30, 45]) * 10**8).max()", "4500000000"),
        ("(np.arange(100_000) > 0).sum() ** 2", "9999800001"),
        ("np.bincount(np.arange(5000) % 2)[0]", "2500"),
    ]:
        *above, last = source.split("\n")
        assert cell.run("\n".join([*above, f"print({last})"])).strip() == wanted


def test_pickle_and_doctest_find_the_readers_own_code(cell):
    assert cell.run("import pickle\nclass A: n = 7\npickle.loads(pickle.dumps(A())).n") == "7"
    tested = cell.run("import doctest\ndef f():\n '>>> 1 + 1\\n2'\ndoctest.testmod()")
    assert "failed=0, attempted=1" in tested


def test_a_double_click_resets_once_and_a_long_text_keeps_its_button_in_view(cell, page):
    for text in ("#\n" * 60, "# short"):
        cell.type(text)
        cell.box.get_by_role("button", name="Reset", exact=True).dblclick()
        expect(cell.box.get_by_role("button", name="Undo reset")).to_be_visible()
    cell.press("undo")
    cell.press("undo")
    expect(cell.box.get_by_role("button", name="Earlier edit")).to_be_in_viewport()


def test_the_download_has_a_picture_that_the_reader_drew(cell, page):
    source = "ev.plots.errors([31, 977], [30, 20])"
    assert "<svg" not in cell.run(source)
    page.reload()
    assert "+957" in cell.showing and not cell.stale
    (picture,) = next(c for c in downloaded(page).values() if c.source == source).outputs
    assert "+957" in picture.data["image/svg+xml"]


def test_the_status_names_a_failure_and_leads_to_it(page, book):
    page.goto(f"{book}/2-four-outcomes.html")
    above, below = Cell(page, "matrix"), Cell(page, "exercise-precision")
    above.run("1 / 0")
    expect(above.status).to_have_text("This cell failed.")
    assert "✓ Right" in below.run(ANSWER.format("p"))
    expect(below.status).to_contain_text("This cell ran, but another failed.")
    below.status.get_by_role("button").click()
    expect(above.box.get_by_role("button", name="Run")).to_be_focused()
    above.type("while True: pass")
    expect(below.status).to_be_empty()
    below.press("run")
    expect(below.status).to_contain_text("Waiting for another cell… Go to it")
    below.press("stop")
    expect(below.status).to_contain_text("Stopped. Another cell was running.")
    assert above.stale and below.stale and "✓ Right" in below.showing
    assert above.run("def f(").startswith("this cell, line 1")
    expect(below.status).to_be_empty()


def test_what_only_a_new_python_forgets_is_forgotten(cell):
    for change, shown, fresh in [
        ("np.savetxt('/tmp/a.csv', [1])", "np.loadtxt('/tmp/a.csv')", "FileNotFoundError"),
        ("from sys import path; path.append('mine')", "import sys; 'mine' in sys.path", "False"),
        ("open('mine.py', 'w').write('a = 1')", "import mine; mine.a", "ModuleNotFoundError"),
    ]:
        assert fresh not in cell.run(f"{change}\n{shown}") and fresh in cell.run(shown)


def test_other_candidates_break_nothing_and_the_test_set_counts_every_look(page, book):
    page.goto(f"{book}/1-three-way-split.html")
    gap, choose, first, second = (
        Cell(page, key) for key in ("memorise", "split-and-choose", "open-once", "second-look")
    )
    assert "First look" in first.run() and "Look number 2" in second.run()
    assert "Look number 3" in first.run() and "Reload the page to seal" in first.showing
    book_code = {each.id: each.source for each in runnable("1-three-way-split")}
    gap.run(book_code["memorise"] + "\nX[0] += 0; print('changed'); scratch = []")
    gap.press("reset")
    assert "Look number 3" in first.showing
    gap.type("print('started')\nwhile True: pass")
    gap.press("run")
    expect(gap.output).to_have_text("started")
    gap.press("reset")  # which stops Python
    gap.wait()
    assert "Look number 4" in first.run()
    choose.run(book_code["split-and-choose"].replace("1, 25, 999", "3, 9, 51"))
    first.box.get_by_role("button", name="Update the page").click()
    first.wait()
    assert "Look number 5" in first.showing and "Look number 6" in second.showing
    assert page.locator("[data-stale], .ev-error").count() == 0
    choose.press("reset")
    assert "First look" not in first.showing and first.stale
    page.reload()
    assert "First look" in first.run()


def test_escape_and_enter_belong_to_an_input_method_while_it_composes(cell, page):
    cell.type("# ")
    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "zhao", "selectionStart": 4, "selectionEnd": 4})
    page.keyboard.press("Escape")
    expect(cell.box.locator("textarea")).to_be_focused()
    ime.send("Input.insertText", {"text": "召"})
    page.keyboard.press("Escape")
    expect(cell.box.get_by_role("button", name="Run")).to_be_focused()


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
    blocked = {"body": "<html>Blocked by your school</html>", "content_type": "text/html"}
    for kind in ["*.wasm", "*stdlib.zip", "numpy-*", "session.zip*", "*.asm.mjs"]:
        page.context.route(f"**/{kind}", lambda route: route.fulfill(**blocked), times=1)
        cell.run()
        expect(cell.status).to_contain_text("or blocking it")
    page.context.route("**/worker.js*", as_text, times=2)
    cell.run()
    expect(cell.status).to_contain_text("as plain text")
    page.context.route("**/*.wasm", as_text)
    cell.press("run")
    expect(cell.box.get_by_role("progressbar")).to_be_visible()
    expect(cell.output).to_contain_text("Not tried yet")


def test_a_blocked_list_of_packages_says_so(browser, book):
    page = browser.new_page()  # which allows the error that Pyodide itself logs here
    page.context.route("**/*lock.json", lambda route: route.fulfill(body="<html>Blocked</html>"))
    page.goto(f"{book}/2-four-outcomes.html")
    Cell(page, "setup").run()
    expect(Cell(page, "setup").status).to_contain_text("or blocking it")
    page.close()


def test_cells_work_where_the_browser_allows_no_storage(page, book):
    page.add_init_script("""Object.defineProperty(window, "localStorage", {
      get() { throw new DOMException("", "SecurityError"); } })""")
    page.goto(f"{book}/2-four-outcomes.html")
    cell = Cell(page, "exercise-precision")
    cell.type("6 * 7")
    expect(cell.box).to_contain_text("could not save")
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


def test_a_progress_count_writes_over_its_line(cell):
    code = "print('start')\nfor i in range(3):\n    print(f'\\repoch {i}', end='', flush=True)"
    assert cell.run(code) == "start\nepoch 2"
    assert (
        cell.run("print('epoch 2', end='\\r', flush=True)\nprint('finished')").strip() == "finished"
    )
