"""Reports say the right things, and their intervals cover the truth about 95% of the time.

`pytest -s tests/test_reports.py -k cover` prints the coverage.
"""

import numpy as np
import pytest
from scipy import stats

import evalcore as ev


def coverage(report, draw, n, trials):
    truth = report(*draw(1_000_000)).estimates
    reports = [report(*draw(n)) for _ in range(trials)]
    found = {
        name: np.mean(
            [
                r[name].low <= true.value <= r[name].high
                for r in reports
                if r[name].low == r[name].low
            ]
        )
        for name, true in truth.items()
    }
    print(f"\n{n} rows:", ", ".join(f"{name} {share:.3f}" for name, share in found.items()))
    return found.values()


@pytest.mark.parametrize(
    ("n", "share", "gap", "width"),
    [
        (30, 0.5, 1, 1),
        (30, 0.3, 3, 1),
        (200, 0.04, 1.5, 1),
        (1000, 0.02, 1.5, 2.5),
        (1000, 0.5, 1, 1),
        (2000, 0.1, 1, 0.5),
        (300, 0.1, 0, 1),
    ],
)
def test_classification_intervals_cover(n, share, gap, width):
    rng = np.random.default_rng(0)

    def draw(size):
        y = rng.random(size) < share
        scores = rng.normal(gap * y, np.where(y, width, 1))
        return y, scores >= gap / 2 + 0.3, scores

    assert all(0.91 <= each <= 0.99 for each in coverage(ev.classification_report, draw, n, 2000))


def test_intervals_cover_with_many_classes():
    rng = np.random.default_rng(0)

    def draw(size):
        y, other = rng.choice(4, (2, size), p=[0.5, 0.3, 0.12, 0.08])
        return y, np.where(rng.random(size) < 0.7, y, other)

    assert all(0.91 <= each <= 0.99 for each in coverage(ev.classification_report, draw, 150, 2000))


@pytest.mark.parametrize(
    ("n", "errors"), [(15, "normal"), (50, "laplace"), (100, "exponential"), (1500, "laplace")]
)
def test_regression_intervals_cover(n, errors):
    rng = np.random.default_rng(0)

    def draw(size):
        x = rng.normal(0, 2, size)
        return x + getattr(rng, errors)(size=size), x

    assert all(0.90 <= each <= 0.99 for each in coverage(ev.regression_report, draw, n, 600))


def test_sentences_for_a_rare_class():
    y = ["fraud"] * 7 + ["ok"] * 93
    p = ["fraud"] * 5 + ["ok"] * 95
    report = ev.classification_report(y, p, np.arange(100), pos_label="fraud")
    assert report.notes[0] == "The positive class is fraud (7 of 100 rows)."
    assert "Only 7 positives: recall is between 0.36 and 0.92." in report.notes
    assert "score is for the other class" in repr(report) and "independent rows" in repr(report)
    baselines = [each.baseline for each in report.estimates.values()]
    assert baselines == pytest.approx([0.93, 0.5, 0.07, 1, 14 / 107, 0.5, 0.07])


def test_sentences_for_many_classes():
    y, p = ev.labels_from_counts([[50, 1, 0], [0, 50, 1], [0, 9, 40]])
    report = ev.classification_report(y, p)
    assert "Most errors are class 2 called class 1 (9 of 11)." in report.notes
    assert report["recall of 2"].value == 40 / 49 and "No one class" in report.notes[0]
    assert ev.classification_report(y, p, pos_label=2)["recall"].value == 40 / 49
    with pytest.raises(ValueError, match="Which class is positive"):
        ev.classification_report(y, p, y_score=p)


def test_sentences_for_regression():
    x, y = ev.noisy_line(50)
    assert "run low, by" in repr(ev.regression_report(y, 2 * x))
    assert "position 49" in repr(ev.regression_report(y + 90 * (x == 3), 2 * x + 1))
    assert "more than that of always guessing" in repr(ev.regression_report(y, -x))


@pytest.mark.parametrize(
    "report",
    [
        lambda: ev.classification_report([0, 0], [0, 0], [0.1, 0.2]),
        lambda: ev.classification_report([1], [0], [0.5]),
        lambda: ev.classification_report([0, 1] * 9, [0, 1] * 9, [0, 1] * 9),
        lambda: ev.regression_report([3] * 20, range(20)),
        lambda: ev.regression_report(range(20), range(20)),
        lambda: ev.regression_report(range(20), range(1, 21)),
        lambda: ev.regression_report([0] * 19 + [5], [0] * 20),
        lambda: ev.regression_report([1], [2]),
    ],
)
def test_degenerate_reports_stay_readable(report):
    assert "nan" not in repr(report())
    for each in report().estimates.values():
        assert np.isnan(each.low) or each.low <= each.value <= each.high


@pytest.mark.parametrize(("a_only", "b_only"), [(4, 0), (12, 3), (30, 28), (0, 0), (800, 720)])
def test_comparison_agrees_with_the_exact_sign_test(a_only, b_only):
    a, b = ev.labels_from_counts([[5, b_only], [a_only, 50]])
    exact = stats.binomtest(a_only, a_only + b_only).pvalue if a_only else 1
    result = ev.compare(np.ones(len(a)), a, b, ev.accuracy)
    assert result.p_value == pytest.approx(exact, abs=0.015)
    assert ("Model A is better" in repr(result)) == (exact < 0.05)


@pytest.mark.parametrize("metric", [ev.mae, ev.r2, ev.balanced_accuracy])
def test_comparison_rarely_crowns_one_of_two_equal_models(metric):
    rng = np.random.default_rng(0)

    def result(handicap):
        y = np.arange(100) < 20
        a, b = y + rng.normal(0, 0.5, 100), y + rng.normal(0, 0.5 * handicap, 100)
        if metric is ev.balanced_accuracy:
            a, b = a > 0.5, b > 0.5
        return ev.compare(y, a, b, metric)

    assert np.mean([result(1).p_value <= 0.05 for _ in range(300)]) < 0.085
    assert np.mean(["Model A is better" in repr(result(20)) for _ in range(20)]) > 0.75
