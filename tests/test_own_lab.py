"""A teacher's own lab shows what matplotlib draws, at every state."""

import json
import re
from base64 import b64decode
from datetime import date
from gzip import compress
from io import StringIO
from urllib.parse import unquote
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.figure import Figure

from evalcore import labs
from evalcore.labs.engine import widget
from evalcore.labs.engine.panel import AXES, NO_METADATA
from evalcore.plots.style import style

from .test_labs import own_lab

PETS = ["cat", "dog", "owl"]
CALLS = {
    "title": lambda ax, n: n and ax.set_title(f"{n} cases"),
    "label": lambda ax, n: n and ax.set_xlabel(f"out of {n}"),
    "limits": lambda ax, n: n and ax.set_xlim(0, 250 * n),
    "no limits": lambda ax, n: ax.plot([0, 1], [0, 50 * n]),
    "tick_label": lambda ax, n: ax.bar([0, 1], [1, 2], tick_label=PETS[n % 2 :][:2]),
    "zorder": lambda ax, n: ax.bar(0.5, 1, zorder=3 * n),
    "twinx": lambda ax, n: n and ax.twinx().plot([0, 100 * n]),
    "colorbar": lambda ax, n: n and ax.figure.colorbar(ax.imshow(n * np.eye(2))),
    "legend": lambda ax, n: n and (ax.plot([n, 0], label="mine"), ax.legend()),
    "log": lambda ax, n: n and ax.set_yscale("log"),
    "categories": lambda ax, n: ax.bar(PETS[n:], 7),
    "suptitle": lambda ax, n: n and ax.figure.suptitle("100% #1 <a> & 'b'"),
    "mathtext": lambda ax, n: ax.set_ylabel(rf"$\sqrt{{\alpha^{n}}}$"),
}


def layers_on_the_page(lab):
    return json.loads(re.search(r"currentScript,(.*)\)</script>", lab.html())[1])["layers"]


def figures(layer):
    """The SVG at each state, in order."""
    return [unquote(layer["frames"][at][0].partition(",")[2]) for at in layer["order"]]


def by_matplotlib(*draws):
    with style(AXES):
        ax = Figure((440 / 72, 290 / 72), 72, layout="constrained").subplots()
        ax.set_title("Mine", wrap=True)
        for draw in draws:
            draw(ax)
        ax.figure.savefig(file := StringIO(), format="svg", dpi=144, metadata=NO_METADATA)
    return file.getvalue()


def fixed(ax):
    ax.plot([0, 1], [1, 2], label="fixed")


@pytest.mark.parametrize("name", CALLS)
def test_each_state_is_the_figure_that_matplotlib_draws_afresh(name):
    lab = own_lab(CALLS[name])
    with style(AXES):
        fixed(lab.panels[0].ax)
    expected = [by_matplotlib(fixed, lambda ax, n=n: CALLS[name](ax, n)) for n in (2, 1, 0)]
    assert figures(*layers_on_the_page(lab)) == expected and len(set(expected)) > 1


def test_categories_on_the_panel_are_kept_and_those_of_a_state_are_not():
    lab = own_lab(lambda ax, n: ax.bar(PETS[n], 1))
    lab.panels[0].ax.bar(["ant", "bee"], 2)
    assert figures(*layers_on_the_page(lab)) == [
        by_matplotlib(lambda ax: ax.bar(["ant", "bee"], 2), lambda ax, pet=pet: ax.bar(pet, 1))
        for pet in reversed(PETS)
    ]


def test_layers_are_drawn_in_turn_and_one_can_be_left_off_the_paper():
    lab = own_lab(lambda ax, n: ax.plot([0, n]))
    lab.choice("y", "Y", [3, 4])
    lab.draws(lab.panels[0], printed=False)(lambda ax, y: ax.plot([y, 0]))
    paper, screen = layers_on_the_page(lab)
    assert (paper["controls"], screen["controls"]) == (["n"], ["n", "y"])
    assert figures(paper)[0] == by_matplotlib(lambda ax: ax.plot([0, 2]))
    assert figures(screen)[1] == by_matplotlib(lambda ax: (ax.plot([0, 2]), ax.plot([4, 0])))


def test_what_is_added_after_a_first_look_shows_in_the_next():
    lab = own_lab(lambda ax: None)
    lab.html()
    lab.panels[0].ax.set_xlabel("later")
    assert "later" in figures(*layers_on_the_page(lab))[0]


def test_changing_the_shared_axes_is_refused_and_reading_them_is_not():
    lab = own_lab(lambda ax, n: ax.set_xlim(lab.panels[0].ax.get_xlim()))
    (line,) = lab.panels[0].ax.plot([0, 1])
    lab.html()
    lab.draws(lab.panels[0])(lambda ax, n: line.set_ydata([0, n]))
    with pytest.raises(ValueError, match="Draw on the ax that the function is given"):
        lab.html()


@pytest.mark.filterwarnings("error")
def test_letters_that_matplotlib_lacks_are_left_to_the_browser():
    lab = own_lab(lambda ax, n: ax.bar(["猫", "狗"], n))
    assert all(">猫</text>" in each for each in figures(*layers_on_the_page(lab)))


def test_a_notebooks_settings_do_not_crop_the_figure_or_clear_its_ground():
    with mpl.rc_context({"savefig.bbox": "tight", "figure.facecolor": "none"}):
        shown = figures(*layers_on_the_page(own_lab(lambda ax: None)))
    assert shown == [by_matplotlib()]


def test_in_jupyter_the_last_figure_waits_behind_the_new_one_which_is_opaque():
    def draw(ax, n):
        ax.plot([0, n])
        ax.figure.patch.set_alpha(0)

    live = widget.LiveLab(own_lab(draw))
    live.inputs["n"].index = 0
    images = ElementTree.fromstring(live.picture.value).iter("image")
    assert [unquote(each.get("href").partition(",")[2]) for each in images] == [
        by_matplotlib(lambda ax, n=n: ax.plot([0, n])) for n in (1, 2)
    ]


def test_figures_compress():
    page = own_lab(lambda ax, n: ax.plot([0, n])).html().encode()
    assert len(compress(page)) < len(page) / 8


@pytest.mark.parametrize("positions", [[1, 10, 100], PETS, [date(2020, m, 1) for m in (1, 2, 9)]])
def test_a_drag_stops_where_its_values_are_drawn_in_each_figure(positions):
    def draw(ax, n, wide):
        ax.plot(positions, [0, n, 2], gid="values")
        ax.set(ylabel="a\n" * wide, xscale="log" if positions[0] == 1 else ax.get_xscale())

    lab = labs.Lab("mine", "Mine")
    lab.slider("n", "N", [0, 1, 2], 1)
    lab.choice("wide", "Wide", [0, 3])
    lab.draws(panel := lab.panel("Mine"))(draw)
    lab.drag(panel, "n", positions)
    (layer,) = layers_on_the_page(lab)
    for svg, (_href, stops) in zip(figures(layer), layer["frames"], strict=True):
        line = ElementTree.fromstring(svg).find(".//*[@id='values']/*").get("d")
        drawn = [float(x) for x in line.split()[1::3]]
        assert json.loads(stops)["n"] == pytest.approx(drawn, abs=0.06)


def test_a_drag_along_an_axis_that_it_moves_is_refused():
    lab = own_lab(lambda ax, n: ax.set_xlim(-1, n + 2))
    lab.drag(lab.panels[0], "n", [2, 1, 0])
    with pytest.raises(ValueError, match="x axis of 'Mine' moves with 'n'"):
        lab.html()


def test_too_many_figures_are_refused_at_once_for_a_page_and_play_in_jupyter(monkeypatch):
    drawn, shown = [], []
    lab = own_lab(lambda ax, n: drawn.append(n))
    lab.slider("m", "M", range(167), 0)
    lab.draws(lab.panels[0])(lambda ax, m: ax.set_xlabel(str(m)))
    with pytest.raises(ValueError, match=r"501 figures.* at most 500.* 3 of n × 167 of m"):
        lab.html()
    assert len(drawn) <= 1
    monkeypatch.setattr(widget, "display", lambda bundle, **_: shown.append(bundle))
    lab._ipython_display_()
    still = ElementTree.fromstring(b64decode(re.search('base64,([^"]*)', shown[0]["text/html"])[1]))
    image = unquote(still.find(".//{*}image").get("href"))
    assert image == "data:image/svg+xml," + by_matplotlib(lambda ax: ax.set_xlabel("0"))


def test_too_heavy_a_page_is_refused():
    lab = own_lab(lambda ax, n: ax.plot(range(5000), "."))
    lab.slider("m", "M", range(100), 0)
    lab.draws(lab.panels[0])(lambda ax, m: None)
    with pytest.raises(ValueError, match=r"about \d+ MB.*rasterized"):
        lab.html()
