"""Verdicts and intervals are wrong about as rarely as they claim, and never contradict themselves.

This is a quick part of the grid that `python -m benchmarks verdicts` runs in full.
"""

import re
from functools import partial
from itertools import combinations
from math import isnan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import evalcore as ev
from benchmarks.verdicts import rates
from benchmarks.worlds import every_world

TRIALS = 200
QUICK = [
    world
    for world in every_world()
    if world.equal and world.kind in ("labels", "scores", "light tails")
    if not world.setting.startswith("10,000")
][::13]
ON_LABELS = [ev.accuracy, ev.error_rate, ev.balanced_accuracy, ev.precision, ev.recall, ev.f1]
ON_SCORES = [ev.roc_auc, ev.average_precision]
ON_AMOUNTS = [ev.mae, ev.mse, ev.rmse, ev.r2]


def at_most(rate, trials):
    """What a true `rate` exceeds in 1 run in 1,000."""
    return stats.binom.ppf(0.999, trials, rate) / trials


@pytest.mark.parametrize("world", QUICK, ids=str)
def test_a_cell_of_the_grid(world):
    found = rates(world, TRIALS, seed=2)
    trials = max(round(TRIALS * found["verdict given"]), 1)
    assert found.get("false winner", 0) <= at_most(0.07, trials)
    assert max(found.get("gap missed", 0), found.get("score missed", 0)) <= at_most(0.08, trials)


@pytest.mark.parametrize("rates", [((0.05, 0.05), (0, 0)), ((0.9, 0.2), (0.8, 0.1))])
def test_equal_models_on_ten_positives(rates):
    rng, y = np.random.default_rng(0), np.arange(1000) < 10

    def winner():
        luck = rng.random(1000)
        a, b = (luck < np.where(y, *each) for each in rates)
        return ev.compare(y, a, b, ev.balanced_accuracy).winner

    assert np.mean([winner() is not None for _ in range(500)]) < 0.05


def test_whatever_the_exact_sign_test_finds_is_found():
    for b_only, a_only in combinations(range(45), 2):
        a, b = ev.labels_from_counts([[5, b_only], [a_only, 25]])
        winner = ev.compare(np.ones(len(a)), a, b, ev.accuracy).winner
        exact = 2 * stats.binom.cdf(b_only, a_only + b_only, 0.5)
        assert winner == "A" if exact <= 0.05 else winner is None or exact < 0.09


@pytest.mark.parametrize("metric", ON_LABELS + ON_SCORES + ON_AMOUNTS)
def test_a_clear_gap_is_found_and_its_interval_has_the_right_width(metric):
    rng = np.random.default_rng(0)

    def result():
        y = rng.random(4000) < 0.3
        shared = y + rng.normal(0, 0.5, 4000)
        a, b = shared + rng.normal(0, 0.2, 4000), shared + rng.normal(0, 0.6, 4000)
        return ev.compare(y, *((a > 0.5, b > 0.5) if metric in ON_LABELS else (a, b)), metric)

    results = [result() for _ in range(150)]
    assert {each.winner for each in results} == {"A"}
    width = np.mean([each.high - each.low for each in results])
    assert width == pytest.approx(3.92 * np.std([each.difference for each in results]), rel=0.2)


def test_text_labels_and_a_fixed_positive_class():
    y, a, b = np.where(np.random.default_rng(0).random((3, 200)) < 0.3, "fraud", "ok")
    plain = ev.compare(y == "fraud", a == "fraud", b == "fraud", ev.f1)
    assert ev.compare(y, a, b, ev.f1, "fraud") == plain
    assert ev.compare(y, a, b, partial(ev.f1, pos_label="fraud")) == plain


def test_share_intervals_cover_at_every_true_share():
    shares = np.linspace(0.0005, 0.9995, 2000)[:, None]
    for n in (1, 2, 5, 30, 200):
        reports = (ev.classification_report([1] * n, np.arange(n) < k) for k in range(n + 1))
        low, high = np.array([report["recall"][1:3] for report in reports]).T
        held = stats.binom.pmf(range(n + 1), n, shares) * ((low <= shares) & (shares <= high))
        assert held.sum(axis=1).min() > 0.94


@pytest.mark.parametrize(
    ("sizes", "recalls"), [([3] * 100, [0.7] * 100), ([200] * 9 + [4], [0.999] * 9 + [0.5])]
)
def test_balanced_accuracy_with_small_classes(sizes, recalls):
    rng, y = np.random.default_rng(0), np.repeat(range(len(sizes)), sizes)
    guesses = (np.where(rng.random(len(y)) < np.array(recalls)[y], y, y ^ 1) for _ in range(300))
    found = [ev.classification_report(y, each)["balanced accuracy"] for each in guesses]
    assert np.mean([each.low <= np.mean(recalls) <= each.high for each in found]) >= 0.92


def test_a_small_sure_gain_on_the_baseline_is_called_one():
    y = np.arange(1000.0)
    report = ev.regression_report(y, y + (y < 3))
    assert 0.9999 < report["R²"].low < report["R²"].high <= 1 and "R² is above" in repr(report)
    assert "R² is above" in repr(ev.regression_report(*[[0] * 19 + [5]] * 2))
    report = ev.classification_report([1] * 100 + [0] * 9900, [1] * 15 + [0] * 9985)
    assert "Accuracy is above" in repr(report)


def test_rounding_makes_no_winner():
    x, y = ev.noisy_line(100)
    assert ev.compare(y, 2 * x, np.nextafter(2 * x, 9), ev.mae).winner is None


def test_a_heavy_tail_gets_no_confident_interval():
    rng = np.random.default_rng(0)
    reports = [ev.regression_report(rng.lognormal(0, 1.5, 300), np.zeros(300)) for _ in range(200)]
    withheld = [report for report in reports if isnan(report["MSE"].low)]
    assert len(withheld) > 180 and all("heavy tail" in repr(each) for each in withheld)
    reports = [ev.regression_report(rng.normal(size=300), np.zeros(300)) for _ in range(200)]
    assert not any(isnan(report["MSE"].low) for report in reports)


def test_the_baseline_of_average_precision_is_what_random_scores_get():
    for n, m in [(8, 1), (8, 3), (9, 9)]:
        orders = [np.isin(range(n), rows) for rows in combinations(range(n), m)]
        mean = np.mean([ev.average_precision(y, range(n)) for y in orders])
        report = ev.classification_report(orders[0], orders[0], range(n))
        assert report["average precision"].baseline == pytest.approx(mean)


def columns(*values):
    """Runs of equal rows, which make ties, rare classes and near-perfect models."""
    runs = st.lists(
        st.tuples(st.tuples(*values), st.sampled_from([1, 1, 2, 7, 60])), min_size=1, max_size=12
    )
    return runs.map(
        lambda found: list(zip(*(row for row, n in found for _ in range(n)), strict=True))
    )


def check_comparison(result):
    text = repr(result)
    assert not re.search(r"\b(nan|inf)\b", text)
    assert ("is better" in text) == (result.winner is not None)
    if not isnan(result.low):
        rounding = 1e-14 * max(abs(result.a), abs(result.b))
        assert result.low - rounding <= result.difference <= result.high + rounding
        assert (result.winner is None) == (result.low <= 0 <= result.high)
    if result.winner:
        lower_wins = result.metric in ("error_rate", "mae", "mse", "rmse")
        assert result.a == result.b or (result.winner == "A") == (
            (result.a > result.b) != lower_wins
        )


def check_report(report, against_baseline):
    text = repr(report)
    assert not re.search(r"\b(nan|inf)\b", text + repr(report.estimates))
    for each in report.estimates.values():
        assert isnan(each.low) or each.low <= each.value <= each.high
    for name, result in against_baseline.items():
        said = [f"{name} is {side}".lower() in text.lower() for side in ("above", "below")]
        assert said == [result.winner == "A", result.winner == "B"]
        row = report[name]
        assert not said[0] or row.value > row.baseline
        assert not said[1] or row.value < row.baseline
        if name != "accuracy" and not isnan(row.low):  # these baselines have no luck of their own
            assert said == [row.low > row.baseline, row.high < row.baseline]


CLASS, SCORE = st.integers(0, 2), st.sampled_from([0.0, 0.5, 1.0]) | st.floats(-1e9, 1e9)
PROPERTY = settings(max_examples=300, deadline=None, derandomize=True, database=None)


@PROPERTY
@given(columns(CLASS, CLASS, CLASS, SCORE, SCORE))
def test_classification_never_contradicts_itself(data):
    y, a, b, score_a, score_b = map(np.array, data)
    check_report(
        ev.classification_report(y, a, score_a, pos_label=y[0]),
        {
            "accuracy": ev.compare(y, a, ev.majority_class(y, y)(y), ev.accuracy),
            "ROC AUC": ev.compare(y, score_a, 0 * score_a, ev.roc_auc, y[0]),
        },
    )
    check_report(ev.classification_report(y == 1, a == 1), {})
    for metric in ON_LABELS + ON_SCORES:
        answers = (a, b) if metric in ON_LABELS else (score_a, score_b)
        check_comparison(ev.compare(y, *answers, metric, y[0]))


@PROPERTY
@given(columns(SCORE | st.floats(allow_nan=False, allow_infinity=False), SCORE, SCORE))
def test_regression_never_contradicts_itself(data):
    y, a, b = map(np.array, data)
    if abs(y).max() > 1e50 or 0 < np.ptp(y) < 1e-50:
        with pytest.raises(ValueError, match="units"):
            ev.regression_report(y, a)
        return
    check_report(ev.regression_report(y, a), {"R²": ev.compare(y, a, [y.mean()] * len(y), ev.r2)})
    results = [ev.compare(y, a, b, metric) for metric in ON_AMOUNTS]
    for result in results:
        check_comparison(result)
    assert len({each.winner for each in results[1:] if not isnan(each.a)}) == 1
