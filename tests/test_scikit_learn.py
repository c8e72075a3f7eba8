"""The metrics agree with scikit-learn's."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

import evalcore as ev

SEEDS = range(40)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", SEEDS)
def test_labels_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    pool = [[0, 1], [-1, 1], [False, True], ["b", "a", "猫"], [3, 40, -7, 2], [0.0, 1.0, 2.0]]
    y, p = rng.choice(pool[seed % 6], (2, rng.integers(3, 80)))
    labels = sk._classification.unique_labels(y, p)
    assert np.array_equal(ev.confusion_matrix(y, p), sk.confusion_matrix(y, p))
    backwards = sk.confusion_matrix(y, p, labels=labels[::-1])
    assert np.array_equal(ev.confusion_matrix(y, p, labels[::-1]), backwards)
    assert ev.accuracy(y, p) == pytest.approx(sk.accuracy_score(y, p))
    assert ev.error_rate(y, p) == pytest.approx(sk.zero_one_loss(y, p))
    balanced = sk.balanced_accuracy_score(y, p) if len(set(y)) > 1 else np.nan
    assert ev.balanced_accuracy(y, p) == pytest.approx(balanced, nan_ok=True)
    negatives = sk.recall_score(y == y[0], p == y[0], pos_label=False, zero_division=np.nan)
    assert ev.specificity(y, p, y[0]) == pytest.approx(negatives, nan_ok=True)
    for name in ("precision", "recall", "f1"):
        theirs = getattr(sk, f"{name}_score")
        each = [getattr(ev, name)(y, p, label) for label in labels]
        assert each == pytest.approx(theirs(y, p, average=None, zero_division=np.nan), nan_ok=True)
        for kind in ("macro", "weighted", "micro") if not np.isnan(each).any() else ("micro",):
            ours = getattr(ev.per_class(y, p), kind)(name)
            assert ours == pytest.approx(theirs(y, p, average=kind))


@pytest.mark.parametrize("seed", SEEDS)
def test_scores_and_amounts_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(4, 300)
    y = np.append([0, 1], rng.random(n) < rng.random())
    scores = (y + rng.normal(size=n + 2)).round(seed % 4)  # rounding makes ties
    assert ev.roc_auc(y, scores) == pytest.approx(sk.roc_auc_score(y, scores))
    assert ev.average_precision(y, scores) == pytest.approx(sk.average_precision_score(y, scores))
    sweep = ev.threshold_sweep(y, scores)
    theirs = np.array(sk.roc_curve(y, scores, drop_intermediate=False))[:, 1:]
    assert np.allclose([sweep.false_positive_rate, sweep.recall, sweep.thresholds], theirs)
    cuts = [*np.unique(scores), np.inf]
    assert [sweep.at(cut) for cut in cuts] == [ev.outcomes(y, scores >= cut) for cut in cuts]
    assert sweep.at(sweep.cheapest_threshold(3)).cost(3) == min(sweep.at(c).cost(3) for c in cuts)
    risk = np.append([1, 0], rng.random(n)).round(1 + seed % 3)  # sure and wrong, and on edges
    assert ev.brier(y, risk) == pytest.approx(sk.brier_score_loss(y, risk))
    assert ev.log_loss(y, risk) == pytest.approx(sk.log_loss(y, risk))
    bands = ev.calibration(y, risk, bins=4)
    assert np.allclose([bands.observed, bands.stated], calibration_curve(y, risk, n_bins=4))
    truth = scores + rng.normal(size=n + 2)
    assert [metric(truth, scores) for metric in (ev.mse, ev.rmse, ev.mae, ev.r2)] == pytest.approx(
        [
            sk.mean_squared_error(truth, scores),
            sk.root_mean_squared_error(truth, scores),
            sk.mean_absolute_error(truth, scores),
            sk.r2_score(truth, scores),
        ]
    )


@pytest.mark.parametrize("names", [[0, 1], ["no", "yes"], [1, 2, 3], ["a", "b", "c", "猫"]])
def test_tables_of_probabilities(names):
    rng = np.random.default_rng(0)
    y, table = rng.choice(names, 200), rng.dirichlet(np.ones(len(names)), 200)
    frame = pd.DataFrame(table, columns=map(str, names)).iloc[:, ::-1]
    expected = [sk.log_loss(y, table), sk.brier_score_loss(y, table, pos_label=names[-1])]
    for metric, value in zip((ev.log_loss, ev.brier), expected, strict=True):
        found = [metric(y, each) for each in (table, table.tolist(), frame)]
        found += [
            metric(y, table[:, ::-1], labels=names[::-1]),
            ev.compare(y, frame, table, metric).a,
        ]
        assert found == pytest.approx([value] * 5)
        assert metric(y, table, names[0]) == metric(y == names[0], table[:, 0])
    report = ev.classification_report(y, frame, pos_label=names[1] if len(names) == 2 else None)
    assert [report[key].value for key in ("log loss", "Brier score")] == pytest.approx(expected)
    assert report["accuracy"].value == np.mean(y == np.array(names)[table.argmax(axis=1)])
    ranking = sk.average_precision_score(
        y, table if len(names) > 2 else table[:, 1], pos_label=names[1] if len(names) == 2 else 1
    )
    assert report["average precision"].value == pytest.approx(ranking)
    board = ev.leaderboard(y, {"frame": frame, "array": table}, ev.log_loss)
    assert board["baseline", "log_loss"].value == pytest.approx(report["log loss"].baseline)


def test_a_table_with_a_class_that_the_rows_lack():
    y, table = ["a", "c", "a"], np.array([[0.5, 0.3, 0.2], [0.1, 0.2, 0.7], [0.6, 0.3, 0.1]])
    expected = sk.log_loss(y, table, labels=list("abc"))
    assert ev.log_loss(y, table, labels=list("abc")) == pytest.approx(expected)
    assert ev.log_loss(y, pd.DataFrame(table, columns=list("abc"))) == pytest.approx(expected)
    report = ev.classification_report(y, table, labels=list("abc"))
    assert report["log loss"].value == pytest.approx(expected) and np.isnan(report["ROC AUC"].value)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(ev.f1, sk.f1_score), (ev.roc_auc, sk.roc_auc_score), (ev.log_loss, sk.log_loss)],
)
def test_its_metrics_compare_as_ours_do(ours, theirs):
    rng = np.random.default_rng(0)
    y = rng.choice(["fraud", "ok"], 400)
    a, b = (
        1 / (1 + np.exp(gap * np.where(y == "fraud", -1, 1) + rng.normal(size=400)))
        for gap in (1, 0.5)
    )
    a, b = (np.where(p > 0.5, "fraud", "ok") if ours is ev.f1 else p for p in (a, b))
    own, other = (ev.compare(y, a, b, metric, "fraud") for metric in (ours, theirs))
    assert own.winner == other.winner == "A" and (own.a, own.b) == pytest.approx((other.a, other.b))
    assert (other.low, other.method) == (own.low, own.method)
    resampled = ev.compare(
        y, a, b, lambda y, p: ours(y, p, "fraud") if ours is ev.f1 else ours(y, 1 - p, "ok")
    )
    assert resampled.high - resampled.low == pytest.approx(own.high - own.low, rel=0.15)


def test_its_metrics_keep_their_own_values_and_follow_a_frames_headings():
    y, never = [0, 1] * 20, [0] * 40
    assert ev.compare(y, y, never, partial(sk.precision_score, zero_division=0)).b == 0
    counts = np.tile([0, 1, 2, 0, 0], 8)
    board = ev.leaderboard(counts, {"a": counts + 0.5}, sk.mean_poisson_deviance)
    assert "always the mean" in repr(board)  # it refuses the median, which is 0
    assert "maximum" in ev.compare(y, y, never, sk.max_error).verdict
    y, table = list("abc") * 9, np.random.default_rng(0).dirichlet([1, 1, 1], 27)
    frame = pd.DataFrame(table, columns=list("abc"))[["c", "a", "b"]]
    for metric in (sk.log_loss, sk.top_k_accuracy_score):
        assert ev.compare(y, frame, table, metric).difference == pytest.approx(0)
