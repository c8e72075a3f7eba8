"""Right answers on 200,000 rows, where products of counts pass what 32 bits can hold."""

import tracemalloc
from functools import partial

import numpy as np
import pytest

import evalcore as ev

N = 200_000
ROW = np.arange(N)
Y = ROW % 2 == 0


def right_on(share):
    return Y ^ (round(100 * share) <= ROW // 2 % 100)


def test_metrics():
    assert ev.chance_average_precision(Y) == pytest.approx(0.5, abs=1e-4)
    for metric in (ev.accuracy, ev.balanced_accuracy, ev.precision, ev.recall, ev.f1, ev.roc_auc):
        assert metric(Y, right_on(0.85)) == pytest.approx(0.85)
    assert ev.average_precision(Y, right_on(0.85)) == pytest.approx(0.85**2 + 0.15 / 2)
    assert ev.mse(ROW, 0 * ROW) == pytest.approx((N - 1) * (2 * N - 1) / 6)
    assert ev.threshold_sweep(Y, ROW).cost(miss=10**6).max() == 10**6 * N // 2 + 1


def test_weights_of_many_classes():
    assert ev.class_weights(np.minimum(ROW, 50_000)).sum() == pytest.approx(N)


def test_splits():
    groups, y = (ROW**0.5).astype(int), ROW % 10 == 0
    for options in [dict(stratify=y), dict(groups=groups), dict(groups=groups, stratify=y)]:
        test = ev.holdout(N, **options).test
        assert (len(test), y[test].mean()) == pytest.approx((N / 5, 0.1), rel=0.02)
    sizes = [len(test) for _, test in ev.group_k_fold(groups)]
    assert sizes == pytest.approx([N / 5] * 5, rel=0.001)


@pytest.mark.parametrize("metric", [ev.accuracy, ev.balanced_accuracy, ev.f1, ev.roc_auc])
def test_a_plain_win(metric):
    result = ev.compare(Y, right_on(0.85), right_on(0.70), metric)
    assert result.winner == "A" and 0.145 < result.low < 0.15 < result.high < 0.155


@pytest.mark.parametrize("groups", [None, ROW % 999, ROW // 3])
def test_every_report_holds_its_scores_closely(groups):
    luck = np.random.default_rng(0).normal(size=(2, N))
    guesses = np.where(luck[0] < 1, ROW % 5, 0)
    for report in [
        ev.classification_report(Y, Y + luck[0] > 0.5, Y + luck[0], groups=groups),
        ev.classification_report(ROW % 5, 0.1 + np.eye(5)[guesses] / 2, groups=groups),
        ev.regression_report(luck[0], luck[0] + luck[1] / 2, groups=groups),
        ev.marks_report(luck[0] < 1, groups=groups),
    ]:
        for low, value, high in ((e.low, e.value, e.high) for e in report.estimates.values()):
            assert value - 0.01 < low <= value <= high < value + 0.01
        assert "cannot" not in repr(report) and "no verdict" not in repr(report)


def test_thousands_of_classes_take_little_memory():
    y = ROW % 4000
    a, b = (np.where(right > ROW // 4000, y, (y * 7 + 1) % 4000) for right in (40, 30))
    tracemalloc.start()
    result = ev.compare(y, a, b, partial(ev.f1, average="macro"))
    report, peak = ev.classification_report(y, a), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6  # a table of classes × classes would take 128 MB
    assert result.winner == "A" and report["macro F1"].value == result.a
    assert len(repr(report).splitlines()) < 40


def figures():
    """Each kind of score, with its interval and its p-value, for test_page_python.py."""
    luck = np.sin(np.outer([1.1, 2.3, 3.7], ROW) ** 1.5).round(6)
    y, many = luck[0] > 0.5, ROW % 7
    scores = (1 + np.tanh(y - 0.7 + luck[1:])) / 2
    cases = [
        (y, scores > 0.5, [ev.accuracy, ev.balanced_accuracy, ev.specificity, ev.precision, ev.f1]),
        (y, scores.round(6), [ev.roc_auc, ev.average_precision, ev.brier, ev.log_loss]),
        (many, np.where(luck[1:] < 0.5, many, 0), [partial(ev.f1, average="macro")]),
        (luck[0], luck[0] + luck[1:] / 2, [ev.mae, ev.rmse, ev.r2, lambda y, p: abs(y - p).mean()]),
    ]
    found = []
    for truth, (a, b), metrics in cases:
        for groups in (None, ROW // 50):
            board = ev.leaderboard(
                truth, dict(a=a, b=b), metrics, groups=groups, greater_is_better=False
            ).columns()
            found += [*board["value"], *board["low"], *board["high"], *board["p_value"]]
    return np.nan_to_num(found, nan=-9).tolist()
