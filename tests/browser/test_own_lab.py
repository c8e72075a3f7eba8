"""A teacher's own lab in Chromium, on a saved page in dark mode."""

from base64 import b64decode
from io import BytesIO

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from evalcore.labs import Lab

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """A red line at `cut`, blue marks at 2 and 7, and a green patch that is not printed."""
    lab = Lab("mine", "Mine")
    lab.slider("cut", "Cut", range(10), 0)
    lab.choice("reach", "Reach", [10, 20])
    panel = lab.panel("阈值", ylim=(0, 1))
    panel.ax.plot([2, 7], [0.9, 0.9], "s", color="#0000ff")
    lab.draws(panel)(lambda ax, reach: ax.set_xlim(-1, reach))
    lab.draws(panel)(lambda ax, cut: ax.axvline(cut, 0, 0.5, color="#ff0000", lw=5))
    lab.draws(panel, printed=False)(lambda ax: ax.axhspan(0.6, 0.7, color="#00ff00"))
    lab.drag(panel, "cut", range(10))
    lab.on_paper(cut=7)
    lab.save(path := tmp_path_factory.mktemp("lab") / "lab.html")
    return path.as_uri()


@pytest.fixture
def page(new_page, address):
    page = new_page(color_scheme="dark")
    page.goto(address)
    return page


def columns(image, colour):
    """The x of each column of pixels that holds this colour."""
    return np.flatnonzero((np.array(image.convert("RGB")) == colour).all(axis=2).any(axis=0))


def screen(page):
    return Image.open(BytesIO(page.screenshot()))


@pytest.mark.parametrize("reach", ["10", "20"])
def test_a_drag_lands_on_the_value_under_the_pointer(page, reach):
    page.get_by_role("radio", name=reach).check()
    page.wait_for_timeout(200)
    two, seven = columns(screen(page), BLUE)[[3, -4]].tolist()
    y = page.locator("svg").bounding_box()["y"] + 150
    page.mouse.move(two, y)
    page.mouse.down()
    expect(page.locator("[data-shows]")).to_have_text("2")
    page.mouse.move(seven, y, steps=5)
    expect(page.locator("[data-shows]")).to_have_text("7")
    page.wait_for_timeout(200)
    assert columns(screen(page), RED).mean() == pytest.approx(seven, abs=3)


def test_the_white_ground_never_blinks_while_frames_change(page):
    box, films = page.locator("svg").bounding_box(), []
    session = page.context.new_cdp_session(page)

    def keep(frame):
        films.append(Image.open(BytesIO(b64decode(frame["data"]))).convert("RGB"))
        session.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    session.on("Page.screencastFrame", keep)
    session.send("Page.startScreencast")
    for _ in range(9):
        page.get_by_role("slider").press("ArrowRight")
        page.wait_for_timeout(100)
    session.send("Page.stopScreencast")
    assert films and WHITE not in {each.getpixel((2, 2)) for each in films}
    assert {each.getpixel((box["x"] + 3, box["y"] + 3)) for each in films} == {WHITE}


def test_paper_shows_its_own_state_without_the_cover(page):
    assert len(columns(screen(page), GREEN)) > 100
    sheet = pypdfium2.PdfDocument(page.pdf())[0].render(scale=2).to_pil()
    assert len(columns(sheet, GREEN)) == 0
    assert columns(sheet, RED).mean() == pytest.approx(columns(sheet, BLUE)[-1], abs=8)
