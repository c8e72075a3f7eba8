"""Labs as plain functions, and as the widgets that Jupyter shows."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

import evalcore as ev
from evalcore import labs
from evalcore.labs.engine import widget
from evalcore.labs.engine.parts import every_state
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


@pytest.mark.parametrize("name", LABS)
def test_each_widget_changes_the_view(name):
    _, *inputs, view = widget.build(getattr(labs, name)()).children
    for control in inputs:
        control.index = 0
        before = view.value
        control.index = len(control.options) - 1
        assert view.value != before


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
    for call, cause in [
        (lambda: lab.slider("m", "M", [1, 2], 3), "starts at 3"),
        (lambda: lab.sentence(lambda size: ""), "No control is named 'size'"),
        (lambda: lab.text(n=5), "no stop at 5"),
        (lambda: lab.save(tmp_path / "data.csv"), ".html"),
        (lambda: labs.Lab('a"b', ""), "name"),
        (lambda: labs.threshold([0, 1]), "both"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
