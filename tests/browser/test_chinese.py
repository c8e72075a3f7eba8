"""The Chinese edition in Chromium. The layout, weight and axe checks cover it with the English."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from ..book import NOTEBOOKS, stored_text
from .test_python_in_the_page import Cell, downloaded


@pytest.fixture
def chinese(book):
    return book.replace("/chapters", "/zh/chapters")


def test_the_switch_keeps_the_place_the_lab_and_the_edits(page, book, chinese):
    page.goto(f"{book}/2-four-outcomes.html#lab-f1")
    Cell(page, "jagged").type("# mine")
    page.locator("#lab-threshold").get_by_role("slider").first.fill("70")
    page.locator("#lab-f1").get_by_role("slider").first.fill("17")
    page.locator("#lab-f1").get_by_role("slider").last.fill("1")
    page.locator("#lab-f1").evaluate("lab => lab.scrollIntoView()")
    page.get_by_role("link", name="中文").click()
    expect(page.locator("#lab-f1").get_by_role("status")).to_contain_text("0.180")
    expect(page.locator("#lab-f1")).to_be_in_viewport()
    assert page.url.startswith(chinese) and page.get_by_text("# mine").count() == 1
    page.get_by_role("navigation").get_by_role("link", name="常见错误").click()
    page.get_by_role("link", name="English").click()
    expect(page.get_by_role("heading", name="Common mistakes")).to_be_in_viewport()
    expect(page.locator("#lab-f1").get_by_role("status")).to_contain_text("0.180")
    expect(page.locator('#lab-threshold [data-shows="threshold"]')).to_have_text("0.7")


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_labs_and_pictures_have_no_english(page, chinese, name):
    page.goto(f"{chinese}/{name}.html")
    shown = " ".join(
        page.locator("[data-lab] > :not(script), .ev-tools, .ev-picture, thead").all_text_contents()
    )
    labels = "Adélie|Chinstrap|Gentoo|positive|negative|cost"  # named by the data or by a cell
    assert re.findall(r"[a-z]{3,}", re.sub(labels, "", shown)) == []


@pytest.mark.skipif(not shutil.which("npm"), reason="The runtime comes from npm.")
def test_python_answers_in_chinese_and_so_does_the_download(page, chinese, book):
    page.goto(f"{chinese}/2-four-outcomes.html")
    swapped = "ev.exercises.check('precision', ev.recall)"
    assert "召回率" in Cell(page, "exercise-precision").run(swapped)
    Cell(page, "setup").type("import evalcore as ev  # mine")
    cells = downloaded(page)
    assert book.replace("chapters", "_static/runtime") in cells["install"].source
    assert "四种结果" in cells["top-text"].source and "精确率" in stored_text(cells["matrix"])
    assert re.search(r'"zh"\n.*# mine$', cells["setup"].source)
    page.goto(f"{chinese}/check.html")
    page.locator("[data-sample]").first.click()
    expect(page.locator("#check-result").get_by_role("link", name="召回率")).to_be_visible(
        timeout=90_000
    )
