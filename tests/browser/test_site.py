"""Every page: accessible, light, self-contained and fit for a phone."""

import gzip
from urllib.parse import urldefrag

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from booksite.drivers import PHONE

from ..book import CHAPTERS, NOTEBOOKS, PAGES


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


def test_front_door_search_and_maths(page, book):
    page.goto(book.removesuffix("chapters"))
    expect(page.get_by_role("heading", level=1)).to_contain_text("Is It Any Good?")
    page.get_by_role("searchbox").fill("harmonic")
    page.keyboard.press("Enter")
    page.locator("#search-results").get_by_role("link", name="The four outcomes").first.click()
    expect(page.locator("math mfrac").first).to_be_visible()
    assert "\\frac" not in page.locator("article").inner_text()


def test_search_quotes_the_word_and_opens_the_page_at_it(page, book):
    for word, around in [("sensitivity", "hit rate"), ("召回", "查全率")]:
        page.goto(f"{book}/../search.html?q={word}")
        result = page.locator("#search-results li", has_text="Glossary").first
        expect(result).to_contain_text(around)
        result.get_by_role("link").click()
        expect(page.locator("tr", has_text=word).first).to_be_in_viewport()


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


def test_a_root_covers_its_whole_fraction(page, book):
    page.goto(f"{book}/4-cross-validation.html")
    root, fraction = (
        page.locator(each).first.bounding_box() for each in (".ev-root", ".ev-root mfrac")
    )
    assert root["y"] < fraction["y"] and root["height"] >= fraction["height"]


def test_a_self_test_gives_the_reason_for_the_choice_made(page, book):
    page.goto(f"{book}/5-regression-metrics.html")
    page.get_by_text("The line slopes downward").click()
    expect(page.get_by_text("A downward line that fits")).to_be_visible()
    expect(page.get_by_text("a constant would have done better")).to_be_hidden()


def test_a_handout_has_the_labs_but_no_buttons_or_answers(page, book):
    page.goto(f"{book}/2-four-outcomes.html")
    page.emulate_media(media="print")
    text = page.locator("body").inner_text()
    assert text.count("The four outcomes") == 1 and "Positives found: 18 of 20" in text
    assert "Solution" not in text and page.locator("button:visible").count() == 0


def test_the_reference_card_prints_on_one_page(page, book):
    page.goto(f"{book}/which-metric.html")
    pdf = page.pdf(format="A4", margin=dict.fromkeys(["top", "bottom", "left", "right"], "1cm"))
    assert pdf.count(b"/Type /Page\n") == 1
