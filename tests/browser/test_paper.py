"""Maths and labs where the page's colours do not reach: on paper and in high contrast."""

import io

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from evalcore import labs

from ..book import CHAPTERS, LAB_PAGE


def ink(element):
    return np.array(Image.open(io.BytesIO(element.screenshot())).convert("L")) < 160


def printed(page):
    """The text of each sheet, with the browser's defaults."""
    sheets = pypdfium2.PdfDocument(page.pdf())
    return ["".join(sheet.get_textpage().get_text_range().split()) for sheet in sheets]


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_handout_has_every_root_and_each_lab_whole_on_one_sheet(page, edition, name, monkeypatch):
    monkeypatch.setenv("EVALCORE_LANGUAGE", "zh" if "/zh/" in edition else "en")
    page.goto(f"{edition}/{name}.html", wait_until="networkidle")
    on_screen = page.locator("article").inner_text()
    sheets = printed(page)
    assert "".join(sheets).count("√") >= page.locator("msqrt").count()
    for lab in (getattr(labs, each)() for each in LAB_PAGE if LAB_PAGE[each] == name):
        parts = lab.title, lab.caption.text(lab.state(**lab.paper))
        assert any(all("".join(part.split()) in sheet for part in parts) for sheet in sheets), parts
    assert page.locator("article").inner_text() == on_screen and "?" not in page.url


def test_a_moved_lab_prints_as_it_stands_with_whole_curves_and_no_buttons(page, book):
    page.goto(f"{book}/2-four-outcomes.html?f1.precision=0.9", wait_until="networkidle")
    text = "".join(printed(page))
    assert "F1is0.643" in text and "“friends”,50werefound" in text
    assert "Solution" not in text and "Copylink" not in text
    page.emulate_media(media="print")
    assert page.locator(".ev-veil").count() == 1 and page.locator(".ev-veil").is_hidden()


def test_the_reference_card_prints_on_one_page(page, book):
    page.goto(f"{book}/which-metric.html")
    assert len(pypdfium2.PdfDocument(page.pdf(format="A4"))) == len(printed(page)) == 1


def test_a_labs_sentence_shows_in_high_contrast(new_page, book):
    page = new_page(forced_colors="active")
    page.goto(f"{book}/0-start.html")
    assert ink(page.locator(".ev-sentence [role=status]")).mean() > 0.03


@pytest.mark.parametrize("colours", ["none", "active"])
def test_a_root_is_the_books_own_glyph_and_as_tall_as_its_fraction(new_page, edition, colours):
    page = new_page(forced_colors=colours)
    page.goto(f"{edition}/4-cross-validation.html", wait_until="networkidle")
    assert page.evaluate("[...document.fonts].at(-1).status") == "loaded"
    root, fraction = (page.locator(each).bounding_box() for each in ("msqrt", "msqrt mfrac"))
    drawn = ink(page.locator("msqrt"))
    sign = drawn[:, : int(fraction["x"] - root["x"])].any(axis=1)
    assert sign.sum() >= 0.95 * fraction["height"] and drawn[:8].mean(axis=1).max() > 0.8
