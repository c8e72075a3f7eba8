"""Verdicts and intervals are wrong about as rarely as they claim, and never contradict themselves.

`python -m benchmarks verdicts` runs a far larger grid, beside the standard tests.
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
QUICK = [world for world in every_world(seed=0, each=3) if world.rows == 150 or world.groups]
ON_LABELS = [ev.accuracy, ev.error_rate, ev.balanced_accuracy, ev.precision, ev.recall, ev.f1]
ON_SCORES = [ev.roc_auc, ev.average_precision]
ON_AMOUNTS = [ev.mae, ev.mse, ev.rmse, ev.r2]


def at_most(rate, trials):
    """What a true `rate` exceeds in 1 run in 1,000."""
    return stats.binom.ppf(0.999, trials, rate) / trials


@pytest.mark.parametrize("world", QUICK, ids=str)
def test_a_cell_of_the_grid(world):
    found = rates(world, TRIALS, peers=False)
    assert (
        found["false winners"] <= at_most(0.06, TRIALS)
        and found["gaps found"] > found["false winners"]
    )
    skewed = world.data in ("prices", "costs", "counts")  # where no method covers 92%
    misses = 1 - min(found["score covered"], found["gap covered"])
    assert misses <= at_most(0.18 if skewed else 0.08, TRIALS)


def rate(trial, trials=300):
    rng = np.random.default_rng(0)
    return np.mean([bool(trial(rng)) for _ in range(trials)])


def scores_with(auc, y, rng):
    return 2**0.5 * stats.norm.ppf(auc) * y + rng.normal(size=len(y))


@pytest.mark.parametrize(
    ("a", "b", "least", "most"), [(0.9, 0.75, 0.4, 1), (0.99, 0.9, 0.6, 1), (0.9, 0.9, 0, 0.08)]
)
def test_auc_on_twenty_positives(a, b, least, most):
    y = np.arange(500) < 20
    found = rate(
        lambda rng: ev.compare(y, *(scores_with(e, y, rng) for e in (a, b)), ev.roc_auc).winner
    )
    assert least <= found <= most


def test_auc_against_its_baseline_on_five_positives():
    y = np.arange(500) < 5
    said = "On ROC AUC, the model beats"
    assert (
        rate(lambda rng: said in repr(ev.classification_report(y, y, scores_with(0.9, y, rng))))
        > 0.9
    )


@pytest.mark.parametrize("metric", [ev.accuracy, ev.f1, ev.roc_auc, ev.mae])
def test_p_values_are_true(metric):
    rng = np.random.default_rng(0)

    def p_value():
        y = rng.random(400) < 0.3
        a, b = y + rng.normal(0, 0.6, (2, 400))
        return ev.compare(
            y, *((a > 0.5, b > 0.5) if metric in ON_LABELS else (a, b)), metric
        ).p_value

    found = np.array([p_value() for _ in range(1000)])
    assert np.mean(found < 0.05) == pytest.approx(0.05, abs=0.022)
    assert np.mean(found < 0.3) == pytest.approx(0.3, abs=0.05)


def test_thirty_patients_of_twenty_rows():
    def winner(rng, groups):
        a, b = (rng.random((2, 30, 20)) < rng.beta(4, 1.5, (2, 30, 1))).reshape(2, -1)
        return ev.compare_marks(a, b, groups=groups).winner

    assert rate(partial(winner, groups=np.arange(600) // 20)) <= at_most(0.05, 300)
    assert rate(partial(winner, groups=None)) > 0.2


def test_a_leaderboard_of_equal_models_seldom_rules_one_out():
    def rules_out(rng):
        board = ev.marks_leaderboard(dict(enumerate(rng.random((10, 300)) < 0.7)))
        return not all(board.columns()["may_be_best"])

    assert rate(rules_out) <= at_most(0.05, 300)


def test_real_skewed_counts():
    visits = ev.rand_health()["doctor_visits"]
    truth = ev.rmse(visits, np.full(len(visits), 3))

    def holds(rng):
        found = ev.regression_report(rng.choice(visits, 100), np.full(100, 3))["RMSE"]
        return found.low <= truth <= found.high

    def decides(rng):
        y = rng.choice(visits, 5000)
        return ev.compare(y, (y + y.mean()) / 2, np.full(5000, y.mean()), ev.mse).winner == "A"

    assert rate(holds) > 0.8 and rate(decides, 50) == 1


@pytest.mark.parametrize("rates", [((0.05, 0.05), (0, 0)), ((0.9, 0.2), (0.8, 0.1))])
def test_equal_models_on_ten_positives(rates):
    rng, y = np.random.default_rng(0), np.arange(1000) < 10

    def winner():
        luck = rng.random(1000)
        a, b = (luck < np.where(y, *each) for each in rates)
        return ev.compare(y, a, b, ev.balanced_accuracy).winner

    assert np.mean([winner() is not None for _ in range(500)]) < 0.05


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


@pytest.mark.parametrize(
    ("sizes", "recalls"), [([3] * 100, [0.7] * 100), ([200] * 9 + [8], [0.999] * 9 + [0.5])]
)
def test_balanced_accuracy_with_small_classes(sizes, recalls):
    rng, y = np.random.default_rng(0), np.repeat(range(len(sizes)), sizes)
    guesses = (np.where(rng.random(len(y)) < np.array(recalls)[y], y, y ^ 1) for _ in range(300))
    found = [ev.classification_report(y, each)["balanced accuracy"] for each in guesses]
    assert np.mean([each.low <= np.mean(recalls) <= each.high for each in found]) >= 0.92


def test_a_small_sure_gain_on_the_baseline_is_called_one():
    y = np.arange(1000.0)
    report = ev.regression_report(y, y + (y < 3))
    assert 0.9999 < report["R²"].low < report["R²"].high <= 1 and "model beats" in report.notes[0]
    report = ev.classification_report([1] * 100 + [0] * 9900, [1] * 15 + [0] * 9985)
    assert report.notes[0].startswith("On accuracy, the model beats")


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
        agree = (result.winner is None) == (result.low <= 0 <= result.high)
        assert agree or ("Mann-Whitney" in result.method and "disagree" in text)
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
        said = [f"On {name}, the model {side}" in text for side in ("beats", "is worse")]
        assert said == [result.winner == "A", result.winner == "B"]
        row = report[name]
        assert not said[0] or row.value > row.baseline
        assert not said[1] or row.value < row.baseline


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
    for groups in (None, np.arange(len(y)) // 5):
        check_report(ev.classification_report(y == 1, a == 1, score_a, groups=groups), {})
        check_report(
            ev.classification_report(
                y, a, None, None if len({*y, *a}) > 2 else y[0], groups=groups
            ),
            {},
        )
        for metric in [*ON_LABELS, *ON_SCORES, ev.specificity, partial(ev.f1, average="macro")]:
            answers = (score_a, score_b) if metric in ON_SCORES else (a, b)
            check_comparison(ev.compare(y, *answers, metric, y[0], groups=groups))


@PROPERTY
@given(columns(SCORE | st.floats(allow_nan=False, allow_infinity=False), SCORE, SCORE))
def test_regression_never_contradicts_itself(data):
    y, a, b = map(np.array, data)
    if abs(y).max() > 1e50 or 0 < np.ptp(y) < 1e-50:
        with pytest.raises(ValueError, match="units"):
            ev.regression_report(y, a)
        return
    report = ev.regression_report(y, a)
    if "On R², the model beats" in repr(report):
        assert report["R²"].value > 0 and not report["R²"].low <= 0
    for groups in (None, np.arange(len(y)) // 5):
        check_report(ev.regression_report(y, a, groups=groups), {})
        results = [ev.compare(y, a, b, metric, groups=groups) for metric in ON_AMOUNTS]
        for result in results:
            check_comparison(result)
        assert (
            len(
                {
                    each.winner
                    for each in results[1:]
                    if "log" not in each.method and not isnan(each.a)
                }
            )
            == 1
        )
