"""The Chinese edition in Chromium. The layout, weight and axe checks cover it with the English."""

import re
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from ..book import NOTEBOOKS
from .test_python_in_the_page import Cell


@pytest.fixture
def chinese(book):
    return book.replace("/chapters", "/zh/chapters")


def test_the_switch_keeps_the_place_the_lab_and_the_edits(page, book, chinese):
    page.goto(f"{book}/2-four-outcomes.html#lab-f1")
    page.evaluate("localStorage['evalcore-edit:2-four-outcomes:pairs'] = '# mine'")
    page.locator("#lab-f1").get_by_role("slider").last.fill("1")
    page.get_by_role("link", name="中文").click()
    expect(page.locator("#lab-f1").get_by_role("status")).to_contain_text("0.180")
    expect(page.locator("#lab-f1")).to_be_in_viewport()
    assert page.url.startswith(chinese) and page.get_by_text("# mine").count() == 1
    page.get_by_role("navigation").get_by_role("link", name="常见错误").click()
    page.get_by_role("link", name="English").click()
    expect(page.get_by_role("heading", name="Common mistakes")).to_be_in_viewport()


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_labs_and_pictures_have_no_english(page, chinese, name):
    page.goto(f"{chinese}/{name}.html")
    shown = " ".join(page.locator("[data-lab] > :not(script), .ev-tools").all_text_contents())
    assert re.findall(r"[a-z]{3,}", shown) == []


def test_search_finds_part_of_a_word(page, chinese):
    for word in ("召回", "交叉验证"):
        page.goto(f"{chinese}/../search.html?q={word}")
        expect(
            page.locator("#search-results li", has_text="术语表").locator("mark").first
        ).to_have_text(word)


@pytest.mark.skipif(not shutil.which("npm"), reason="The runtime comes from npm.")
def test_python_answers_in_chinese_and_so_does_the_download(page, chinese, book):
    page.goto(f"{chinese}/2-four-outcomes.html")
    swapped = "ev.exercises.check('precision', ev.recall)"
    assert "召回率" in Cell(page, "exercise-precision").run(swapped)
    with page.expect_download() as download:
        page.locator(".ev-download a").click()
    install, asks, title, *_ = nbformat.read(download.value.path(), as_version=4).cells
    assert book.replace("chapters", "_static/runtime") in install.source
    assert '"zh"' in asks.source and "四种结果" in title.source
    page.goto(f"{chinese}/check.html")
    page.locator("[data-sample]").first.click()
    expect(page.locator("#check-result").get_by_role("link", name="召回率")).to_be_visible(
        timeout=90_000
    )
