"""A reader's edits and ticks: kept, handed in, apart for each copy, and migrated."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.drivers import serve
from booksite.contents import RENAMED

from ..book import ROOT, runnable, stored_text
from .test_python_in_the_page import Cell, downloaded

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="The runtime comes from npm.")
NAME = "5-regression-metrics"
BOOK = {cell.id: cell.source for cell in runnable(NAME)}
RMSE = BOOK["exercise-rmse"].replace("...", "np.mean((y_true - y_pred) ** 2) ** 0.5")
R2 = BOOK["exercise-r2"].replace("...", "1 - my_rmse(y_true, y_pred) ** 2 / y_true.var()")
TICK = "✓ Right on all 60 inputs."


def put(page, entries):
    page.evaluate("(entries) => Object.assign(localStorage, entries)", entries)
    page.reload()


def test_an_edit_says_when_the_books_code_has_changed_under_it(page, book):
    page.goto(f"{book}/{NAME}.html")
    cell = Cell(page, "exercise-rmse")
    note = cell.box.locator(".ev-kept")
    cell.type("# mine")
    page.reload()
    expect(note).to_contain_text("Your edit is kept")
    page.route(
        f"**/{NAME}.html",
        lambda route: route.fulfill(
            content_type="text/html",
            body=route.fetch().text().replace('data-source="', 'data-source="# new\n'),
        ),
    )
    page.reload()
    cell.type("# mine, and more")
    page.reload()
    expect(note).to_contain_text("has changed since you edited it")
    cell.press("reset")
    cell.press("undo")
    page.reload()
    expect(note).to_contain_text("Your edit is kept")
    expect(cell.box).to_contain_text("# mine, and more")


def test_a_tick_outlasts_a_reload_another_exercise_and_an_undone_reset(page, book):
    page.goto(f"{book}/{NAME}.html")
    first, second = Cell(page, "exercise-rmse"), Cell(page, "exercise-r2")
    assert TICK in first.run(RMSE)
    page.reload()
    assert TICK in second.run(R2)  # which calls the first answer
    Cell(page, "experiment-flip").run("slope = -2")
    first.press("reset")
    first.wait()
    assert "Not tried yet" in first.showing and "✗" in second.showing
    page.reload()
    first.press("undo")
    assert TICK in first.showing and not first.stale
    second.run()
    page.reload()
    cells = downloaded(page)
    assert [stored_text(cells[key]).strip() for key in ("exercise-rmse", "exercise-r2")] == [
        TICK
    ] * 2
    assert page.locator("[data-stale]").count() == 0


def test_no_reset_or_undo_loses_an_earlier_text_or_its_tick(page, book):
    page.goto(f"{book}/{NAME}.html")
    cell = Cell(page, "exercise-rmse")
    cell.run(RMSE)
    for text in ("# second", "# second", "# third"):
        cell.press("reset")
        cell.wait()
        cell.type(text)
    page.reload()
    for text in ("# second", RMSE, "# third", "# second", RMSE):
        cell.box.get_by_role("button", name="Earlier edit").click()
        assert downloaded(page)["exercise-rmse"].source == text
        assert (TICK in cell.showing and not cell.stale) == (text == RMSE)

    cell.type("# over the answer")
    for _ in range(3):
        cell.press("undo")
    assert TICK in cell.showing and not cell.stale

    page.evaluate(  # as if the cell had gone
        """() => Object.entries(localStorage).forEach(([key, record]) =>
            localStorage.setItem(key.replace("exercise-rmse", "gone"), record))"""
    )
    page.reload()
    kept = page.locator("#earlier-edits pre").all_inner_texts()
    assert [each.strip() for each in kept] == [
        RMSE,
        TICK,
        "# over the answer",
        "# third",
        "# second",
    ]


def test_an_edit_asks_to_be_kept_and_downloads_even_offline(page, book):
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    page.goto(f"{book}/{NAME}.html")
    cell = Cell(page, "exercise-rmse")
    assert not page.evaluate("window.asked")
    cell.run(RMSE)
    assert page.evaluate("window.asked")
    expect(cell.box).to_contain_text("Only a download is safe")
    page.context.set_offline(True)
    saved = downloaded(page)["exercise-rmse"]
    assert saved.source == RMSE and TICK in stored_text(saved)
    expect(page.get_by_role("alert")).to_contain_text("the code and results only")


def test_a_second_tab_follows_the_first(page, book):
    tabs = page, page.context.new_page()
    for tab in tabs:
        tab.goto(f"{book}/{NAME}.html")
    Cell(page, "exercise-rmse").run(RMSE)
    expect(Cell(tabs[1], "exercise-rmse").output).to_contain_text(TICK)
    assert downloaded(tabs[1])["exercise-rmse"].source == RMSE


def test_two_books_on_one_host_each_take_the_old_work_and_then_go_their_own_way(
    page, site, tmp_path
):
    for year in ("2026", "2027"):
        shutil.copytree(site, tmp_path / year, ignore=shutil.ignore_patterns("zh", "pyodide"))
    with serve(tmp_path) as host:

        def source(year):
            page.goto(f"{host}/{year}/chapters/{NAME}.html")
            return downloaded(page)["metrics"].source

        source("2026")
        put(page, {f"evalcore-edit:{NAME}:metrics": "# old"})
        Cell(page, "metrics").type("# of 2026")
        assert source("2027") == "# old"
        Cell(page, "metrics").press("reset")
        assert [source("2026"), source("2027")] == ["# of 2026", BOOK["metrics"]]
        put(page, {f"evalcore-edit:{NAME}:metrics": "# from a tab that was left open"})
        assert source("2026") == "# of 2026"
        expect(page.locator("#earlier-edits")).to_contain_text("left open")


def test_every_edit_that_version_1_could_store_is_still_there(page, book):
    for name, ids in json.loads((ROOT / "tests/version_1.json").read_text())["cells"].items():
        page.goto(f"{book}/{RENAMED.get(name, name)}.html")
        edits = {f"evalcore-edit:{name}:{each}": f"# <b>mine</b> in {each}." for each in ids}
        put(page, edits)
        text = page.locator("article").inner_text()
        sources = [each.source for each in downloaded(page).values()]
        assert all(edit in text and edit in sources for edit in edits.values())


@pytest.mark.parametrize(
    ("old", "new", "cell"),
    [
        ("2-four-outcomes", "6-every-threshold", "pairs"),
        ("3-when-accuracy-lies", "6-every-threshold", "risks"),
        ("4-cross-validation", "7-luck", "compare-close"),
        ("6-your-own-model", "your-own-model", "baseline"),
    ],
)
def test_an_edit_follows_its_cell_to_another_page(page, book, old, new, cell):
    page.goto(f"{book}/0-start.html")
    put(page, {f"evalcore:/html/:{old}:{cell}": json.dumps({"edit": "# mine"})})
    if old not in RENAMED:  # where it must not be offered for deletion
        page.goto(f"{book}/{old}.html")
        assert page.locator("#earlier-edits").count() == 0
    for _ in range(2):
        page.goto(f"{book}/{new}.html")
        has_gone = cell not in [each.id for each in runnable(new)]
        place = page.locator("#earlier-edits") if has_gone else Cell(page, cell).box
        expect(place).to_contain_text("# mine")


@pytest.mark.parametrize("full", [False, True])
def test_all_that_version_2_stored_is_still_there(page, book, full):
    """version_2.json is the localStorage that that release left. `full` leaves no room for more."""
    page.goto(f"{book}/{NAME}.html")
    stored = json.loads((ROOT / "tests/version_2.json").read_text("utf-8"))
    stored |= {
        f"evalcore-undo:{NAME}:gone": "# undone, in a cell that has gone",
        f"evalcore-answer:{NAME}:gone": json.dumps({"stamp": "[]", "text": "✓ of a lost cell"}),
    }
    if full:
        page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException(); }")
    put(page, stored)
    page.reload()
    cells = downloaded(page)
    for key in ("exercise-rmse", "exercise-r2"):
        assert cells[key].source == stored[f"evalcore-edit:{NAME}:{key}"]
        assert TICK in stored_text(cells[key]) and TICK in Cell(page, key).showing
        assert Cell(page, key).stale  # the book's code above it is no longer that release's
    assert {"# undone, in a cell that has gone", "✓ of a lost cell"} < {
        each.source for each in cells.values()
    }
    assert TICK in Cell(page, "exercise-r2").run() and not Cell(page, "exercise-r2").stale
    Cell(page, "exercise-held-out-rmse").press("undo")
    assert TICK in Cell(page, "exercise-held-out-rmse").showing
    assert "x[train]" in downloaded(page)["exercise-held-out-rmse"].source
