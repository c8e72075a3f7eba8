"""Edit and Run, on real Pyodide, with no outside network."""

import json
import re
import shutil
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from booksite import runtime

from ..book import NOTEBOOKS, ROOT, runnable
from .test_site import serious_findings

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="The runtime comes from npm.")


class Cell:
    def __init__(self, page, key):
        self.page, self.box = page, page.locator(f'.cell:has([data-cell$=":{key}"])')
        self.output, self.status = self.box.locator(".ev-output"), self.box.locator(".ev-status")

    def press(self, name):
        self.box.locator(f"button.ev-{name.lower()}").click()

    def type(self, source):
        self.press("Edit")
        self.box.locator("textarea").fill(source)

    def run(self, source=None):
        if source is not None:
            self.type(source)
        self.press("Run")
        done = "status => status.textContent === 'Done.'"  # looked at more often than by `expect`
        self.page.wait_for_function(done, arg=self.status.element_handle(), timeout=60_000)
        return self.output.inner_text()


@pytest.fixture
def cell(page, book):
    page.goto(f"{book}/2-four-outcomes.html")
    return Cell(page, "exercise-precision")


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_cell_prints_what_the_notebook_shows(page, book, name):
    page.goto(f"{book}/{name}.html")
    assert page.get_by_role("button", name="Run", exact=True).count() == len(runnable(name))
    for each in reversed(runnable(name)):  # last first, so that each must find what it needs
        stored = "".join(out.get("text") or out.data["text/plain"] + "\n" for out in each.outputs)
        assert Cell(page, each.id).run().split() == stored.split(), each.id


def test_an_exercise_goes_from_wrong_to_right(cell, page):
    attempt = (
        "def mine(y, p):\n    return sum(y & p) / sum({})\nev.exercises.check('precision', mine)"
    )
    assert "Not tried yet" in cell.run()
    assert "FP and FN are swapped" in cell.run(attempt.format("y"))
    cell.type(attempt.format("p"))
    page.keyboard.press("Shift+Enter")
    expect(cell.output).to_contain_text("✓ Right")
    expect(cell.box.locator("textarea")).to_have_value(attempt.format("p"))
    page.keyboard.press("Escape")
    expect(cell.box.get_by_role("button", name="Run")).to_be_focused()
    assert serious_findings(page) == []


def test_stop_errors_floods_and_markup(cell, page):
    cell.type("print('started')\nwhile True: pass")
    cell.press("Run")
    expect(cell.output).to_have_text("started")
    page.locator("#lab-threshold").get_by_role("slider").first.fill("100")
    expect(page.locator("#lab-threshold").get_by_role("status")).to_contain_text("Nothing is")
    cell.press("Stop")
    assert cell.run("len(y_true)") == "10"
    assert cell.run("x = 0\n1 / x").splitlines() == [
        "this cell, line 2: 1 / x",
        "ZeroDivisionError: division by zero",
    ]
    flood = cell.run("for i in range(300_000): print(i)")
    assert len(flood) < 21_000 and flood.endswith("Output cut after 20,000 characters.")
    markup = "s = '<img src=x>'\nprint(s)\nev.confusion_matrix([s], [s])"
    assert cell.run(markup).count("<img src=x>") == 3
    page.reload()
    assert markup in cell.box.inner_text() and cell.box.locator("img").count() == 0


def test_a_failed_download_says_so_and_can_be_retried(cell, page):
    for lost in ["*.wasm", "numpy-*", "is_it_any_good-*", "pyodide.mjs"]:
        page.context.route(f"**/{lost}", lambda route: route.abort(), times=1)
        cell.press("Run")
        expect(cell.status).to_contain_text("could not be downloaded")
    cell.press("Run")
    expect(cell.box.get_by_role("progressbar")).to_be_visible()
    expect(cell.output).to_contain_text("Not tried yet")


def test_edits_survive_a_reload_and_a_changed_book_and_can_be_reset(cell, page):
    cell.type("6 * 7")

    def rebuilt(route):
        route.fulfill(
            body=route.fetch().text().replace("my_precision", "renamed"), content_type="text/html"
        )

    page.route("**/*.html", rebuilt)
    page.reload()
    assert cell.run() == "42"
    cell.press("Reset")
    page.reload()
    expect(cell.box).to_contain_text("def renamed")


def test_an_edit_stored_in_the_released_format_opens(cell, page):
    page.evaluate("localStorage['evalcore-edit:2-four-outcomes:exercise-precision'] = '# mine'")
    page.reload()
    expect(cell.box.locator(".cell_input")).to_have_text("# mine")


def test_cells_work_where_the_browser_allows_no_storage(page, book):
    page.add_init_script("""for (const method of ["getItem", "setItem", "removeItem"]) {
      Storage.prototype[method] = (key) => {
        if (key.startsWith("evalcore")) throw new DOMException("", "SecurityError");
        return null;  // the theme's own scripts would throw too
      };
    }""")
    page.goto(f"{book}/2-four-outcomes.html")
    cell = Cell(page, "exercise-precision")
    cell.type("6 * 7")
    expect(cell.status).to_contain_text("could not save")
    cell.press("Reset")
    expect(cell.box.locator("textarea")).to_have_value(re.compile("def my_precision"))


def test_from_disk_run_says_what_it_needs(page, site):
    page.goto((site / "chapters/2-four-outcomes.html").as_uri())
    Cell(page, "setup").press("Run")
    expect(Cell(page, "setup").status).to_contain_text("make serve")


def test_without_npm_the_page_asks_the_cdn_for_the_same_version(
    cell, page, site, tmp_path, monkeypatch
):
    """The CDN is played by the site's own copy of the runtime."""
    monkeypatch.setattr(runtime.shutil, "which", lambda _: None)
    places = runtime.assemble(ROOT, tmp_path)
    assert [path.suffix for path in tmp_path.iterdir()] == [".whl"]
    local, asked = site / "_static/runtime", []
    numpy = next(local.glob("numpy-*.whl"))

    digest = sha256(numpy.read_bytes()).hexdigest()

    def without_npm(route):
        attribute = f"data-runtime='{json.dumps(places)}'"
        html = re.sub(r'data-runtime="[^"]*"', attribute, route.fetch().text())
        route.fulfill(body=html, content_type="text/html")

    def cdn(route):
        asked.append(url := route.request.url)
        part = next(name for name in ("pyodide", "editor") if url.startswith(places[name]))
        path = numpy if "/numpy-" in url else local / part / url.removeprefix(places[part])
        if path.name == "pyodide-lock.json":
            lock = json.loads(path.read_text(encoding="utf-8"))
            lock["packages"]["numpy"] |= {"file_name": numpy.name, "sha256": digest}
            return route.fulfill(json=lock, headers={"Access-Control-Allow-Origin": "*"})
        return route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})

    page.route("**/*.html", without_npm)
    page.context.route("https://cdn.jsdelivr.net/**", cdn)
    page.reload()
    assert asked == []
    assert cell.run("int(np.sum([20, 22]))") == "42"
    assert any(f"/v{runtime.VERSIONS['pyodide']}/" in url for url in asked)
