"""The report pictures on a reader's own matplotlib axes."""

import subprocess
import sys
from io import BytesIO

import numpy as np
import pytest
from matplotlib import style
from matplotlib.figure import Figure
from scipy.stats import binomtest
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from evalcore import plots
from evalcore.plots.export import chinese_fonts

RNG = np.random.default_rng(0)
RISK = RNG.random(3000)
Y = RNG.random(3000) < RISK
TRUTH = 1000 + 50 * RISK + RNG.normal(size=3000)
GUESS = 1000 + 50 * RISK
PICTURES = {
    "curves": lambda **ax: plots.curves(Y, RISK, **ax),
    "calibration": lambda **ax: plots.calibration(Y, RISK, **ax),
    "confusion_matrix": lambda **ax: plots.confusion_matrix(Y, RISK > 0.5, **ax),
    "residuals": lambda **ax: plots.residuals(TRUTH, GUESS, **ax),
}


def words(ax):
    return ax.get_title(), ax.get_xlabel(), ax.get_ylabel()


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_curves_hold_every_threshold_and_their_areas():
    roc, pr = axes = Figure().subplots(1, 2)
    assert plots.curves(Y, {"mine": RISK, "reversed": -RISK}, ax=axes) is axes
    expected = sk.roc_curve(Y, RISK, drop_intermediate=False)[:2]
    assert roc.lines[1].get_xydata() == pytest.approx(np.column_stack(expected))
    assert legend(roc)[0] == f"mine: AUC {sk.roc_auc_score(Y, RISK):.3f}"
    assert words(roc) == ("ROC curve", "false positive rate", "recall")
    recall, precision = pr.lines[0].get_data()
    assert np.trapezoid(precision, recall) == pytest.approx(sk.average_precision_score(Y, RISK))
    assert pr.lines[-1].get_ydata() == pytest.approx([Y.mean()] * 2)
    assert words(pr) == ("Precision-recall curve", "recall", "precision") and len(legend(pr)) == 2


def test_a_second_call_adds_a_curve_in_another_colour_and_names_show_as_typed():
    ax = Figure().subplots()
    plots.curves(Y, {"_first": RISK}, ax=ax)
    plots.curves(Y, {"$5^ or $9": -RISK}, ax=ax)
    ax.figure.savefig(BytesIO())
    assert len({line.get_color() for line in ax.get_legend().get_lines()}) == 2


def test_calibration_holds_each_band_and_its_interval():
    ax = plots.calibration(Y, RISK, bins=5, ax=Figure().subplots())
    _diagonal, intervals, dots = ax.lines
    observed, stated = calibration_curve(Y, RISK, n_bins=5, strategy="uniform")
    assert dots.get_xydata() == pytest.approx(np.column_stack([stated, observed]))
    first = Y[RISK < 0.2]
    ends = binomtest(first.sum(), len(first)).proportion_ci(method="wilson")
    assert intervals.get_ydata()[:2] == pytest.approx(ends, abs=1e-3)
    assert legend(ax) == ["calibrated", "observed"] and ax.get_xlabel() == "stated risk"


def test_the_matrix_has_the_truth_in_rows_from_the_top():
    names = ["$5^ to $9", "a name that is longer than fourteen letters"]
    truth, predicted = np.take(names, [0, 0, 0, 1]), np.take(names, [0, 1, 1, 1])
    ax = plots.confusion_matrix(truth, predicted, ax=Figure().subplots())
    ax.figure.savefig(BytesIO())
    counts = {text.get_position(): text.get_text() for text in ax.texts}
    assert counts == {(0, 0): "1", (1, 0): "2", (0, 1): "0", (1, 1): "1"}
    for labels in (ax.get_xticklabels(), ax.get_yticklabels()):
        assert [label.get_text() for label in labels] == names
    assert ax.yaxis_inverted() and words(ax)[1:] == ("predicted", "truth")


def test_a_second_model_takes_the_next_colour_and_a_line_shows_on_a_dark_ground():
    with style.context("dark_background"):
        left, right = Figure().subplots(1, 2)
        for risks in ([0.2, 0.7], [0.4, 0.9]):
            plots.calibration([0, 1], risks, ax=left)
        plots.residuals([1, 2], [2, 2], ax=right)
    assert [line.get_color() for line in left.lines if line.get_marker() == "o"] == ["C0", "C1"]
    assert right.lines[-1].get_color() == "white"


def test_residuals_hold_every_row():
    data, left_over = plots.residuals(TRUTH, GUESS, ax=Figure().subplots(2))
    assert np.array_equal(data.lines[0].get_data(), [GUESS, TRUTH])
    assert np.array_equal(left_over.lines[0].get_data(), [GUESS, TRUTH - GUESS])
    assert words(left_over) == ("Residuals", "prediction", "truth − prediction")
    assert 990 < left_over.get_xlim()[0] < 1000 and legend(data) == ["on the line: exactly right"]


def test_which_panel_one_axes_gets():
    a, b, c, d = Figure().subplots(4)
    PICTURES["curves"](ax=a)
    PICTURES["curves"](ax=(None, b))
    PICTURES["residuals"](ax=c)
    PICTURES["residuals"](ax=[d, None])
    titles = ["ROC curve", "Precision-recall curve", "Residuals", "Truth against prediction"]
    assert [each.get_title() for each in (a, b, c, d)] == titles


@pytest.mark.parametrize("name", PICTURES)
def test_nothing_shows_outside_narrowed_axes(name):
    ax = Figure().subplots()
    assert PICTURES[name](ax=ax) is ax
    assert all(each.get_clip_on() for each in (*ax.lines, *ax.patches, *ax.texts))


@pytest.mark.parametrize("name", PICTURES)
def test_anything_but_axes_is_refused_before_drawing(name):
    figure = Figure()
    axes = figure.subplots(2, 2)
    for wrong in [figure, axes, axes.flat[:3], [], "ab", 0, (None, None), (axes[0, 0], "b")]:
        with pytest.raises(ValueError, match="ax must be one matplotlib Axes"):
            PICTURES[name](ax=wrong)
    assert not any(each.has_data() for each in axes.flat)


@pytest.mark.skipif(not chinese_fonts(), reason="No Chinese font is installed.")
@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize("name", PICTURES)
def test_chinese_has_its_letters(name, monkeypatch):
    monkeypatch.setenv("EVALCORE_LANGUAGE", "zh")
    own, classes = Figure().subplots(2)
    PICTURES[name](ax=own)
    plots.confusion_matrix(["猫", "狗"], ["猫", "猫"], ax=classes)
    classes.set_xlabel("后来加的")
    own.figure.savefig(BytesIO())
    assert not own.get_title().isascii()


def test_pictures_and_the_books_labs_load_no_matplotlib():
    code = """import sys
from evalcore import labs, plots
for picture in (plots.curves, plots.calibration, plots.confusion_matrix, plots.residuals):
    picture([0, 1], [0, 1]).html()
labs.f1().html()
print("matplotlib" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
