"""Labs as plain functions, and as the widgets that Jupyter shows."""

import re
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest

import evalcore as ev
from evalcore import labs
from evalcore.labs.engine.parts import every_state
from evalcore.labs.engine.view import state_html
from evalcore.labs.engine.widget import LiveLab
from evalcore.labs.stops import threshold_stops

from .book import LAB_PAGE, LABS


def test_each_of_the_twelve_labs_is_in_a_chapter():
    assert sorted(LAB_PAGE) == LABS and len(LABS) == 12


@pytest.mark.parametrize("name", LABS)
def test_every_frame_draws_and_none_says_nan(name):
    lab = getattr(labs, name)()
    for layer in lab.layers:
        for state in every_state(layer.controls):
            frame = layer.frame(state)
            assert not re.search(
                r"\b(nan|inf)\b", frame if isinstance(frame, str) else frame.text()
            )
    still = ElementTree.fromstring(lab._repr_mimebundle_()["image/svg+xml"])
    ids = [element.get("id") for element in still.iter() if element.get("id")]
    assert len(ids) == len(set(ids))


def showing(live, **stops):
    """What a browser shows with the controls at these stops, before Python has heard of it."""
    view = live.box.children[-1]
    for switch in reversed(live.switches):
        if view is switch.stack:
            view = view.children[stops.get(switch.control.name, switch.input.index)]
    return view.value


@pytest.mark.parametrize("name", LABS)
def test_widgets_show_the_state_they_are_moved_to(name):
    lab = getattr(labs, name)()
    live, state = LiveLab(lab), lab.state()
    for switch, control in zip(live.switches, lab.movable, strict=True):
        ends = []
        for stop in (0, len(control.values) - 1):
            switch.input.index, state[control.name] = stop, control.values[stop]
            ends.append(showing(live))
            assert ends[-1] == state_html(lab, state, live.prefix)
        assert ends[0] != ends[1]


@pytest.mark.parametrize("name", LABS)
def test_every_next_step_is_drawn_ahead(name):
    lab = getattr(labs, name)()
    live = LiveLab(lab)
    for control in lab.movable:
        for stop, value in enumerate(control.values):
            if not control.is_slider or abs(stop - control.values.index(control.start)) <= 1:
                expected = state_html(lab, lab.state(**{control.name: value}), live.prefix)
                assert showing(live, **{control.name: stop}) == expected


def test_a_layer_that_raises_says_so_in_place_of_the_picture():
    lab = labs.Lab("mine", "Mine")
    lab.slider("n", "N", [2, 1, 0], 1)
    lab.readout(lambda n: ev.Table(["name", "value"], [["<b>", {1: 1, 2: 2}[n or "<i>"]]]))
    live = LiveLab(lab)
    live.switches[0].input.value = 0
    assert "KeyError" in showing(live) and "<i>" not in showing(live)
    live.switches[0].input.value = 2
    assert "<td>2</td>" in showing(live)


def test_labs_drawn_on_two_threads_keep_their_style_to_themselves():
    def frames(_):
        lab = labs.f1()
        return [lab.layers[0].frame(state) for state in every_state(lab.layers[0].controls)]

    before, alone = dict(mpl.rcParams), frames(0)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(frames, range(8))) == [alone] * 8
    assert dict(mpl.rcParams) == before


def scores_on_many_scales():
    rng = np.random.default_rng(0)
    y = rng.random(5000) < 0.1
    z = rng.normal(size=5000) + y
    scales = [z, z * 1e-9, z * 1e12, z + 1e9, np.exp(8 * z), z.round(), y * 1.0, 0 * z, 0 * z + 7]
    return [*((y, each) for each in scales), (y[:10] | (z[:10] > 0), z[:10]), (y & False, z)]


@pytest.mark.parametrize(("y", "scores"), scores_on_many_scales())
def test_threshold_lab_on_any_scale(y, scores):
    stops, _ = threshold_stops(y, scores)
    assert stops[0] <= scores.min() and scores.max() < stops[-1]
    assert stops == sorted(set(stops)) and len(stops) <= 105
    if len(set(scores)) > 1000:
        assert np.histogram(scores, stops)[0].max() <= len(scores) / 4
    lab = labs.threshold(y, scores)
    for stop in stops[:: len(stops) // 4 + 1]:
        c = ev.outcomes(y, scores >= stop)
        assert f"TP {c.tp:,}, FN {c.fn:,}, FP {c.fp:,}, TN {c.tn:,}" in lab.text(threshold=stop)


def test_a_saved_page_holds_counts_and_not_the_rows(tmp_path):
    X, y = ev.two_clouds(1_000_000, positive_share=0.01)
    labs.threshold(y, X[:, 0]).save(tmp_path / "lab.html")
    page = (tmp_path / "lab.html").read_text(encoding="utf-8")
    assert len(page) < 1_000_000
    assert not any(f"{score:.6f}"[:-1] in page for score in [*X[:20, 0], X[:, 0].max()])


def test_mistakes_in_a_lab_are_named(tmp_path):
    lab = labs.Lab("mine", "Mine")
    lab.slider("n", "N", [1, 2], 1)
    lab.drag(lab.panel("Three positions"), "n", [1, 2, 3])
    for call, cause in [
        (lambda: lab.slider("m", "M", [1, 2], 3), "starts at 3"),
        (lambda: lab.sentence(lambda size: ""), "No control is named 'size'"),
        (lambda: lab.save(tmp_path / "lab.html"), "a position for each stop"),
        (lambda: lab.text(n=5), "no stop at 5"),
        (lambda: lab.save(tmp_path / "data.csv"), ".html"),
        (lambda: labs.Lab('a"b', ""), "name"),
        (lambda: labs.threshold([0, 1]), "both"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
