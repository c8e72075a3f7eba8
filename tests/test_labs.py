"""Labs as plain functions, and as the widgets that Jupyter shows."""

import re
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from types import SimpleNamespace
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest

import evalcore as ev
from evalcore import labs
from evalcore.labs.engine import widget
from evalcore.labs.engine.parts import every_state
from evalcore.labs.engine.view import View
from evalcore.labs.shared.stops import threshold_stops

from .book import LAB_PAGE, LABS


def test_every_lab_is_in_the_book():
    assert sorted(LAB_PAGE) == LABS


def test_each_lab_has_a_file_of_its_name_and_stays_a_function():
    for name in LABS:
        assert getattr(import_module(f"evalcore.labs.{name}"), name) is getattr(labs, name)


@pytest.mark.parametrize("name", LABS)
def test_every_frame_draws_and_none_says_nan(name):
    lab = getattr(labs, name)()
    for layer in lab.layers:
        for state in every_state(layer.controls):
            assert not re.search(r"\b(nan|inf)\b", layer.text(state))
    ElementTree.fromstring(re.search("<svg.*</svg>", View(lab).html(lab.start))[0])


@pytest.mark.parametrize("name", LABS)
def test_widgets_show_the_state_they_are_moved_to_and_name_it(name):
    lab = getattr(labs, name)()
    live, state = widget.LiveLab(lab), lab.state()
    for control in lab.movable:
        ends = []
        for stop in (0, len(control.values) - 1):
            live.inputs[control.name].index, state[control.name] = stop, control.values[stop]
            ends.append(View(lab).html(state))
            assert ends[-1] in live.picture.value and lab.settings(state) in live.picture.value
        assert ends[0] != ends[1]


def test_running_a_cell_again_frees_its_widgets(monkeypatch):
    from ipywidgets.widgets.widget import _instances

    request = {"metadata": {"cellId": "a"}}
    monkeypatch.setattr(widget, "get_ipython", lambda: SimpleNamespace(parent_header=request))
    monkeypatch.setattr(widget, "display", lambda *_, **__: None)
    counts = []
    for run in ["first", "second", "third", "third"]:  # the last cell shows its lab twice
        request["msg_id"] = run
        labs.f1()._ipython_display_()
        counts.append(len(_instances))
    assert counts[0] == counts[1] == counts[2] < counts[3]


def test_sentences_show_the_gap_that_they_speak_of():
    assert re.search(
        r"50\.[1-9]% on the test .* (50\.0|49\.9)% on fresh",
        labs.peeking().text(candidates=2, size=5000),
    )
    assert "precision: the model 0.005" in labs.class_ratio().text(percent=0.5, threshold=0)


def test_in_jupyter_the_veil_lifts_at_the_first_move_and_stays_lifted():
    live = widget.LiveLab(labs.complexity())
    assert "ev-veil" in live.picture.value and "ev-touched" not in live.picture.value
    start = live.inputs["k"].index
    for index in (start + 1, start):
        live.inputs["k"].index = index
        assert "ev-touched" in live.picture.value


def test_the_folds_lab_may_draw_one_line_of_people_for_every_k():
    line = [fold[0] for _, fold in ev.k_fold(120, 120, seed=3)]
    for k in labs.folds().controls["k"].values:
        cut = [sorted(each) for each in np.split(np.array(line), k)]
        assert cut == [sorted(fold) for _, fold in ev.k_fold(120, k, seed=3)]


def own_lab(draw, **settings):
    lab = labs.Lab("mine", "Mine")
    lab.slider("n", "N", [2, 1, 0], 1)
    lab.draws(lab.panel("Mine", **settings))(draw)
    return lab


def test_a_layer_that_raises_says_so_in_place_of_the_picture():
    live = widget.LiveLab(own_lab(lambda ax, n: {1: 1, 2: 2}[n or "<i>"], xlim=(0, 1), ylim=(0, 1)))
    live.inputs["n"].index = 2
    assert "KeyError" in live.picture.value and "<i>" not in live.picture.value
    live.inputs["n"].index = 0
    assert "<svg" in live.picture.value


def test_a_teachers_values_and_readouts(tmp_path):
    lab = labs.Lab("mine", "Mine")
    lab.slider("cut", "Cut", np.linspace(0, 1, 11), start=0.3)
    lab.readout(lambda cut: ev.confusion_matrix([0, 1], np.array([0.2, 0.6]) >= cut))
    lab.readout(lambda cut: ev.precision([0, 1], np.array([0.2, 0.6]) >= cut))
    assert "Cut: 0.7\n" in lab.text(cut=0.7) and "undefined" in lab.text(cut=0.7)
    lab.save(tmp_path / "lab.html")
    assert "truth \\ predicted" in (tmp_path / "lab.html").read_text(encoding="utf-8")


def test_labs_drawn_on_two_threads_keep_their_style_to_themselves():
    def frames(_):
        (layer,) = View(own_lab(lambda ax, n: ax.plot([0, n], "o-"))).layers
        return [layer.frame(state) for state in every_state(layer.controls)]

    before, alone = dict(mpl.rcParams), frames(0)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(frames, range(8))) == [alone] * 8
    assert dict(mpl.rcParams) == before


def scores_on_many_scales():
    rng = np.random.default_rng(0)
    y = rng.random(5000) < 0.1
    z = rng.normal(size=5000) + y
    scales = [z, z * 1e-9, z * 1e12, z + 1e9, np.exp(8 * z), z.round(), y * 1.0, 0 * z, 0 * z + 7]
    scales.append(np.float32(z.round(1)))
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


@pytest.mark.parametrize(("rows", "holds_them"), [(60, True), (61, False), (20_000, False)])
def test_a_saved_page_holds_counts_and_not_the_rows(rows, holds_them):
    """Move every score, but past no stop. A page that holds only counts cannot change."""
    rng = np.random.default_rng(0)
    y, stop_below = rng.random(rows) < 0.4, np.append([0, 99], rng.integers(100, size=rows - 2))
    pages = {
        labs.threshold(y, (stop_below + rng.uniform(0.1, 0.9, rows)) / 100).html() for _ in range(2)
    }
    assert (len(pages) == 2) == holds_them


def test_mistakes_in_a_lab_are_named(tmp_path):
    lab = labs.Lab("mine", "Mine")
    lab.slider("n", "N", [1, 2], 1)
    lab.drag(lab.panel("Three positions"), "n", [1, 2, 3])
    for call, cause in [
        (lambda: lab.slider("m", "M", [1, 2], 3), "m has no stop at 3"),
        (lambda: lab.sentence(lambda size: ""), "No control is named 'size'"),
        (lambda: lab.save(tmp_path / "lab.html"), "a position for each stop"),
        (lambda: lab.text(n=5), "no stop at 5"),
        (lambda: lab.save(tmp_path / "data.csv"), ".html"),
        (lambda: labs.Lab('a"b', ""), "name"),
        (lambda: labs.threshold([0, 1]), "both"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


@pytest.mark.parametrize("size", [20, 50, 100, 200, 500, 2000])
def test_the_luck_lab_counts_the_ranges_that_it_prints(size):
    lab, held = labs.luck(), 0
    for sets in range(1, 41):
        text = lab.text(sets=sets, size=size)
        low, high = map(float, re.search(r"of ([\d.]+)% to ([\d.]+)%", text).groups())
        held += low <= 80 <= high
        assert text.endswith(f": {held} of {sets}.")
