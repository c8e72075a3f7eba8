"""Every page: accessible, light, self-contained and fit for a phone."""

import gzip
from urllib.parse import urldefrag

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ..book import NOTEBOOKS, PAGES
from .drivers import PHONE


def serious_findings(page):
    found = Axe().run(page).response["violations"]
    return [
        (each["id"], [node["html"][:120] for node in each["nodes"][:3]])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("name", [*PAGES, "../search"])
def test_page_is_accessible_light_and_dark(new_page, book, name):
    for scheme, viewport in [("light", {"width": 1300, "height": 800}), ("dark", PHONE)]:
        page = new_page(color_scheme=scheme, viewport=viewport)
        page.goto(f"{book}/{name}.html")
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
        assert serious_findings(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
        ids = page.locator("article [id]").evaluate_all("all => all.map(e => e.id)")
        assert len(ids) == len(set(ids))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_page_weight(page, book, name):
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto(f"{book}/{name}.html", wait_until="networkidle")
    assert all(response.ok and "/runtime/" not in response.url for response in responses)
    weight = sum(len(gzip.compress(response.body(), 6)) for response in responses)
    print(f"\n{name}: {weight / 1000:.0f} KB gzipped")
    assert weight <= 450_000


def test_links_lead_somewhere(page, book):
    ids, links = {}, set()
    for name in PAGES:
        page.goto(f"{book}/{name}.html")
        ids[page.url] = page.locator("[id]").evaluate_all("all => all.map(e => e.id)")
        links.update(page.locator("article a[href]").evaluate_all("all => all.map(a => a.href)"))
    for url, anchor in map(urldefrag, links):
        assert anchor in ["", *ids[url.split("?")[0]]], url


def test_front_door_search_and_maths(page, book):
    page.goto(book.removesuffix("chapters"))
    expect(page.get_by_role("heading", level=1)).to_contain_text("Is It Any Good?")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill("harmonic")
    page.keyboard.press("Enter")
    page.locator("#search-results").get_by_role("link", name="The four outcomes").first.click()
    expect(page.locator("math mfrac").first).to_be_visible()
    assert "\\frac" not in page.locator("article.bd-article").inner_text()


def test_the_menus_open_on_a_phone(new_page, book):
    page = new_page(viewport=PHONE)
    page.goto(f"{book}/0-start.html")
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("dialog").get_by_role("link", name="4. Cross-validation").click()
    page.locator(".secondary-toggle:visible").click()
    expect(page.get_by_role("dialog").get_by_role("link", name="Summary")).to_be_in_viewport()


def test_a_self_test_gives_the_reason_for_the_choice_made(page, book):
    page.goto(f"{book}/5-regression-metrics.html")
    page.get_by_text("The line slopes downward").click()
    expect(page.get_by_text("A downward line that fits")).to_be_visible()
    expect(page.get_by_text("a constant would have done better")).to_be_hidden()


def test_a_handout_has_the_labs_but_no_buttons_or_answers(page, book):
    page.goto(f"{book}/2-four-outcomes.html")
    page.emulate_media(media="print")
    text = page.locator("body").inner_text()
    assert text.count("The four outcomes") == 1 and "Flagging 23 cases" in text
    assert "Solution" not in text and page.locator("button:visible").count() == 0


def test_the_reference_card_prints_on_one_page(page, book):
    page.goto(f"{book}/which-metric.html")
    pdf = page.pdf(format="A4", margin=dict.fromkeys(["top", "bottom", "left", "right"], "1cm"))
    assert pdf.count(b"/Type /Page\n") == 1
