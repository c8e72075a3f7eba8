"""Labs in Chromium: on the built site and on a saved page."""

import json
import re
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

import evalcore as ev
from benchmarks.drivers import PHONE
from evalcore import labs
from evalcore.labs.engine.page import standalone
from evalcore.labs.threshold import example_cases

from ..book import LAB_PAGE, LABS, ROOT
from ..test_labs import scores_on_many_scales

DRAGGED = [name for name in LABS if getattr(labs, name)().drags]
EVERY_STATE = Path(__file__).with_name("every_state.js").read_text(encoding="utf-8")

SMALLEST_TEXT = """(lab) => Math.min(...[...lab.querySelectorAll(":not(script)")]
  .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
  .map((each) => parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1)))"""


def open_lab(page, folder, name):
    page.goto(f"{folder}/{LAB_PAGE[name]}.html")
    element = page.locator(f'[data-lab="{"class_ratio" if name == "screening" else name}"]')
    element.scroll_into_view_if_needed()
    return element


def shown_counts(element):
    return [
        int(b[3:].replace(",", "")) for b in element.locator(".ev-outcomes b").all_inner_texts()
    ]


def true_counts(y, flagged):
    counts = ev.outcomes(y, flagged)
    return [counts.tp, counts.fn, counts.fp, counts.tn]


def outlines(svg):
    return re.findall(r' d="([^"]*)"', svg)


def words(html):
    return re.sub(r"<[^>]+>|\s", "", html)


@pytest.mark.parametrize("name", LABS)
def test_lab_from_disk_by_keyboard_shows_what_python_computes(page, site, name):
    lab, element = getattr(labs, name)(), open_lab(page, (site / "chapters").as_uri(), name)
    expect(element.get_by_role("button", name="Reset")).to_be_enabled()
    state = lab.state()
    for control in lab.controls.values():
        role = "slider" if control.is_slider else "group"
        field = element.get_by_role(role, name=control.label, exact=True)
        moves = [("Home", 0), ("ArrowRight", 1), ("End", -1)]
        for key, index in moves if control.is_slider else [("ArrowRight", 1)]:
            (field if control.is_slider else field.locator(":checked")).press(key)
            state[control.name] = control.values[index]
            expect(element.get_by_role("status")).to_have_text(lab.caption.frame(state))
            for number, layer in enumerate(lab.layers):
                frame, slot = layer.frame(state), element.locator(f'[data-layer="{number}"]')
                if layer.panel:
                    assert outlines(slot.inner_html()) == outlines(frame)
                    assert words(slot.inner_html()) == words(frame)
                elif layer in lab.readouts:
                    assert words(slot.inner_html()) == words(frame.html())
    element.get_by_role("button", name="Reset").click()
    expect(element.get_by_role("status")).to_have_text(lab.caption.frame(lab.state()))


@pytest.mark.parametrize("width", [375, 1280])
@pytest.mark.parametrize("name", LABS)
def test_every_state_is_laid_out_well(new_page, edition, name, width):
    page = new_page(viewport={"width": width, "height": 720})
    if width == 375:  # as before the book's typefaces come. The machine's own are wider.
        page.route("**/fonts/**", lambda route: route.abort())
    element = open_lab(page, edition, name)
    expect(element.locator("button").first).to_be_enabled()
    page.evaluate("document.fonts.ready")
    assert element.evaluate(EVERY_STATE) == []
    if width == 375:  # the controls, the picture and the sentence are seen together
        first, last = (
            element.locator(f".ev-{part}").bounding_box() for part in ("controls", "sentence")
        )
        assert last["y"] + last["height"] - first["y"] < 600
        return
    element.locator('[data-action="full"]').click()
    page.wait_for_function("document.fullscreenElement")
    assert element.evaluate(SMALLEST_TEXT) >= 20
    assert element.evaluate("lab => lab.scrollHeight <= lab.clientHeight")


def test_dragging_on_the_plot_then_link_and_full_screen(new_page, book):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    element = open_lab(page, book, "threshold")
    element.locator("svg").first.scroll_into_view_if_needed()
    start, end = (element.locator("svg").get_by_text(t, exact=True) for t in ("0.25", "0.75"))
    start.drag_to(end, force=True)  # the area that takes the drag lies over them
    y, scores = example_cases("fair")
    assert shown_counts(element) == true_counts(y, scores >= 0.75)
    start.click(button="right", force=True)
    page.keyboard.press("ArrowLeft")
    expect(element.get_by_role("slider").first).to_have_attribute("aria-valuetext", "0.74")
    page.keyboard.press("ArrowRight")
    element.get_by_role("button", name="Copy link").click()
    expect(element.get_by_role("button", name="Copied")).to_be_visible()
    other = new_page()
    other.goto(page.evaluate("navigator.clipboard.readText()"))
    assert shown_counts(other.locator("#lab-threshold")) == true_counts(y, scores >= 0.75)
    expect(other.locator("#lab-threshold")).to_be_in_viewport()
    element.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement?.dataset.lab === 'threshold'")


@pytest.mark.parametrize("name", DRAGGED)
@pytest.mark.parametrize("area", ["[data-drag]", "[data-covers]"])
def test_a_finger_scrolls_past_a_control_or_taps_or_drags_it(new_page, book, name, area):
    page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    element, touch = open_lab(page, book, name), page.context.new_cdp_session(page)
    expect(element.get_by_role("button", name="Reset")).to_be_enabled()
    area, status = element.locator(area).first, element.get_by_role("status")

    def middle():
        area.evaluate("area => area.scrollIntoView({block: 'center'})")
        box = area.bounding_box()
        return box["y"] + box["height"] / 2

    def swipe(dx, dy):
        y = middle()
        for step in range(13):
            point = {"x": 250 + dx * step, "y": y + dy * step}
            touch.send(
                "Input.dispatchTouchEvent",
                {"type": "touchMove" if step else "touchStart", "touchPoints": [point]},
            )
        page.wait_for_timeout(150)  # a finger that has come to rest flings nothing
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return status.inner_text()

    before = status.inner_text()
    assert swipe(-1, -8) == before
    dragged = swipe(-14, 1)
    assert dragged != before
    page.touchscreen.tap(280, middle())
    expect(status).not_to_have_text(dragged)


@pytest.mark.parametrize("name", LABS)
def test_a_phone_held_sideways_shows_the_controls_with_the_whole_picture(new_page, edition, name):
    page = new_page(viewport={"width": 667, "height": 331}, has_touch=True, is_mobile=True)
    element = open_lab(page, edition, name)
    expect(element.locator("button").first).to_be_enabled()
    element.locator("svg").evaluate("svg => svg.scrollIntoView()")
    for part in ("svg", ".ev-controls"):
        expect(element.locator(part)).to_be_in_viewport(ratio=0.98)
    assert element.evaluate(EVERY_STATE) == []
    element.locator('[data-action="full"]').click()
    page.wait_for_function("document.fullscreenElement")
    expect(element.locator("svg")).to_be_in_viewport(ratio=0.98)


def test_marks_travel_but_the_numbers_do_not_wait(browser, page, book):
    moving = "svg => svg.querySelectorAll('animate').length"
    for each, travels in [(page, False), (browser.new_page(), True)]:
        element = open_lab(each, book, "two_filters")
        at_once = element.evaluate(
            """lab => {
              lab.querySelector("input[value='1']").click();
              return lab.querySelector("[role=status]").textContent;
            }"""
        )
        assert at_once.startswith("Filter B")
        assert element.locator("svg").evaluate(moving) == 11 * travels  # ten emails and a star
        each.close()


def test_the_address_and_the_labs_stay_together(page, book):
    def settings():
        page.wait_for_function("[...document.querySelectorAll('[data-lab]')].every(x => x.stops)")
        return [
            page.locator(f'[data-shows="{name}"]').first.inner_text()
            for name in ("threshold", "recall")
        ]

    def reloaded():
        page.reload()
        return settings()

    for asked, shown in [("0.30", "0.3"), ("1", "1"), ("0.333", "0.33"), ("oops", "0.5")]:
        page.goto(f"{book}/2-four-outcomes.html?threshold={asked}#lab-threshold")
        assert settings()[0] == shown
    page.goto(f"{book}/2-four-outcomes.html?threshold=0.2#lab-threshold")
    page.locator("#lab-threshold").get_by_role("button", name="Reset").click()
    assert reloaded() == ["0.5", "0.50"]
    page.locator("#lab-threshold").get_by_role("slider").first.fill("70")
    page.locator("#lab-f1").get_by_role("slider").last.fill("3")
    page.locator('[rel="next"]').click()
    page.wait_for_url("**/3-*")
    page.go_back()
    assert "recall=0.2#lab-f1" in page.url and settings() == reloaded() == ["0.7", "0.20"]
    page.get_by_role("navigation").get_by_role("link", name="2. The four outcomes").click()
    assert settings() == reloaded() == ["0.7", "0.20"]
    page.locator("#lab-f1").get_by_role("button", name="Reset").click()
    assert reloaded() == ["0.7", "0.50"]
    page.go_back()
    assert settings() == ["0.7", "0.20"]
    page.goto(f"{book}/2-four-outcomes.html?threshold=0.3")  # a link that lost its end
    assert settings()[0] == "0.3"


def test_links_of_version_1_open_at_their_state(page, book):
    for place, controls in json.loads((ROOT / "tests/version_1.json").read_text())["links"].items():
        name, lab = place.split("#")
        for end in (0, -1):
            state = {control: keys[end] for control, keys in controls.items()}
            page.goto(f"{book}/{name}.html?{urlencode(state)}#lab-{lab}", wait_until="commit")
            page.wait_for_function(
                """([id, state]) => Object.entries(state).every(([name, key]) => {
                  const lab = document.getElementById(id);
                  return lab?.stops?.[name]?.keys[lab.elements[name].value] === key;
                })""",
                arg=[f"lab-{lab}", state],
            )
        stops = page.locator(f"#lab-{lab}").evaluate("lab => lab.stops")
        assert all(set(keys) <= set(stops[control]["keys"]) for control, keys in controls.items())


def test_the_opening_lab_is_whole_on_a_laptops_first_screen(new_page, book):
    page = new_page(viewport={"width": 1280, "height": 660})
    page.goto(f"{book}/0-start.html?percent=20&threshold=0.5#lab-class_ratio")
    expect(page.get_by_role("status").first).to_contain_text("0 of the 20")
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#lab-class_ratio")).to_be_in_viewport(ratio=1)


def test_the_lesson_plan_opens_each_lab_at_its_state(page, book):
    page.goto(f"{book}/teaching.html")
    links = page.locator('article a[href*="#lab-"]').evaluate_all("all => all.map(a => a.href)")
    assert {link.split("#lab-")[1] for link in links} == set(LABS) - {"screening"}
    for link in links:
        lab = getattr(labs, "screening" if "0-start" in link else link.split("#lab-")[1])()
        state = {
            name: {str(value): value for value in lab.controls[name].values}[key]
            for name, key in parse_qsl(urlsplit(link).query)
        }
        page.goto(link)
        sentence = page.locator(f"#lab-{lab.name}").get_by_role("status")
        expect(sentence).to_have_text(lab.caption.frame(lab.state(**state)))


def test_with_no_script_the_starting_frame_shows(new_page, book):
    element = open_lab(new_page(java_script_enabled=False), book, "threshold")
    y, scores = example_cases("fair")
    assert shown_counts(element) == true_counts(y, scores >= 0.5)
    assert "".join(outlines(element.locator('[data-layer="4"]').inner_html())).count("M") == 40


@pytest.mark.parametrize(
    "label", ["</script><img src=x>", "$5 & $9", "猫 مرحبا", 'x="1.2345" id="a"']
)
def test_a_saved_lab_is_live_and_shows_labels_as_typed(page, tmp_path, label):
    X, y = ev.two_clouds(500)
    lab = labs.threshold(np.where(y, label, "other"), X[:, 0], pos_label=label)
    lab.save(tmp_path / "lab.html")
    page.goto((tmp_path / "lab.html").as_uri())
    page.get_by_role("slider").fill("20")
    assert shown_counts(page) == true_counts(y, X[:, 0] >= lab.controls["threshold"].values[20])
    assert f"{label} ({y.sum()})" in page.locator("svg text").all_text_contents()
    assert page.locator("img").count() == 0


@pytest.mark.parametrize(("y", "scores"), scores_on_many_scales())
def test_a_saved_lab_is_laid_out_well_on_any_scale(new_page, tmp_path, y, scores):
    labs.threshold(y, scores).save(tmp_path / "lab.html")
    page = new_page(viewport=PHONE)
    page.goto((tmp_path / "lab.html").as_uri())
    assert page.locator("form").evaluate(EVERY_STATE) == []


def test_long_names_and_large_numbers_stay_inside_their_picture(page):
    names = ["Setosa, from the coast", "很长很长的类别名称" * 3, "W" * 12, "_hidden", "x" * 200]
    X = ev.two_moons(50)[0]
    for shown in [
        ev.plots.classes(X, names * 10, (names[1], names[4])),
        ev.plots.residuals(X[:, 0] * 1e9, X[:, 1] * 1e-9),
    ]:
        page.set_content(standalone("", shown.html()))
        assert page.locator("main").evaluate(EVERY_STATE) == []
