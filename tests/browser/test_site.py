"""Every page: accessible, light, self-contained and fit for a phone."""

import gzip
import json
from urllib.parse import urldefrag

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.drivers import PHONE

from ..book import CHAPTERS, NOTEBOOKS, PAGES, ROOT


def serious_findings(page):
    found = Axe().run(page).response["violations"]
    return [
        (each["id"], [node["html"][:120] for node in each["nodes"][:3]])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("name", [*PAGES, "../search"])
def test_page_is_accessible_light_and_dark(new_page, edition, name):
    for scheme, viewport in [("light", {"width": 1300, "height": 800}), ("dark", PHONE)]:
        page = new_page(color_scheme=scheme, viewport=viewport)
        page.goto(f"{edition}/{name}.html")
        page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
        assert serious_findings(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
        ids = page.locator("article [id]").evaluate_all("all => all.map(e => e.id)")
        assert len(ids) == len(set(ids))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_page_weight(page, edition, name):
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto(f"{edition}/{name}.html", wait_until="networkidle")
    assert all(response.ok and "/runtime/" not in response.url for response in responses)
    weight = sum(len(gzip.compress(response.body(), 6)) for response in responses)
    print(f"\n{name}: {weight / 1000:.0f} KB gzipped")
    assert weight <= 230_000


def test_links_lead_somewhere(page, edition):
    ids, links = {}, set()
    for name in PAGES:
        page.goto(f"{edition}/{name}.html")
        ids[page.url] = page.locator("[id]").evaluate_all("all => all.map(e => e.id)")
        links.update(page.locator("article a[href]").evaluate_all("all => all.map(a => a.href)"))
    ours = (link for link in links if not link.startswith("https://") and "/_static/" not in link)
    for url, anchor in map(urldefrag, ours):
        assert anchor in ["", *ids[url.split("?")[0]]], url


def test_every_released_address_of_a_section_or_lab_leads_to_it(page, edition):
    released = json.loads((ROOT / "tests/released_anchors.json").read_text())
    for name, anchors in released.items():
        for anchor in anchors:
            page.goto("about:blank")
            page.goto(f"{edition}/{name}.html#{anchor}", wait_until="commit")
            expect(page.locator("article :target"), f"{name}#{anchor}").to_be_in_viewport()


def test_front_door_search_and_maths(page, book):
    page.goto(book.removesuffix("chapters"))
    expect(page.get_by_role("heading", level=1)).to_contain_text("Is It Any Good?")
    page.get_by_role("searchbox").fill("harmonic mean")
    page.keyboard.press("Enter")
    page.locator("#search-results").get_by_role("link", name="Harmonic mean").first.click()
    expect(page.locator("math mfrac").first).to_be_visible()
    assert "\\frac" not in page.locator("article").inner_text()


def test_the_menu_opens_on_a_phone_and_closes_on_a_choice(new_page, book):
    page = new_page(viewport=PHONE)
    page.goto(f"{book}/0-start.html")
    for name in ("4. Cross-validation", "Summary"):
        page.get_by_role("button", name="Contents").click()
        page.get_by_role("navigation").get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", name="Summary")).to_be_in_viewport()
    expect(page.get_by_role("navigation")).to_be_hidden()


def test_the_theme_is_kept_and_needs_no_new_css(page, book):
    page.goto(f"{book}/0-start.html")
    page.get_by_role("button", name="Light or dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 24, 30)")
    assert "light-dark(" not in page.content() and "color-mix(" not in page.content()


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_picture_comes_within_two_screens(new_page, book, name):
    page = new_page(viewport={"width": 1280, "height": 720})
    page.goto(f"{book}/{name}.html")
    box = page.locator("svg.ev-panel").first.bounding_box()
    assert box["y"] + box["height"] < 2 * 720


BROKEN_NAMES = """() => [...document.querySelectorAll(
  "article :is(code, dt, th, td):not(pre *)")].flatMap((box) => {
  const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  const range = new Range(), broken = [];
  while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\\w+/g)) {
    range.setStart(texts.currentNode, word.index);
    range.setEnd(texts.currentNode, word.index + word[0].length);
    if (new Set([...range.getClientRects()].map((line) => line.top)).size > 1) broken.push(word[0]);
  }
  return broken;
})"""
CUT_OFF_UNMARKED = """() => [...document.querySelectorAll("article *")].filter((box) => {
  const { overflowX, backgroundAttachment } = getComputedStyle(box);
  const scrolls = overflowX === "auto" && box.scrollWidth > box.clientWidth;
  return scrolls && !backgroundAttachment.includes("local");
}).map((box) => box.textContent.slice(0, 40))"""


@pytest.mark.parametrize("name", PAGES)
def test_on_a_phone_names_stay_whole_and_what_scrolls_says_so(new_page, edition, name):
    page = new_page(viewport=PHONE)
    page.goto(f"{edition}/{name}.html")
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    assert page.evaluate(BROKEN_NAMES) == [] and page.evaluate(CUT_OFF_UNMARKED) == []
