"""Invariants of splits, and the models and cross-validation that use them."""

from zlib import crc32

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
        assert all(map(np.array_equal, ours, other, strict=True))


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


@pytest.mark.parametrize("seed", range(20))
def test_sizes_count_rows_when_groups_differ_in_size(seed):
    giant = [0] * 900 + [*range(1, 101)]
    assert len(ev.holdout(1000, 0.2, groups=giant, seed=seed).test) == 100  # as near as can be
    groups = np.random.default_rng(seed).geometric(0.03, 2000)
    split, one_group = (
        ev.three_way_split(2000, groups=groups, seed=seed),
        int(np.bincount(groups).max()),
    )
    assert [*map(len, split)] == pytest.approx([1200, 400, 400], abs=one_group)
    test = ev.holdout(2000, 300, groups=groups, seed=seed).test
    assert len(test) == pytest.approx(300, abs=one_group / 2)
    assert set(groups[split.test]) != set(
        groups[ev.three_way_split(2000, groups=groups, seed=99).test]
    )


@pytest.mark.parametrize("seed", range(20))
def test_groups_and_stratifying_work_together(seed):
    rng = np.random.default_rng(seed)
    groups = rng.integers(120, size=1500)
    y = np.where(groups < 5, 2, (groups % 4 == 0) & (rng.random(1500) < 0.6))
    folds = [test for _, test in ev.group_k_fold(groups, stratify=y)]
    cuts = (
        cut(1500, groups=groups, stratify=y, seed=seed) for cut in (ev.holdout, ev.three_way_split)
    )
    for parts in (folds, *cuts):
        assert is_partition(parts, 1500) and sum(len(set(groups[p])) for p in parts) == 120
        assert all(2 in y[part] for part in parts)
        assert [np.mean(y[p] == 1) for p in parts] == pytest.approx(
            [np.mean(y == 1)] * len(parts), abs=0.025
        )


@pytest.mark.parametrize("cut", [ev.holdout, ev.three_way_split])
@pytest.mark.parametrize("stratified", [False, True])
@pytest.mark.parametrize("size", [1, 100, 300])
def test_a_groups_size_does_not_decide_whether_it_is_tested(size, stratified, cut):
    groups = np.repeat(range(100), [size] + [20] * 99)
    y = np.arange(len(groups)) % 4 == 0 if stratified else None
    tested = [0 in cut(len(groups), groups=groups, stratify=y, seed=s).test for s in range(300)]
    assert 35 <= sum(tested) <= 85  # 60, within 3.6 standard deviations


@pytest.mark.parametrize("people", [5, 10, 30, 100])
def test_equal_groups_give_exact_sizes_and_each_gets_its_share_of_testing(people):
    groups = np.arange(3 * people) % people
    tests = [ev.holdout(len(groups), groups=groups, seed=seed).test for seed in range(300)]
    assert {len(test) for test in tests} == {len(groups) // 5}
    assert np.bincount(np.concatenate(tests)) == pytest.approx(60, abs=28)  # 4 standard errors


def test_one_class_groups_are_shared_between_the_folds():
    groups = np.repeat(range(4), 3)
    folds = ev.group_k_fold(groups, 2, stratify=groups % 2)
    assert [np.mean(groups[test] % 2) for _, test in folds] == [0.5, 0.5]


def test_a_seed_gives_the_split_that_it_gave_in_version_1():
    y, uneven = np.arange(103) % 7 // 3, np.arange(103) ** 2 % 17
    splits = [
        ev.holdout(103, seed=3),
        ev.three_way_split(103, stratify=y, seed=3),
        ev.k_fold(103, seed=3)[1],
        ev.stratified_k_fold(y, seed=3)[1],
        ev.group_k_fold(uneven, 3)[1],
        ev.time_series_splits(uneven, 3)[1],
        [ev.oversample(y, seed=3), ev.undersample(y, seed=3)],
    ]
    digests = [crc32(str([rows.tolist() for rows in parts]).encode()) for parts in splits]
    assert digests == [
        3694571886,
        239174075,
        2448573905,
        712030685,
        3622344202,
        3194642013,
        3498310675,
    ]
