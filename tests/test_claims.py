"""What the chapters claim in general, shown over many seeds."""

import numpy as np
import pytest

import evalcore as ev
from evalcore.labs.splitters import DAY, PERSON, visits

SEEDS = range(30)


def score(fit, X, y, train, test, metric=ev.accuracy):
    return metric(y[test], fit(X[train], y[train])(X[test]))


def test_harm_grows_with_the_number_of_choices_and_one_look_is_noisy():
    rng = np.random.default_rng(1)
    contests = (rng.integers(2, size=(500, 100, 200)) == rng.integers(2, size=(500, 1, 200))).mean(
        2
    )
    best = [contests[:, :tried].max(axis=1).mean() for tried in (1, 2, 20, 100)]
    assert best == pytest.approx([0.5, 0.52, 0.566, 0.588], abs=0.006)
    assert contests[:, 0].std() > 0.03


def test_one_neighbour_overfits():
    for seed in SEEDS:
        X, y = ev.clinic(1000, seed=seed)
        train, test = ev.holdout(1000, 0.5, seed=seed)
        assert score(ev.nearest_neighbours(1), X, y, train, train) == 1
        assert 0.72 < score(ev.nearest_neighbours(1), X, y, train, test) < 0.87


def test_the_clinic_has_a_clear_winner():
    wins = 0
    for seed in SEEDS:
        X, y = ev.clinic(2000, seed=seed)
        train, validation, _ = ev.three_way_split(2000, seed=seed)
        one, some, most = (
            score(ev.nearest_neighbours(k), X, y, train, validation) for k in (1, 25, 999)
        )
        wins += some > max(one, most)
    assert wins >= 0.95 * len(SEEDS)


def test_the_split_changes_the_verdict():
    fit, rows = ev.nearest_neighbours(25), np.arange(400)
    for seed in SEEDS:
        halves = ev.clinic(200, noise=4, seed=seed), ev.clinic(200, noise=16, seed=100 + seed)
        X, y = map(np.concatenate, zip(*halves, strict=True))
        large, small = (
            [score(fit, X, y, *ev.holdout(400, tested, seed=s)) for s in range(20)]
            for tested in (40, 360)
        )
        assert np.mean(large) > np.mean(small) + 0.03 and np.ptp(large) > 0.1
        assert score(fit, X, y, rows[40:], rows[:40]) > score(fit, X, y, rows[:360], rows[360:])


def test_as_the_ill_grow_rare_precision_falls_while_recall_and_roc_auc_hold():
    for seed in SEEDS:
        risk = ev.logistic_regression(*ev.clinic(2000, seed=100 + seed))
        (X, y), (X_rare, y_rare) = (
            ev.clinic(20_000, positive_share=share, seed=seed) for share in (0.2, 0.02)
        )
        common, rare = ev.outcomes(y, risk(X) >= 0.5), ev.outcomes(y_rare, risk(X_rare) >= 0.5)
        assert rare.precision < common.precision / 5 and abs(rare.recall - common.recall) < 0.07
        assert abs(ev.roc_auc(y, risk(X)) - ev.roc_auc(y_rare, risk(X_rare))) < 0.03


def test_selecting_features_before_the_split_flatters_noise():
    def run(seed, leak):
        X, y = ev.pure_noise(100, 2000, seed=seed)
        train, test = ev.holdout(100, 0.3, seed=seed)
        rows = slice(None) if leak else train
        kept = np.argsort(-abs((y[rows] - y[rows].mean()) @ X[rows]))[:20]
        return score(ev.least_squares_classifier, X[:, kept], y, train, test)

    assert np.mean([run(seed, True) for seed in range(100, 150)]) > 0.75
    assert np.mean([run(seed, False) for seed in range(100, 150)]) == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize("seed", SEEDS)
def test_precision_and_recall_along_the_threshold(seed):
    X, y = ev.two_clouds(200, seed=seed)
    sweep = ev.threshold_sweep(y, X[:, 0])  # from the highest threshold down
    assert (np.diff(sweep.recall) >= 0).all()
    assert (np.diff(sweep.precision) > 0).any() and (np.diff(sweep.precision) < 0).any()
    found = sweep.tp > 0
    assert np.array_equal((sweep.precision == sweep.recall)[found], (sweep.fp == sweep.fn)[found])
    separated = ev.threshold_sweep(y, X[:, 0] + 100 * y)
    assert ((separated.precision == 1) & (separated.recall == 1)).any()


@pytest.mark.parametrize("seed", SEEDS)
def test_baselines_of_accuracy_and_f1(seed):
    rng = np.random.default_rng(seed)
    y = rng.random(50_000) < 0.02
    counts = ev.outcomes(y, rng.random(len(y)) < np.where(y, 0.9, 0.05))
    assert counts.accuracy == pytest.approx(0.949, abs=0.005) and counts.accuracy < 1 - y.mean()
    assert counts.precision == pytest.approx(0.27, abs=0.03) and counts.recall > 0.85
    assert ev.f1(rng.random(len(y)) < 0.8, np.ones(len(y))) == pytest.approx(0.89, abs=0.01)


def test_oversampling_before_the_split_flatters_noise():
    honest, fit = [], ev.nearest_neighbours(1)
    for seed in SEEDS:
        X, y = ev.pure_noise(1000, 5, positive_share=0.02, seed=seed)
        rows = ev.oversample(y, seed=seed)
        assert score(fit, X[rows], y[rows], *ev.holdout(len(rows), 0.3, seed=seed), ev.f1) > 0.96
        train, test = ev.holdout(1000, 0.3, stratify=y, seed=seed)
        honest.append(score(fit, X, y, train[ev.oversample(y[train])], test, ev.f1))
    assert np.mean(honest) < 0.06


@pytest.mark.parametrize("seed", SEEDS)
def test_weights_mostly_move_the_threshold_and_inflate_risks(seed):
    X, y = ev.clinic(10_000, positive_share=0.02, seed=seed)
    plain, weighted = (ev.logistic_regression(X, y, w)(X) for w in (None, ev.class_weights(y)))
    assert ev.roc_auc(y, weighted) == pytest.approx(ev.roc_auc(y, plain), abs=0.002)
    assert np.mean((weighted >= 0.5) == (plain >= 0.02)) > 0.97
    assert plain.mean() == pytest.approx(0.02, abs=0.001) and weighted.mean() > 0.15


def test_ten_folds_keep_the_mean_and_widen_the_spread():
    def runs(k):
        data = (ev.clinic(120, seed=seed) for seed in range(200, 300))
        fit, folds = ev.least_squares_classifier, ev.k_fold(120, k)
        results = [ev.cross_validate(fit, X, y, folds, ev.accuracy) for X, y in data]
        return np.mean([(result.mean, result.std) for result in results], axis=0)

    (mean5, spread5), (mean10, spread10) = runs(5), runs(10)
    assert mean5 == pytest.approx(mean10, abs=0.005)
    assert (spread5, spread10) == pytest.approx((0.066, 0.101), abs=0.006)


def test_a_fixed_classifier_shows_a_wide_range_over_folds():
    def gap(seed):
        y = np.random.default_rng(seed).random(300) < 0.7767
        return np.ptp([y[test].mean() for _, test in ev.k_fold(300, seed=seed)])

    assert np.mean([gap(seed) >= 0.08 for seed in range(2000)]) == pytest.approx(0.86, abs=0.03)


def test_spread_over_root_k_understates_how_much_the_mean_varies():
    data = (ev.pure_noise(100, 2, seed=seed) for seed in range(600))
    fit, folds = ev.nearest_neighbours(1), ev.k_fold(100, 10)
    runs = [ev.cross_validate(fit, X, y, folds, ev.accuracy) for X, y in data]
    claimed = np.mean([run.scores.var(ddof=1) / 10 for run in runs])
    assert np.var([run.mean for run in runs]) > 1.25 * claimed


def test_k_changes_the_estimate_and_not_the_final_model():
    changed = 0
    for seed in SEEDS:
        X, y = ev.two_clouds(60, seed=seed)
        fit, estimates, finals = ev.least_squares_classifier, set(), set()
        for k in (2, 10):
            estimates.add(
                round(ev.cross_validate(fit, X, y, ev.k_fold(60, k), ev.accuracy).mean, 6)
            )
            finals.add(fit(X, y)(X).tobytes())
        assert len(finals) == 1
        changed += len(estimates) > 1
    assert changed > len(SEEDS) / 2


def test_the_steadier_model_is_no_safer():
    fits, steadier_won = [ev.nearest_neighbours(15), ev.nearest_neighbours(31)], []
    for seed in range(2000, 2600):
        (X, y), fresh = ev.clinic(150, seed=seed), ev.clinic(400, seed=1000 + seed)
        runs = [ev.cross_validate(fit, X, y, ev.k_fold(150), ev.accuracy) for fit in fits]
        later = [ev.accuracy(fresh[1], fit(X, y)(fresh[0])) for fit in fits]
        if abs(runs[0].mean - runs[1].mean) < 0.01 and runs[0].std != runs[1].std and np.ptp(later):
            steadier_won.append((runs[0].std < runs[1].std) == (later[0] > later[1]))
    assert len(steadier_won) > 100 and np.mean(steadier_won) == pytest.approx(0.5, abs=0.12)


@pytest.mark.parametrize("miss", [1, 20, 200])
def test_weights_set_to_the_price_cost_about_what_the_best_threshold_does(miss):
    (X, y), (X_new, y_new) = (ev.clinic(50_000, positive_share=0.02, seed=s) for s in (0, 1))
    priced = ev.logistic_regression(X, y, np.where(y, miss, 1))(X_new) >= 0.5
    best = ev.threshold_sweep(y_new, ev.logistic_regression(X, y)(X_new)).cost(miss).min()
    assert ev.outcomes(y_new, priced).cost(miss) == pytest.approx(best, rel=0.1)


def test_plain_folds_often_miss_a_rare_class():
    y = ev.rare_labels(1000, 0.02)
    folds = (ev.k_fold(1000, 10, seed=seed) for seed in range(5000, 6000))
    empty = [any(y[test].sum() == 0 for _, test in each) for each in folds]
    assert np.mean(empty) == pytest.approx(0.78, abs=0.04)


@pytest.mark.parametrize(
    ("data", "right"), [("groups", ev.group_k_fold(PERSON)), ("time", ev.time_series_splits(DAY))]
)
def test_only_the_matching_split_exposes_the_leak(data, right):
    def means(folds):
        fit = ev.nearest_neighbours(3)
        return [ev.cross_validate(fit, *visits(data, s), folds, ev.accuracy).mean for s in SEEDS]

    assert min(means(ev.k_fold(len(DAY))) + means(ev.group_k_fold(DAY))) > 0.8 > max(means(right))


def test_most_chinstraps_are_called_adelie():
    birds = ev.penguins()
    X, y = np.column_stack([birds["bill_depth_mm"], birds["flipper_length_mm"]]), birds["species"]
    shares = []
    for seed in SEEDS:
        train, test = ev.holdout(len(y), 0.4, stratify=y, seed=seed)
        called = ev.nearest_neighbours(15)(X[train], y[train])(X[test])
        shares.append(np.mean(called[y[test] == "Chinstrap"] == "Adélie"))
    assert np.mean(np.array(shares) > 0.5) >= 0.9


@pytest.mark.parametrize("seed", SEEDS)
def test_what_r2_means(seed):
    x, y = ev.deliveries(200, seed=seed)
    train, test = ev.holdout(200, 0.25, seed=seed)
    line, own_mean = ev.linear_regression(x[train], y[train])(x[test]), [y[test].mean()] * 50
    fit = ev.r2(y[test], line)
    assert ev.mse(y[test], line) / ev.mse(y[test], own_mean) == pytest.approx(1 - fit)
    assert ev.rmse(y[test], line) / ev.rmse(y[test], own_mean) == pytest.approx((1 - fit) ** 0.5)
    assert -0.3 < score(ev.mean_guess, x, y, train, test, ev.r2) <= 0
    assert ev.r2(y, 30 - 2 * (x - 4)) == pytest.approx(-2.95, abs=0.1)
    assert ev.rmse(y[test], line) >= ev.mae(y[test], line)
    guesses = np.linspace(26, 34, 41)
    assert ev.mse(y, [y.mean()] * 200) <= min(ev.mse(y, [g] * 200) for g in guesses)
    assert ev.mae(y, [np.median(y)] * 200) <= min(ev.mae(y, [g] * 200) for g in guesses) + 1e-12
