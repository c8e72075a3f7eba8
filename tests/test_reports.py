"""Reports say the right things. These also run in the page's Python, so use only numpy.

Whether their intervals hold is in test_methods.py and test_verdicts.py.
"""

import re
from functools import partial

import numpy as np
import pytest

import evalcore as ev
from evalcore.reports import bootstrap

ROW = np.arange(2000)
MACRO = partial(ev.f1, average="macro")


def cost(y, flagged):
    return ev.outcomes(y, flagged).cost(miss=3)


def test_sentences_for_a_rare_class():
    y = ["fraud"] * 7 + ["ok"] * 93
    p = ["fraud"] * 5 + ["ok"] * 85 + ["fraud"] * 8
    report = ev.classification_report(y, [*p, "ok", "ok"], np.arange(100), pos_label="fraud")
    assert repr(report).splitlines()[:4] == [
        "On balanced accuracy, the model beats its baseline (always ok): 0.81 against 0.50.",
        "On accuracy, these rows cannot tell the model from its baseline (always ok): 0.90 against "
        "0.93.",
        "On ROC AUC, the model is worse than its baseline (equal scores): 0.00 against 0.50.",
        "The positive class is fraud. The model finds 5 of 7, and wrongly flags 8 of the other 93.",
    ]
    assert "only 7 cases: its recall is plausibly anywhere from 0.36 to 0.92." in repr(report)
    assert "score is for the other class" in repr(report) and "groups=" in repr(report)
    baselines = [each.baseline for each in report.estimates.values()]
    assert baselines == pytest.approx([0.93, 0.5, 0.07, 1, 14 / 107, 1, 0.5, 0.1093], abs=1e-4)
    assert all(each.method in repr(report) for each in report.estimates.values())


def test_sentences_for_many_classes():
    y, p = ev.labels_from_counts([[50, 1, 0], [0, 50, 1], [0, 9, 40]])
    report = ev.classification_report(y, p)
    assert "Most errors are class 2 called class 1 (9 of 11)." in report.notes
    assert report["recall of 2"].value == 40 / 49
    assert ev.classification_report(y, p, pos_label=2)["recall"].value == 40 / 49
    with pytest.raises(ValueError, match="Which class is positive"):
        ev.classification_report(y, p, y_score=p)


def test_many_classes_lead_with_the_averages_and_the_worst():
    y = ROW % 40
    report = ev.classification_report(y, np.where((y > 36) & (5 * (y - 30) > ROW // 40), 0, y))
    assert report.notes[1].startswith(
        "The worst true classes, by F1: 39 (0.18), 38 (0.33), 0 (0.45)"
    )
    names = [row[0] for row in report.table().rows]
    assert names[3:6] == ["macro F1", "weighted F1", "precision of 39"] and len(names) == 20
    assert len(report.columns()["metric"]) == 5 + 3 * 40


def test_sentences_for_regression():
    x, y = ev.noisy_line(50)
    assert ev.regression_report(y, 2 * x + 1).notes[0].startswith("On R², the model beats its")
    assert "run low, on average by" in repr(ev.regression_report(y, 2 * x))
    assert "run high, on average by" in repr(ev.regression_report(y, 2 * x + 2))
    assert "more than that of always guessing" in repr(ev.regression_report(y, -x))


def test_a_row_that_decides_a_squared_error_is_named():
    x, y = ev.noisy_line(50)
    wild = 2 * x + 1 + 90 * (x == 3)
    for result in [
        ev.regression_report(y, wild),
        *(ev.compare(y, 2 * x, wild, each) for each in (ev.mse, ev.rmse, ev.r2)),
        ev.leaderboard(y, {"wild": wild}, [ev.mae, ev.rmse]),
    ]:
        assert "position 49" in repr(result) and "prediction 97." in repr(result)
    assert "position" not in repr(ev.regression_report(y, 2 * x)) + repr(
        ev.compare(y, x, wild, ev.mae)
    )


@pytest.mark.parametrize(
    ("right", "n", "shown"),
    [
        (17, 20, ["0.85", "0.64 to 0.95"]),
        (1701, 2000, ["0.851", "0.834 to 0.865"]),
        (1999, 2000, ["0.9995", "0.9972 to 0.9999"]),
        (1, 40, ["0.03", "0.004 to 0.13"]),
    ],
)
def test_digits_follow_the_interval(right, n, shown):
    report = ev.marks_report(ROW[:n] < right)
    assert report.table().rows[0][1:] == shown and report.columns()["value"] == (right / n,)


@pytest.mark.parametrize("unit", [1e-30, 1e-9, 1, 1e3, 1e9, 1e30])
def test_units_change_no_verdict_and_add_no_digits(unit):
    x, y = ev.noisy_line(200)
    plain, result = (ev.compare(u * y, u * 2 * x, u * (2.1 * x + 0.1), ev.rmse) for u in (1, unit))
    assert result.p_value == pytest.approx(plain.p_value) and result.winner == "B"
    digits = [
        [re.sub(r"e.*|\D", "", row[1]).strip("0") for row in r.table().rows]
        for r in (plain, result)
    ]
    assert digits[0] == digits[1]


def test_plain_wins_are_not_refused():
    y = ROW % 2
    risk = np.where(ROW == 0, 1, np.where(y, 0.9, 0.1))
    assert ev.compare(y, risk, np.full(2000, 0.5), ev.log_loss).winner == "A"
    for rare in (1, 4):
        y = np.where(rare > ROW, 2, ROW % 2)
        for metric in (MACRO, partial(ev.f1, average="weighted")):
            assert ev.compare(y, y, 0 * y, metric).winner == "A"
    assert ev.compare(ROW, ROW + 1, ROW + 2, ev.mae).winner == "A"
    assert ev.compare(ROW < 5, ROW < 5, 0.0 * ROW, ev.roc_auc).winner == "A"


def test_rounding_makes_no_winner():
    x, y = ev.noisy_line(100)
    for metric in (ev.mae, ev.rmse, lambda y, p: abs(y - p).mean()):
        assert ev.compare(y, 2 * x, np.nextafter(2 * x, 9), metric).higher is None


def test_repeating_rows_adds_no_evidence_when_they_are_grouped():
    x, y = ev.noisy_line(30, noise=2)
    once = ev.compare(y, 2 * x + 1, 2.3 * x + 1, ev.mae)
    y, a, b, person = (np.tile(each, 20) for each in (y, 2 * x + 1, 2.3 * x + 1, ROW[:30]))
    grouped = ev.compare(y, a, b, ev.mae, groups=person)
    assert (grouped.low, grouped.p_value) == pytest.approx((once.low, once.p_value))
    assert (
        "groups (here 30)" in repr(grouped)
        and ev.compare(y, a, b, ev.mae).p_value < once.p_value / 10
    )
    assert ev.compare(y, a, b, ev.mae, groups=ROW[:600]) == ev.compare(y, a, b, ev.mae)
    assert "only one group" in ev.compare(y, a, b, ev.mae, groups=["all"] * 600).verdict


def test_a_metric_of_the_readers_own():
    y = ROW[:300] % 3 == 0
    a, b = y ^ (ROW[:300] < 20), y ^ (ROW[:300] < 90)
    result = ev.compare(y, a, b, cost)
    assert (result.a, result.b, result.higher, result.winner) == (34, 150, "B", None)
    assert result.verdict.startswith("Model B scores higher") and "bootstrap" in result.method
    assert ev.compare(y, a, b, cost, greater_is_better=False).winner == "A"
    board = ev.leaderboard(y, dict(a=a, b=b), [cost, ev.f1], greater_is_better=False)
    assert board.best == {"cost": "a", "f1": "a"} and board["baseline", "cost"].value == 200


@pytest.mark.parametrize("odd", [np.nan, np.inf])
def test_a_nan_is_never_a_verdict(odd):
    for metric in (lambda y, p: odd, lambda y, p: p.mean() if len(set(y)) == 50 else odd):
        result = ev.compare(ROW[:50], ROW[:50], -ROW[:50], metric, greater_is_better=True)
        assert result.verdict.startswith("No verdict") and result.winner is None
    result = ev.compare(ROW == 0, -ROW, ROW, ev.roc_auc)
    assert result.verdict == "No verdict: the score rests on a single row or group."


def test_a_slow_metric_says_what_it_is_doing(monkeypatch, capsys):
    ev.compare([0, 1], [0, 1], [1, 1], cost)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(bootstrap, "perf_counter", iter(range(999)).__next__)
    ev.compare([0, 1], [0, 1], [1, 1], cost)
    assert "200 resamples of one model with cost: about 200 s" in capsys.readouterr().err


def test_a_leaderboard():
    y = ROW[:400] % 4 == 0
    wrong = {"poor": ROW[:400] < 160, "good": ROW[:400] < 40, "near": abs(ROW[:400] - 60) < 22}
    board = ev.leaderboard(y, {name: y ^ each for name, each in wrong.items()}, [ev.error_rate])
    assert repr(board).splitlines()[:3] == [
        "On error rate, good scores best of the models, but these rows cannot tell it from near.",
        "model                   error rate",
        "good      * 0.100 (0.074 to 0.133)",
    ]
    marked = dict(zip(board.columns()["model"], board.columns()["may_be_best"], strict=True))
    assert marked == {"good": True, "near": True, "poor": False, "baseline": False}
    board = ev.leaderboard(y, {"baseline": y ^ wrong["poor"]}, ev.accuracy)
    assert (
        "the baseline beats it" in repr(board) and board["doing nothing", "accuracy"].value == 0.75
    )


def test_marks_need_no_truth():
    a, b = ROW[:100] < 80, ROW[:100] % 5 < 3
    same = ev.compare(np.ones(100), a, b, ev.accuracy, groups=ROW[:100] % 11)
    words = (np.where(each, "pass", "fail") for each in (a, b))
    result = ev.compare_marks(*words, "pass", groups=ROW[:100] % 11)
    assert (result.a, result.low, result.p_value) == (0.8, same.low, same.p_value)
    assert ev.compare_marks(["pass"] * 9, ["fail"] * 9, "pass").winner == "A"
    assert ev.marks_report([1, 2, 5, 4])["mean mark"].value == 3
    assert ev.marks_leaderboard(dict(a=a + 0.5, b=b), greater_is_better=False).best == {
        "mean mark": "b"
    }


@pytest.mark.parametrize(
    "report",
    [
        lambda: ev.classification_report([0, 0], [0, 0], [0.1, 0.2]),
        lambda: ev.classification_report([1], [0], [0.5]),
        lambda: ev.classification_report([0, 1] * 9, [0, 1] * 9, [0, 1] * 9),
        lambda: ev.classification_report([0, 1, 2], [0, 1, 2], groups=[7, 7, 7]),
        lambda: ev.classification_report([0, 0, 0], [0, 1, 2]),
        lambda: ev.classification_report([0, 1, 2], np.eye(3)),
        lambda: ev.regression_report([3] * 20, range(20)),
        lambda: ev.regression_report(range(20), range(20)),
        lambda: ev.regression_report(range(20), range(1, 21)),
        lambda: ev.regression_report([0] * 19 + [5], [0] * 20),
        lambda: ev.regression_report([1], [2]),
        lambda: ev.marks_report([0.5] * 9),
    ],
)
def test_degenerate_reports_stay_readable(report):
    assert not re.search(r"\b(nan|inf)\b", repr(report()))
    for each in report().estimates.values():
        assert np.isnan(each.low) or each.low <= each.value <= each.high


def test_a_handful_of_rows_name_no_winner():
    y = np.repeat([0, 1, 2], [50, 50, 2])
    misses_the_rare = np.where(y == 2, 0, y)
    noisy = [
        np.where(ROW[:102] % 10 == k, 1 - y.clip(0, 1), p)
        for k, p in [(3, y), (4, misses_the_rare)]
    ]
    for result in [
        ev.compare_marks([1] * 4, [0] * 4),
        ev.compare_marks([10] * 4, [0, 0.1, 0, 0]),
        *(ev.compare(y, y, misses_the_rare, each) for each in (ev.balanced_accuracy, MACRO)),
        ev.compare(y, *noisy, ev.balanced_accuracy),
        ev.compare(y == 2, 1.0 * ROW[:102], ROW[:102] % 51 % 49 * 1.0, ev.average_precision),
    ]:
        assert result.verdict == "No verdict: the gap rests on fewer than 5 rows."
    one = ROW[:100] == 0
    result = ev.compare(one, ROW[:100] < 9, ROW[:100] > 90, lambda y, p: ev.recall(y, p))
    assert result.verdict == "No verdict: the metric has no value on too many resamples."
    assert ev.compare_marks([1] * 5, [0] * 5).winner == "A"
    assert ev.compare_marks([1] * 500, [0] * 500, groups=ROW[:500] // 100).p_value == 0.5**5


def test_one_extreme_true_value_hides_no_plain_win():
    y = np.append(ROW[:99], 1000.0)
    for predicted in (y, y + np.sin(y), y + (y == 5)):
        assert ev.regression_report(y, predicted).notes[0].startswith("On R², the model beats")


def test_a_lesser_score_claims_no_more_than_a_perfect_one():
    perfect, one_miss = (
        ev.marks_report(ROW[:1000] >= misses, groups=ROW[:1000] // 100)["pass rate"]
        for misses in (0, 1)
    )
    assert one_miss.low <= perfect.low < 0.75
    y, one_swap = ROW[:210] < 10, -np.where(ROW[:210] == 10, 8.5, ROW[:210])
    assert ev.classification_report(y, y, one_swap)["ROC AUC"].low <= perfect.low


def test_tied_scores_on_few_positives_get_the_exact_answer():
    y, scores = ROW[:1000] < 3, 1.0 * ((ROW[:1000] >= 2) & (ROW[:1000] < 32))
    fisher = 1 - 970 * 969 * 968 / (1000 * 999 * 998)
    assert ev.compare(y, scores, 0 * scores, ev.roc_auc).p_value == pytest.approx(fisher, abs=0.015)


def test_weights_go_with_their_rows():
    y, (a, b) = np.exp(np.sin(ROW[:200]) * 3), np.cos([ROW[:200], ROW[:200] ** 2])

    def weighted(y, p, sample_weight):
        return np.average(abs(y - p), weights=sample_weight)

    fixed = ev.compare(y, y + y * a, y + y * b, partial(weighted, sample_weight=y))
    assert fixed.low == ev.compare(y, y + y * a, y + y * b, lambda y, p: weighted(y, p, y)).low
    with pytest.raises(ValueError, match="depends on the rows' order or number"):
        ev.compare(y, y + a, y + b, lambda truth, p: weighted(truth, p, y))


def test_a_leaderboard_claims_no_test_that_it_did_not_run():
    board = ev.marks_leaderboard(dict(a=[1] * 9, b=[0] * 9), groups=[7] * 9)
    assert "no gap could be tested" in repr(board) and "a against b: there is only one" in repr(
        board
    )
    y = ROW[:40] % 4 == 0
    assert ev.leaderboard(y, dict(a=y), ev.balanced_accuracy).table().rows[-1] == [
        "baseline",
        "0.500",
    ]


def test_a_tiny_class_neither_makes_a_winner_nor_unmakes_one():
    y = np.repeat([0, 1, 2], [500, 500, 4])
    poor = np.where((ROW[:1004] % 500 < 150) | (y == 2), 1 - y.clip(0, 1), y)
    assert [ev.compare(y, y, poor, m).winner for m in (ev.balanced_accuracy, MACRO)] == ["A", "A"]
    a = 2 + np.sin(np.outer(ROW[:1004], [1, 2, 3]))
    b = np.where((y == 2)[:, None], [2, 2, 0], a)
    a[y == 2] = [0, 0, 9]
    for metric in (ev.roc_auc, ev.average_precision):
        assert "fewer than 5 rows" in ev.compare(y, a, b, metric).verdict
    resampled = ev.compare(y == 2, a[:, 2], b[:, 2], lambda y, p: ev.roc_auc(y, p))
    assert "fewer than 5 rows" in resampled.verdict


@pytest.mark.parametrize("metric", [ev.f1, ev.balanced_accuracy])
def test_positives_in_two_groups_name_no_winner(metric):
    y = ROW[:510] < 10
    assert ev.compare(y, y, 0 * y, metric, groups=ROW[:510] // 5).winner is None


def test_a_leaderboards_baseline_suits_the_readers_metric():
    y, noise = np.where(ROW[:300] < 30, "fraud", "ok"), {"noise": (1 + np.sin(ROW[:300])) / 4}

    def brier(y, risk):
        return np.mean(((y == "fraud") - risk) ** 2)

    for truth in (y, np.where(ROW[:300] > 250, "refund", y)):
        board = ev.leaderboard(truth, noise, brier, greater_is_better=False)
        assert board["baseline", "brier"].value == pytest.approx(0.09)


def test_a_leaderboard_finds_plain_wins():
    y = np.exp(np.tan(ROW[:200]).clip(-5, 3) + 9 * (ROW[:200] == 0))
    assert not ev.leaderboard(y, {"a": 1.1 * y}, ev.r2)["baseline", "r2"].may_be_best
    models = {offset: ROW + offset for offset in (0, 5, 10, 20)}
    board = ev.leaderboard(ROW, models, lambda y, p: np.median(abs(y - p)), greater_is_better=False)
    assert board.columns()["may_be_best"] == (True, False, False, False, False)


def test_short_floats_may_be_added_in_any_order():
    y = np.exp(5 + np.sin(ROW)).astype(np.float32)
    result = ev.compare(y, y + np.float32(1e-3), y + 2, lambda y, p: abs(p.sum() - y.sum()))
    assert result.higher == "B"


def test_the_number_of_groups_is_the_readers():
    rows = np.arange(20_000)
    result = ev.compare(
        rows % 3 == 0, np.sin(rows), np.cos(rows), ev.average_precision, groups=rows // 2
    )
    assert "(here 10,000)" in repr(result)


def patients(n, sick, copies):
    """The label belongs to the patient, and all of a patient's rows are the same."""
    group = np.arange(n).repeat(copies)
    return group, group < sick


@pytest.mark.parametrize("copies", [2, 20, 200])
@pytest.mark.parametrize("metric", [ev.balanced_accuracy, ev.f1, ev.recall, ev.roc_auc])
def test_copying_a_few_patients_rows_makes_no_winner(metric, copies):
    for sick, flagged_from in [(3, 12), (2, 20)]:
        group, y = patients(20, sick, copies)
        a = 1.0 * (y | (group >= flagged_from))
        assert ev.compare(y, a, 0 * a, metric, groups=group).winner is None


def test_copying_rows_does_not_narrow_balanced_accuracy():
    def report(copies, wrong):
        group, y = patients(30, 5, copies)
        return ev.classification_report(y, y | wrong(group), groups=group)

    for wrong in (lambda group: group == 10, lambda group: group < 0):
        once, *copied = (report(n, wrong)["balanced accuracy"].low for n in (1, 10, 100))
        assert 0.65 < copied[0] == pytest.approx(copied[1]) and copied[0] <= once
    one_row = report(100, lambda group: np.arange(len(group)) == 999)
    assert one_row["balanced accuracy"].low <= (one_row["recall"].low + 1) / 2
    assert "Class True is in only 5 groups" in repr(one_row)


def test_a_steady_gain_in_large_groups_is_still_found():
    group, y = patients(20, 10, 100)
    luck = np.random.default_rng(0).random((2, len(y)))
    a, b = y ^ (luck < [[0.1], [0.16]])
    assert ev.compare(y, a, b, ev.balanced_accuracy, groups=group).winner == "A"
    assert ev.compare(y, a, b, ev.accuracy, groups=ROW[:2000] % 4).winner == "A"


def test_labels_names_the_columns_for_every_metric():
    names = ["low", "mid", "high"]
    y, good = names * 10, np.tile(np.eye(3), (10, 1)) * 0.7 + 0.1
    models = {"good": good, "bad": np.roll(good, 1, axis=1)}

    def top(truth, table):
        return np.mean(np.sort(names)[table.argmax(axis=1)] == truth)

    metrics = [ev.accuracy, ev.log_loss, ev.roc_auc, top]
    board = ev.leaderboard(y, models, metrics, labels=names, greater_is_better=True)
    assert set(board.best.values()) == {"good"} and board["good", "top"].value == 1
    assert ev.compare(y, *models.values(), ev.accuracy, labels=names).winner == "A"
    with pytest.raises(ValueError, match="different orders"):
        ev.leaderboard(y, models, [ev.accuracy, partial(ev.log_loss, labels=names)])
    with pytest.raises(ValueError, match="different orders"):
        ev.compare(y, good, good, partial(ev.log_loss, labels=names), labels=sorted(names))


def test_the_mean_of_three_marks_gets_the_textbook_interval():
    found = ev.marks_report([72, 85, 90])["mean mark"]
    assert (found.low, found.high) == pytest.approx((59.25, 105.41), abs=0.01)
    with pytest.raises(ValueError, match="convert the marks to numbers"):
        ev.marks_report(["3", "4", "5"])


def test_a_score_with_no_interval_keeps_its_own_digits():
    y = np.arange(1, 7) * 1e5
    assert ev.regression_report(y, y + 5000)["MSE"].rounded[0] == "25,000,000"
    assert "25,000,000" in repr(ev.compare(y, y + 5000, y + 200_000, ev.mse))


def test_ties_and_missing_classes_are_called_what_they_are():
    assert "no model scores better than a" in repr(ev.marks_leaderboard({"a": [1, 0], "b": [1, 0]}))
    text = repr(ev.classification_report(list("aabbc"), list("aabbd")))
    assert "class c was never predicted" in text and "no case is of class d" in text
