"""Labs in Chromium: on the built site, on a saved page and in JupyterLab."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

import evalcore as ev
from evalcore import labs
from evalcore.labs.threshold_lab import example_cases

from ..book import LAB_PAGE, LABS, ROOT
from ..test_labs import scores_on_many_scales
from .drivers import PHONE, jupyter_lab

EVERY_STATE = Path(__file__).with_name("every_state.js").read_text(encoding="utf-8")


def open_lab(page, folder, name):
    page.goto(f"{folder}/{LAB_PAGE[name]}.html")
    return page.locator(f'[data-lab="{name}"]')


def shown_counts(element):
    return [int(b.replace(",", "")) for b in element.locator(".ev-outcomes b").all_inner_texts()]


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
                elif layer in lab.stage:
                    assert words(slot.inner_html()) == words(frame.html())
    element.get_by_role("button", name="Reset").click()
    expect(element.get_by_role("status")).to_have_text(lab.caption.frame(lab.state()))


@pytest.mark.parametrize("width", [375, 1280])
@pytest.mark.parametrize("name", LABS)
def test_every_state_is_laid_out_well(new_page, book, name, width):
    page = new_page(viewport={"width": width, "height": 800})
    assert open_lab(page, book, name).evaluate(EVERY_STATE) == []


def test_dragging_on_the_plot_then_link_and_full_screen(new_page, book):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    element = open_lab(page, book, "threshold")
    element.locator("svg").first.scroll_into_view_if_needed()
    start, end = (element.locator("svg").first.get_by_text(t, exact=True) for t in ("0.5", "0.75"))
    start.drag_to(end)
    y, scores = example_cases("fair")
    assert shown_counts(element) == true_counts(y, scores >= 0.75)
    element.get_by_role("button", name="Copy link").click()
    expect(element.get_by_role("button", name="Copied")).to_be_visible()
    other = new_page()
    other.goto(page.evaluate("navigator.clipboard.readText()"))
    assert shown_counts(other.locator("#lab-threshold")) == true_counts(y, scores >= 0.75)
    expect(other.locator("#lab-threshold")).to_be_in_viewport()
    element.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement?.dataset.lab === 'threshold'")


def test_a_finger_drags_the_threshold(new_page, book):
    page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    element = open_lab(page, book, "threshold")
    panel = element.locator("svg").first
    panel.evaluate("svg => svg.scrollIntoView({block: 'center', behavior: 'instant'})")
    box = panel.get_by_text("0.25", exact=True).bounding_box()
    touch = page.context.new_cdp_session(page)
    for kind, offset in [("touchStart", 120), ("touchMove", 60), ("touchMove", 0)]:
        point = {"x": box["x"] + box["width"] / 2 + offset, "y": box["y"] - 60}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(element.get_by_role("slider").first).to_have_attribute("aria-valuetext", "0.25")


def test_the_lesson_plan_opens_each_lab_at_its_state(page, book):
    page.goto(f"{book}/teaching.html")
    links = page.locator('article a[href*="#lab-"]').evaluate_all("all => all.map(a => a.href)")
    assert {link.split("#lab-")[1] for link in links} == set(LABS)
    for link in links:
        lab = getattr(labs, link.split("#lab-")[1])()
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
    assert "".join(outlines(element.locator('[data-layer="0"]').inner_html())).count("M") == 40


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
    assert f"actually {label}" in page.locator("svg text").all_text_contents()
    assert label in page.locator("table").inner_text() and page.locator("img").count() == 0


@pytest.mark.parametrize(("y", "scores"), scores_on_many_scales())
def test_a_saved_lab_is_laid_out_well_on_any_scale(new_page, tmp_path, y, scores):
    labs.threshold(y, scores).save(tmp_path / "lab.html")
    page = new_page(viewport=PHONE)
    page.goto((tmp_path / "lab.html").as_uri())
    assert page.locator("form").evaluate(EVERY_STATE) == []


def test_threshold_lab_in_jupyter_lab(browser):
    page = browser.new_page(viewport={"width": 1300, "height": 9000})
    received = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: received.append(f)))
    with jupyter_lab(page, ROOT / "chapters/2-four-outcomes.ipynb"):
        element = page.locator(".ev-lab", has_text="One knob")
        handle, (y, scores) = element.get_by_role("slider").first, example_cases("fair")

        def expect_counts_at(threshold):
            expected = [str(count) for count in true_counts(y, scores >= threshold)]
            expect(element.locator(".ev-outcomes b")).to_have_text(expected)

        for _ in range(10):
            handle.press("ArrowRight")
        expect_counts_at(0.6)
        assert page.evaluate("""[...document.querySelectorAll(".ev-lab")].every(
          (lab) => lab.querySelector(".ev-stage").offsetWidth > 0.9 * lab.offsetWidth)""")
        # Once the next stop has been drawn ahead, it shows with the kernel cut off.
        ahead = labs.threshold().caption.frame({"threshold": 0.61, "separation": "fair"})
        for _ in range(600):
            if any(ahead in str(frame) for frame in received):
                break
            page.wait_for_timeout(100)
        page.evaluate("() => { WebSocket.prototype.send = () => {}; }")
        handle.press("ArrowRight")
        expect_counts_at(0.61)
    page.close()


def test_long_class_names_stay_inside_their_picture(page, monkeypatch):
    names = ["Setosa, from the coast", "很长很长的类别名称" * 3, "W" * 12, "_hidden", "x" * 200]
    monkeypatch.setenv("EVALCORE_WEB", "1")
    picture = ev.plots.classes(ev.two_moons(50)[0], names * 10, (names[1], names[4]))
    html = picture._repr_mimebundle_()["text/html"]
    page.set_content(f'<form><script type="text/json">{{"controls": {{}}}}</script>{html}</form>')
    assert page.locator("form").evaluate(EVERY_STATE) == [] and page.get_by_text("_hidden").count()
