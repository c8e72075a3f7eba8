"""Cross-validation and the sealed test set, with any model, metric and kind of X."""

import tracemalloc
from functools import partial
from math import isnan

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import metrics as sk
from sklearn import model_selection
from sklearn.datasets import load_iris
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import (
    LinearRegression,
    LogisticRegression,
    RidgeClassifier,
    SGDClassifier,
)
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import evalcore as ev

X, Y = ev.two_moons(200)
FOLDS = ev.stratified_k_fold(Y)


def theirs(model, scoring, y=Y):
    return model_selection.cross_val_score(model, X, y, cv=FOLDS, scoring=scoring)


@pytest.mark.parametrize(
    "model",
    [LogisticRegression(), RidgeClassifier(), SGDClassifier(loss="modified_huber", random_state=0)],
)
def test_an_estimator_is_asked_for_what_each_metric_needs(model):
    metrics = [ev.accuracy, ev.f1, ev.roc_auc, ev.average_precision, sk.roc_auc_score]
    result = ev.cross_validate(model, X, Y, FOLDS, metrics)
    for name in ("accuracy", "f1", "roc_auc", "average_precision"):
        assert result[name].scores == pytest.approx(theirs(model, name))
    assert result["roc_auc_score"].mean == pytest.approx(result["roc_auc"].mean)
    assert not hasattr(model, "classes_")
    words = np.where(Y, "fraud", "ok")  # the positive one sorts first
    by_name = ev.cross_validate(model, X, words, FOLDS, metrics, pos_label="fraud")
    fixed = ev.cross_validate(model, X, words, FOLDS, partial(ev.roc_auc, pos_label="fraud"))
    assert repr(by_name) == repr(result) and fixed.mean == pytest.approx(result["roc_auc"].mean)


def test_several_metrics_share_one_set_of_fits():
    fits = []

    def fit(X, y):
        fits.append(len(y))
        return LinearRegression().fit(X, y)

    result = ev.cross_validate(fit, X, Y, FOLDS, [ev.mae, ev.r2])
    assert fits == [160] * 5
    assert result["r2"].scores == pytest.approx(theirs(LinearRegression(), "r2"))


@pytest.mark.parametrize("y", [Y, Y == 1, Y * 1.0])
@pytest.mark.parametrize("metric", [ev.roc_auc, ev.average_precision, sk.roc_auc_score])
def test_class_labels_are_not_taken_for_scores(y, metric):
    forest = RandomForestClassifier(3, random_state=0)
    for fit in (lambda X, y: forest.fit(X, y).predict, ev.nearest_neighbours(3)):
        with pytest.raises(ValueError, match="needs scores"):
            ev.cross_validate(fit, X, y, FOLDS, metric)
        with pytest.raises(ValueError, match="needs scores"):
            ev.SealedTestSet(X, y).score(fit(X, y), metric)
    assert ev.cross_validate(ev.neighbour_average(1), X, y, FOLDS, metric).mean > 0.6


def test_folds_that_lack_a_class_do_not_flatter():
    def run(splits):
        y = [0] * 95 + [1] * 5
        return ev.cross_validate(ev.majority_class, np.zeros(100), y, splits, ev.balanced_accuracy)

    assert isnan(run(ev.k_fold(100, 10)).mean) and run(ev.leave_one_out(100)).mean == 0.5
    y = np.repeat([0, 1, 2], [48, 48, 4])
    result = ev.cross_validate(ev.majority_class, y, y, ev.k_fold(100, 5), ev.balanced_accuracy)
    assert "a class is missing from the fold" in repr(result) and isnan(result.mean)


@pytest.mark.parametrize("k", [30, 60])
@pytest.mark.parametrize("metric", [ev.rmse, ev.r2, ev.mae])
def test_tiny_folds_are_scored_together(metric, k):
    x, y = ev.noisy_line(60)
    result = ev.cross_validate(ev.linear_regression, x, y, ev.k_fold(60, k), metric)
    assert result.mean == pytest.approx(metric(y, result.predictions))


def test_leave_one_out_gives_f1_of_all_the_predictions():
    y = np.where(Y, "a", "b")
    result = ev.cross_validate(ev.nearest_neighbours(3), X, y, ev.leave_one_out(200), ev.f1, "a")
    assert result.mean == ev.f1(y, result.predictions, "a")


ROWS = [[1.5, "a"], [2.5, "b"], [3.5, "c"], [4.5, "d"]]
KINDS = {
    "mixed rows": (lambda rows: [ROWS[i] for i in rows], list),
    "token lists": (lambda rows: [["word"] * (i + 1) for i in rows], list),
    "records": (lambda rows: tuple({"id": i} for i in rows), tuple),
    "columns": (lambda rows: {"id": list(rows)}, dict),
    "images": (lambda rows: np.arange(16).reshape(4, 2, 2)[rows], np.ndarray.tolist),
    "frame": (lambda rows: pd.DataFrame(ROWS, [3, 1, 0, 2]).iloc[rows], pd.DataFrame.to_dict),
    "csr": (lambda rows: sparse.csr_matrix(np.eye(4)[rows]), lambda X: X.toarray().tolist()),
    "coo": (lambda rows: sparse.coo_array(np.eye(4)[rows]), lambda X: X.toarray().tolist()),
}


@pytest.mark.parametrize("kind", KINDS)
def test_x_reaches_the_model_as_the_kind_of_thing_it_was(kind):
    (make, contents), seen = KINDS[kind], []

    def fit(X, y):
        seen.append(X)
        return ev.majority_class(X, y)

    ev.cross_validate(fit, make([0, 1, 2, 3]), [0, 1, 0, 1], [([3, 0], [1, 2])], ev.accuracy)
    assert type(seen[0]) is type(make([3, 0])) and contents(seen[0]) == contents(make([3, 0]))
    sealed = ev.SealedTestSet(make([0, 1]), [0, 1])
    assert "0.5000" in repr(sealed.score(ev.majority_class(None, [0]), ev.accuracy))


def peak(call):
    tracemalloc.start()
    call()
    size = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return size


def test_memory_stays_small():
    texts, y = ["a" * 100_000] + ["b"] * 20_000, np.arange(20_001) % 2
    run = partial(ev.cross_validate, ev.majority_class, texts, y, ev.k_fold(20_001), ev.accuracy)
    assert peak(run) < 20e6
    X, y = ev.two_clouds(4000, features=10)
    assert peak(lambda: ev.nearest_neighbours(5)(X, y)(X)) < 20e6  # all distances take 128 MB
    loo = ev.leave_one_out(3000)
    assert peak(lambda: sum(len(test) for _, test in loo)) < 1e6  # all the splits take 72 MB


def test_of_equally_near_neighbours_the_first_wins():
    rng = np.random.default_rng(0)
    known, y, new = rng.integers(4, size=(900, 2)), rng.random(900), rng.integers(4, size=(300, 2))
    order = np.argsort(((new[:, None] - known) ** 2).sum(axis=2), axis=1, kind="stable")
    assert np.array_equal(ev.neighbour_average(70)(known, y)(new), y[order[:, :70]].mean(axis=1))


def test_scaling_makes_units_not_matter():
    fit = ev.scaled(ev.nearest_neighbours(5))
    wide = np.column_stack([X * [1, 1000], np.ones(200)])
    assert np.array_equal(fit(X[:150], Y[:150])(X[150:]), fit(wide[:150], Y[:150])(wide[150:]))


def test_a_sealed_set_takes_a_fitted_estimator():
    model, sealed = LogisticRegression().fit(X, Y), ev.SealedTestSet(X, Y)
    sealed.score(model, ev.roc_auc)
    assert sealed.scores == pytest.approx([sk.roc_auc_score(Y, model.predict_proba(X)[:, 1])])


def my_auc(y_true, y_pred):
    return sk.roc_auc_score(y_true, y_pred)


def my_brier(y_true, y_score):
    return np.mean((y_true - y_score) ** 2)


@pytest.mark.parametrize(
    ("metric", "method", "scoring"),
    [(my_auc, "decision_function", "roc_auc"), (my_brier, "predict_proba", "neg_brier_score")],
)
def test_a_metric_that_could_take_labels_or_scores_is_asked_about(metric, method, scoring):
    model, expected = LogisticRegression(), abs(theirs(LogisticRegression(), scoring))
    with pytest.raises(ValueError, match="classes or scores"):
        ev.cross_validate(model, X, Y, FOLDS, metric)
    with pytest.raises(ValueError, match="classes or scores"):
        ev.SealedTestSet(X, Y).score(LogisticRegression().fit(X, Y), metric)
    for stated in (method, {metric.__name__: method}):
        result = ev.cross_validate(model, X, Y, FOLDS, [ev.f1, metric], response_method=stated)
        assert result[metric.__name__].scores == pytest.approx(expected)
        assert result["f1"].scores == pytest.approx(theirs(model, "f1"))


@pytest.mark.parametrize("metric", [lambda y, p: np.mean(y == p), lambda y, p: ev.accuracy(y, p)])
def test_a_metric_that_can_take_only_labels_gets_them(metric):
    result = ev.cross_validate(LogisticRegression(), X, Y, FOLDS, metric)
    assert result.scores == pytest.approx(theirs(LogisticRegression(), "accuracy"))


def test_columns_for_pairs_of_classes_are_not_read_as_classes():
    X, y = load_iris(return_X_y=True)
    folds, pairs = ev.stratified_k_fold(y), SVC(decision_function_shape="ovo")
    expected = ev.cross_validate(SVC(), X, y, folds, ev.roc_auc).mean
    search = model_selection.GridSearchCV(pairs, {"C": [1]})
    for model in (pairs, make_pipeline(pairs), search):
        assert ev.cross_validate(model, X, y, folds, ev.roc_auc).mean == expected > 0.99


@pytest.mark.parametrize("k", [2, 3])
def test_log_loss_of_named_classes(k):
    y = np.array(["b", "a", "c"])[np.where(X[:, 0] > 1, k - 1, Y)]
    model, expected = LogisticRegression(), -theirs(LogisticRegression(), "neg_log_loss", y)
    for each in (model, lambda X, y: LogisticRegression().fit(X, y).predict_proba):
        for metric in (ev.log_loss, sk.log_loss):
            assert ev.cross_validate(each, X, y, FOLDS, metric).scores == pytest.approx(expected)


@pytest.mark.parametrize("fit", [ev.linear_regression, ev.scaled(ev.neighbour_average(3))])
@pytest.mark.parametrize("bad", [np.nan, np.inf, "n/a"])
@pytest.mark.parametrize("seed", range(3))
def test_a_bad_value_is_named_by_its_place_in_the_whole_data(fit, bad, seed):
    rows, target = X.astype(object), X[:, 0].astype(object)
    rows[150, 1] = target[170] = bad
    with pytest.raises(ValueError, match=r"Column 1 of X.* position 150\b"):
        ev.cross_validate(fit, rows, Y, ev.k_fold(200, seed=seed), ev.mae)
    with pytest.raises(ValueError, match=r"position 170\b"):
        ev.cross_validate(fit, X, target, ev.k_fold(200, seed=seed), ev.mae)


def test_a_readers_metric_gets_the_real_labels():
    def brier(y, risk, pos_label="yes"):
        return np.mean(((y == pos_label) - risk) ** 2)

    run = partial(
        ev.cross_validate,
        LogisticRegression(),
        X,
        np.where(Y, "yes", "no"),
        FOLDS,
        response_method="predict_proba",
    )
    expected = -theirs(LogisticRegression(), "neg_brier_score")
    for metric, label in [
        (brier, "yes"),
        (brier, "no"),
        (lambda y, p: brier(y, p), "yes"),
        (ev.mse, "no"),
    ]:
        assert run(metric, label).scores == pytest.approx(expected)
    with pytest.raises(ValueError, match="cannot be told that the scores are for 'no'"):
        run(lambda y, p: sk.roc_auc_score(y, p), "no")
    with pytest.raises(ValueError, match="response_method must be"):
        run(ev.f1, "yes", response_method="proba")
    with pytest.raises(ValueError, match="not a scorer"):
        run(sk.get_scorer("f1"))


def test_labels_on_a_metric_do_not_mislabel_an_estimators_columns():
    X, y = load_iris(return_X_y=True)
    run = partial(
        ev.cross_validate, LogisticRegression(max_iter=500), X, y, ev.stratified_k_fold(y)
    )
    assert run(partial(ev.log_loss, labels=[2, 0, 1])).mean == run(ev.log_loss).mean
