"""Right answers on 200,000 rows, where products of counts pass what 32 bits can hold."""

import numpy as np
import pytest

import evalcore as ev

N = 200_000
ROW = np.arange(N)
Y = ROW % 2 == 0


def right_on(share):
    return Y ^ (ROW // 2 % 100 >= round(100 * share))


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
