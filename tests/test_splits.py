"""Invariants of splits, and the models and cross-validation that use them."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model, model_selection, neighbors
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.class_weight import compute_sample_weight

import evalcore as ev


@pytest.fixture(params=range(25))
def data(request):
    rng = np.random.default_rng(request.param)
    n = int(rng.integers(40, 300))
    y = rng.permutation(np.append(np.repeat([0, 1, 2], 12), rng.integers(2, size=n - 36)))
    return n, int(rng.integers(2, 8)), y, rng.integers(25, size=n), request.param


def is_partition(parts, n):
    return sorted(np.concatenate(parts)) == list(range(n))


def test_single_cuts(data):
    n, _, y, groups, seed = data
    for split in (ev.holdout, ev.three_way_split):
        plain, dealt = split(n, seed=seed), split(n, stratify=y, seed=seed)
        grouped = split(n, groups=groups, seed=seed)
        assert all(is_partition(parts, n) for parts in (plain, dealt, grouped))
        assert [*map(len, plain)] == [*map(len, dealt)] and abs(len(plain.test) - n / 5) < 1
        assert all(np.abs(np.bincount(y[p]) - np.bincount(y) * len(p) / n).max() < 2 for p in dealt)
        assert sum(len(set(groups[part])) for part in grouped) == len(set(groups))
        assert np.array_equal(plain.test, split(n, seed=seed).test)
        assert not np.array_equal(plain.test, split(n, seed=seed + 1).test)


def test_folds(data):
    n, k, y, groups, seed = data
    plain, dealt = ev.k_fold(n, k, seed=seed), ev.stratified_k_fold(y, k, seed=seed)
    grouped = ev.group_k_fold(groups, k)
    for folds in (plain, dealt, grouped, ev.leave_one_out(n)):
        assert is_partition([test for _, test in folds], n)
        assert all(is_partition(pair, n) for pair in folds) and len(list(folds)) == len(folds)
    assert np.ptp([len(test) for _, test in plain]) <= 1
    assert np.ptp([np.bincount(y[test]) for _, test in dealt], axis=0).max() <= 1
    assert not any(set(groups[train]) & set(groups[test]) for train, test in grouped)


def test_time_splits(data):
    n, k, _, times, _ = data
    assert all(times[a].max() < times[b].min() for a, b in ev.time_series_splits(times, k))
    theirs = model_selection.TimeSeriesSplit(k).split(range(n))
    for ours, other in zip(ev.time_series_splits(range(n), k), theirs, strict=True):
        assert all(map(np.array_equal, ours, other))


def test_resampling(data):
    _, _, y, _, seed = data
    more, fewer = ev.oversample(y, seed=seed), ev.undersample(y, seed=seed)
    assert set(np.bincount(y[more])) == {np.bincount(y).max()} and len(set(more)) == len(y)
    assert set(np.bincount(y[fewer])) == {np.bincount(y).min()} and len(set(fewer)) == len(fewer)
    assert np.allclose(ev.class_weights(y), compute_sample_weight("balanced", y))


def test_a_split_does_not_repeat_the_shuffle_that_made_the_data():
    for y in (
        ev.two_moons(1000)[1],
        np.random.default_rng(0).permutation(ev.rare_labels(1000, 0.5)),
    ):
        for test in (ev.holdout(1000).test, ev.k_fold(1000)[0].test):
            assert 0.35 < y[test].mean() < 0.65


def test_leave_one_out_holds_one_split_at_a_time():
    tracemalloc.start()
    assert sum(len(test) for _, test in ev.leave_one_out(3000)) == 3000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000  # all the splits together take 72 MB


@pytest.mark.parametrize("seed", range(5))
def test_models_and_cross_validation_agree_with_scikit_learn(seed):
    X, y = ev.two_moons(150, seed=seed)
    folds = ev.stratified_k_fold(y, seed=seed)
    for fit, model in [
        (ev.nearest_neighbours(5), neighbors.KNeighborsClassifier(5)),
        (ev.neighbour_average(4), neighbors.KNeighborsRegressor(4)),
        (ev.least_squares_classifier, linear_model.RidgeClassifier(alpha=0)),
        (ev.linear_regression, linear_model.LinearRegression()),
    ]:
        ours = ev.cross_validate(fit, X, y, folds, ev.mae)
        scoring = "neg_mean_absolute_error"
        theirs = model_selection.cross_val_score(model, X, y, cv=folds, scoring=scoring)
        assert np.allclose(ours.scores, -theirs)
        assert np.allclose(
            ours.predictions, model_selection.cross_val_predict(model, X, y, cv=folds)
        )
    logistic = make_pipeline(StandardScaler(), linear_model.LogisticRegression(tol=1e-10)).fit(X, y)
    assert np.allclose(ev.logistic_regression(X, y)(X), logistic.predict_proba(X)[:, 1], atol=1e-5)


def test_a_data_frame_keeps_its_names_and_is_read_by_position():
    X, y = ev.two_moons(60)
    frame = pd.DataFrame(X, columns=["a", "b"], index=np.arange(60)[::-1])

    def fit(rows, labels):
        assert list(rows.columns) == ["a", "b"]
        return clone(neighbors.KNeighborsClassifier(3)).fit(rows, labels).predict

    ours = ev.cross_validate(ev.nearest_neighbours(3), X, y, ev.k_fold(60), ev.f1)
    assert np.allclose(ev.cross_validate(fit, frame, y, ev.k_fold(60), ev.f1).scores, ours.scores)


def test_sealed_test_set_counts_its_looks():
    sealed = ev.SealedTestSet([1, 2], [0, 1])
    looks = [repr(sealed.score(lambda X: [0, 1], ev.accuracy)) for _ in range(3)]
    assert "First look" in looks[0] and "Look number 3" in looks[2] and sealed.scores == [1, 1, 1]
