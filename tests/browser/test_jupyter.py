"""Notebooks in JupyterLab: the working copies of `make lab`, and a download on its own."""

import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from benchmarks.drivers import command, jupyter_lab, open_notebook, wait_for_kernel
from booksite.notebooks import working_copies
from evalcore.labs.threshold import example_cases

from ..book import NOTEBOOKS
from .test_labs import true_counts
from .test_python_in_the_page import Cell

TALL = {"width": 1300, "height": 4000}


def expect_threshold(lab, threshold):
    y, scores = example_cases("fair")
    counts = zip(("TP", "FN", "FP", "TN"), true_counts(y, scores >= threshold), strict=True)
    expect(lab.locator(".ev-outcomes b")).to_have_text([f"{name} {n}" for name, n in counts])
    expect(lab).to_contain_text(f"Threshold: {threshold};")


def test_a_working_copy_is_live_and_reopens_with_its_pictures(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / ".data"))
    working_copies(tmp_path)
    page = browser.new_page(viewport=TALL)
    lab, still = (
        page.locator(".ev-lab", has_text="One knob"),
        page.locator(".ev-still", has_text="One knob"),
    )
    with jupyter_lab(tmp_path) as address:
        open_notebook(page, address.format("teaching.ipynb"))
        page.get_by_role("link", name="Open the threshold lab").click()
        expect(still).to_be_in_viewport()
        page.wait_for_function("jupyterapp.shell.currentWidget.title.label.startsWith('2-')")
        wait_for_kernel(page)
        command(page, "notebook:run-all-cells")
        for _ in range(10):
            lab.get_by_role("slider").first.press("ArrowRight")
        expect_threshold(lab, 0.6)
        expect(still).to_be_hidden()
        expect(lab.locator(".ev-veil")).to_be_hidden()
        page.get_by_text("Both rise", exact=True).click()
        expect(page.get_by_text("My guess").locator("visible=true")).to_have_count(1)
        command(page, "docmanager:save")
        page.evaluate(
            "() => { WebSocket.prototype.send = () => {}; }"
        )  # as if the kernel were busy
        lab.get_by_role("slider").first.press("ArrowRight")
        expect_threshold(lab, 0.6)
    saved = (tmp_path / "2-four-outcomes.ipynb").read_bytes()
    assert b"widget-view" in saved and working_copies(tmp_path) == []
    assert (tmp_path / "2-four-outcomes.ipynb").read_bytes() == saved
    with jupyter_lab(tmp_path) as address:
        open_notebook(page, address.format("2-four-outcomes.ipynb"))
        expect(still.get_by_role("img")).to_be_visible()
        expect(still).to_contain_text("bring the lab to life")
        expect(page.get_by_text("model not found").first).to_be_attached()
        expect(page.get_by_text("model not found").locator("visible=true")).to_have_count(0)
    page.close()


def test_in_chinese_a_link_finds_its_section_and_a_lab_needs_no_first_cell(
    browser, tmp_path, monkeypatch
):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / ".data"))
    for name in NOTEBOOKS.keys() - {"5-regression-metrics"}:
        (tmp_path / f"{name}.ipynb").touch()  # which spares running them
    with monkeypatch.context() as chinese:
        chinese.setenv("EVALCORE_LANGUAGE", "zh")
        working_copies(tmp_path)
    page = browser.new_page(viewport={"width": 1300, "height": 800})
    with jupyter_lab(tmp_path) as address:
        open_notebook(page, address.format("glossary.ipynb"))
        page.get_by_role("link", name="残差图").click()
        expect(page.get_by_role("heading", name="残差")).to_be_in_viewport()
        wait_for_kernel(page)
        for cell in ("setup", "lab-outlier"):
            page.evaluate(
                "id => jupyterapp.shell.currentWidget.content.setFragment(`#cell-id=${id}`)", cell
            )
            command(page, "notebook:run-cell")
        expect(page.locator(".ev-lab")).to_contain_text("分钟")
    page.close()


@pytest.fixture(scope="module")
def like_colab(tmp_path_factory):
    """A Python with ipywidgets 7.7.1, and none of the book."""
    folder = tmp_path_factory.mktemp("bare")
    subprocess.run(
        [sys.executable, "-m", "uv", "venv", "-q", "--seed", "-p", sys.executable, folder],
        check=True,
    )
    python = str(next(folder.glob("*/python")))
    wanted = [
        "ipywidgets==7.7.1",
        "jupyterlab<3.6",  # 4 lacks these widgets, and 3.6 needs y-py, which no longer builds
        "jupyterlab_widgets<2",
        "numpy",
        "matplotlib<3.12",
    ]
    subprocess.run(
        [sys.executable, "-m", "uv", "pip", "install", "-q", "-p", python, *wanted], check=True
    )
    return python


def test_a_download_runs_with_its_edit_where_nothing_is_installed(
    page, browser, book, like_colab, tmp_path
):
    page.goto(f"{book}/2-four-outcomes.html")
    Cell(page, "exercise-recall-at").type("print('my own', 6 * 7)")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download with my edits").click()
    download.value.save_as(path := tmp_path / "mine.ipynb")
    page = browser.new_page(viewport=TALL)
    with jupyter_lab(tmp_path, like_colab, "jupyterlab") as address:
        open_notebook(page, address.format(path.name))
        command(page, "notebook:run-all-cells")
        expect(page.locator(".jp-OutputArea").get_by_text("my own 42")).to_be_attached(
            timeout=180_000
        )
        lab = page.locator(".ev-lab", has_text="One knob")
        lab.locator(".ui-slider-handle").first.press("ArrowRight")
        expect_threshold(lab, 0.51)
        command(page, "docmanager:save")
    page.close()
    outputs = [out for cell in nbformat.read(path, 4).cells for out in cell.get("outputs", [])]
    assert "error" not in [each.output_type for each in outputs]
    version = subprocess.check_output(
        [like_colab, "-c", "import ipywidgets as w; print(w.__version__)"]
    )
    assert version.strip() == b"7.7.1"
