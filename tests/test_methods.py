"""Each method agrees with scipy, statsmodels, a published example, or its own slow definition."""

from functools import partial
from itertools import combinations

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn import metrics as sk
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

import evalcore as ev
from benchmarks.peers import delong
from evalcore.reports import t_distribution
from evalcore.reports.scoring import draws_of, scoring

N = 120
close = partial(pytest.approx, rel=1e-6)


@pytest.fixture(params=range(4))
def rng(request):
    return np.random.default_rng(request.param)


def ends(found):
    return found.low, found.high


def scored(rng, digits=1):
    """Rounding makes ties."""
    y, shared = rng.random(N) < 0.25, rng.normal(size=N)
    return y, *((gap * y + shared + rng.normal(size=N)).round(digits) for gap in (2, 1))


@pytest.mark.parametrize("df", [1, 1.3, 2, 4.7, 30, 1e3, 1e6, 1e8])
def test_students_t(df):
    for t in (0, 0.3, 1.96, 4, 9):
        assert t_distribution.p_value(-t, df) == pytest.approx(2 * stats.t.sf(t, df), rel=1e-4)
    assert t_distribution.critical(df) == pytest.approx(stats.t.isf(0.025, df), rel=1e-4)


@pytest.mark.parametrize(("hits", "n"), [(0, 5), (5, 7), (30, 30), (81, 263), (1, 2)])
def test_wilson(hits, n):
    expected = stats.binomtest(hits, n).proportion_ci(method="wilson")
    marks = np.arange(n) < hits
    assert ends(ev.marks_report(marks)["pass rate"]) == close(expected)
    assert ends(ev.classification_report([1] * n, marks)["recall"]) == close(expected)
    assert ends(ev.classification_report([0] * n, ~marks)["specificity"]) == close(expected)
    assert ends(ev.classification_report(marks, [1] * n)["precision"]) == close(expected)


def test_mcnemar_and_tango():
    for b_only, a_only in combinations(range(0, 30, 2), 2):
        table = [[5, b_only], [a_only, 25]]
        result = ev.compare_marks(*ev.labels_from_counts(table))
        if (a_only, b_only) == (4, 0):  # where McNemar's approximation alone would name a winner
            assert "fewer than 5 rows" in result.verdict
            continue
        assert result.p_value == close(mcnemar(table, exact=False, correction=False).pvalue)
        assert (result.low > 0) == (result.winner == "A")
        for gap, z in [(result.low, t_distribution.Z), (result.high, -t_distribution.Z)]:
            n = 30 + a_only + b_only

            def unlikely(q, gap=gap, counts=(30, a_only, b_only)):
                return -stats.multinomial.logpmf(counts, sum(counts), [1 - 2 * q - gap, q + gap, q])

            bounds = max(0, -gap), (1 - gap) / 2
            q = optimize.minimize_scalar(unlikely, bounds=bounds, options={"xatol": 1e-9}).x
            score = (a_only - b_only - n * gap) / (n * (2 * q + gap * (1 - gap))) ** 0.5
            assert score == pytest.approx(z, rel=1e-4)


def test_paired_t(rng):
    y, a, b = rng.lognormal(size=(3, N))
    for metric, power in [(ev.mae, 1), (ev.mse, 2)]:
        theirs = stats.ttest_rel(abs(y - a) ** power, abs(y - b) ** power)
        ours = ev.compare(y, a, b, metric)
        assert (*ends(ours), ours.p_value) == close((*theirs.confidence_interval(), theirs.pvalue))
    assert [ev.compare(y, a, b, each).p_value for each in (ev.rmse, ev.r2)] == [ours.p_value] * 2
    y, a, b = y > 1, a / (1 + a), b / (1 + b)
    theirs = stats.ttest_rel(*(-np.log(np.where(y, p, 1 - p)) for p in (a, b)))
    assert ev.compare(y, a, b, ev.log_loss).p_value == close(theirs.pvalue)


def test_groups_of_one_size_give_the_paired_t_test_of_their_means(rng):
    (y, a, b), groups = rng.random((3, N)) < 0.5, np.arange(N) // 10
    theirs = stats.ttest_rel(*((y == p).reshape(-1, 10).mean(axis=1) for p in (a, b)))
    ours = ev.compare(y, a, b, ev.accuracy, groups=groups)
    assert (*ends(ours), ours.p_value) == close((*theirs.confidence_interval(), theirs.pvalue))


def test_groups_of_many_sizes_give_the_cluster_jackknife(rng):
    (y, a, b), groups = rng.normal(size=(3, N)), rng.geometric(0.2, N)
    lead, k = abs(y - a) - abs(y - b), len(set(groups))
    fit = OLS(lead, np.ones(N)).fit(cov_type="cluster-crv3", cov_kwds={"groups": groups})
    ours = ev.compare(y, a, b, ev.mae, groups=groups)
    assert ours.high - ours.difference == close(stats.t.isf(0.025, k - 1) * fit.bse[0])


def test_korn_and_graubards_effective_sample_size(rng):
    marks = rng.random((12, 10)) < rng.random((12, 1))
    share, variance = marks.mean(), stats.sem(marks.mean(axis=1)) ** 2
    n = share * (1 - share) / variance * (stats.norm.isf(0.025) / stats.t.isf(0.025, 11)) ** 2
    found = ev.marks_report(marks.ravel(), groups=np.arange(N) // 10)["pass rate"]
    assert ends(found) == close(proportion_confint(share * n, n, method="wilson"))


def test_delong(rng):
    y, a, b = scored(rng)
    (gap, variance), ours = delong(y, a, b), ev.compare(y, a, b, ev.roc_auc)
    t = (ours.high - gap) / variance**0.5
    assert stats.t.isf(0.025, N - 2) < t < stats.t.isf(0.025, y.sum() - 1)
    df = optimize.brentq(lambda df: stats.t.isf(0.025, df) - t, 1, N)
    assert ours.p_value == close(2 * stats.t.sf(abs(gap) / variance**0.5, df))
    # Against its own mirror image, that is Brunner and Munzel's test.
    theirs = stats.brunnermunzel(a[y], a[~y]).pvalue
    assert ev.compare(y, a, -a, ev.roc_auc).p_value == pytest.approx(theirs, rel=1e-4)


def test_mann_whitney(rng):
    y, _, scores = scored(rng)
    theirs = stats.mannwhitneyu(scores[y], scores[~y], use_continuity=False).pvalue
    assert ev.compare(y, scores, np.zeros(N), ev.roc_auc).p_value == close(theirs)
    assert ev.compare(y, np.zeros(N), scores, ev.roc_auc).p_value == close(theirs)
    y, scores = np.arange(N) < 4, rng.normal(size=N)
    exact = stats.mannwhitneyu(scores[y], scores[~y], method="exact").pvalue
    assert ev.compare(y, scores, 0 * scores, ev.roc_auc).p_value == pytest.approx(exact, abs=0.025)


def test_willink_solves_halls_cubic(rng):
    errors = rng.lognormal(size=N)
    found, a = ev.regression_report(errors, 0 * errors)["MAE"], stats.skew(errors, bias=False)
    a, t = a / 6 / N**0.5, (errors.mean() - np.array(ends(found))) / stats.sem(errors)
    assert t + 2 * a * t**2 + 4 / 3 * a**2 * t**3 + a == close(stats.t.isf([0.025, 0.975], N - 1))


def test_fiellers_ends_are_where_the_t_test_just_rejects(rng):
    y, a, b = rng.normal(size=(3, N))
    for end in ends(ev.compare(y, y + a / 2, y + b, ev.r2)):
        test = stats.ttest_rel(b**2 - (a / 2) ** 2, end * (y - y.mean()) ** 2)
        assert test.pvalue == close(0.05)


def test_r2_is_the_delta_method_on_a_log_ratio(rng):
    y, noise = rng.normal(size=(2, N))
    squares = np.array([(noise / 2) ** 2, (y - y.mean()) ** 2])
    means = squares.mean(axis=1)
    error = np.sqrt((slope := [1, -1] / means) @ np.cov(squares) @ slope / N)
    logs = stats.t.interval(0.95, N - 1, np.log(means[0] / means[1]), error)
    assert ends(ev.regression_report(y, y + noise / 2)["R²"]) == close(1 - np.exp(logs[::-1]))


def test_balanced_accuracy_is_within_the_t_allowance_of_agresti_and_caffo():
    y, p = ev.labels_from_counts([[1700, 300], [40, 160]])
    theirs = confint_proportions_2indep(160, 200, 300, 2000, method="agresti-caffo")
    ours = ev.classification_report(y, p)["balanced accuracy"]
    assert ends(ours) == pytest.approx((1 + np.array(theirs)) / 2, abs=3e-4)


def test_a_gap_in_balanced_accuracy_is_agresti_and_mins_in_each_class():
    tables = np.array([[[100, 150], [250, 1500]], [[20, 15], [45, 120]]])  # truth, A right, B right
    rights = [ev.labels_from_counts(each) for each in tables]
    y = np.repeat([False, True], tables.sum(axis=(1, 2)))
    a, b = (np.concatenate(each) == y for each in zip(*rights, strict=True))
    n, wins, losses = tables.sum(axis=(1, 2)) + 2, tables[:, 1, 0] + 0.5, tables[:, 0, 1] + 0.5
    variances = (wins + losses - (wins - losses) ** 2 / n) / n**2
    expected = ((wins - losses) / n).mean() + np.array([-1.96, 1.96]) * variances.sum() ** 0.5 / 2
    assert ends(ev.compare(y, a, b, ev.balanced_accuracy)) == pytest.approx(expected, abs=4e-4)


SHORT_CUTS = [ev.roc_auc, ev.average_precision, ev.balanced_accuracy]
SHORT_CUTS += [partial(m, average=k) for m in (ev.precision, ev.f1) for k in ("macro", "weighted")]


@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize("metric", SHORT_CUTS)
def test_short_cuts_equal_leaving_each_out(rng, metric, grouped):
    y, groups = rng.integers(4, size=N), rng.integers(9, size=N) if grouped else np.arange(N)
    cases = [(y, np.where(rng.random(N) < 0.6, y, rng.integers(4, size=N)))]
    if metric in SHORT_CUTS[:2]:
        cases = [scored(rng)[:2], (y, rng.normal(size=(N, 4)).round(1) + np.eye(4)[y])]
    for y, p in cases:
        score, (answers,), _ = scoring(metric, y, {"p": p}, draws_of(y, groups))
        slow = [metric(y[groups != g], p[groups != g]) - metric(y, p) for g in np.unique(groups)]
        assert score(answers).shifts == pytest.approx(slow, abs=1e-12)


def test_the_bootstrap_is_near_scipys(rng):
    y, a, b = rng.lognormal(size=(3, 500))

    def gap(y, a, b, axis):
        return np.median(abs(y - a), axis) - np.median(abs(y - b), axis)

    error = stats.bootstrap((y, a, b), gap, paired=True, method="basic", rng=rng).standard_error
    ours = ev.compare(y, a, b, sk.median_absolute_error)
    assert ours.high - ours.difference == pytest.approx(1.96 * error, rel=0.15)


def test_holm(rng):
    marks = {
        name: rng.random(N) < share
        for name, share in zip("abcd", (0.9, 0.75, 0.7, 0.5), strict=True)
    }
    pairs, board = list(combinations(marks, 2)), ev.marks_leaderboard(marks)
    alone = [ev.compare_marks(marks[a], marks[b]).p_value for a, b in pairs]
    theirs = dict(zip(pairs, multipletests(alone, method="holm")[1], strict=True))
    assert [board[name, "pass rate"].p_value for name in "bcd"] == close(
        [theirs["a", n] for n in "bcd"]
    )
