"""Every usual container gives the same answer; every bad input names its cause."""

from datetime import date
from decimal import Decimal
from enum import Enum
from functools import partial
from io import BytesIO, TextIOWrapper
from uuid import UUID
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from wcwidth import wcswidth

import evalcore as ev
from evalcore._support import inputs
from evalcore.text.writing import percent, written

CONTAINERS = [
    list,
    tuple,
    np.array,
    lambda v: np.array(v, dtype=object),
    lambda v: [[each] for each in v],
    lambda v: pd.Series(v, index=[9, 3, 7, 1]),
    lambda v: pd.Series(v).convert_dtypes(),
    pd.Categorical,
    pd.DataFrame,
]


@pytest.mark.parametrize("wrap", CONTAINERS)
@pytest.mark.parametrize(("no", "yes"), [(0, 1), (False, True), (0.0, 1.0), ("ok", "nan")])
def test_containers(wrap, no, yes):
    y, p = wrap([yes, yes, no, no]), [yes, no, no, no]
    assert ev.recall(y, p, pos_label=yes) == ev.recall(y, wrap(p), pos_label=yes) == 0.5
    assert np.trace(np.asarray(ev.confusion_matrix(y, p))) == 3
    assert ev.roc_auc(y, wrap([4, 2, 3, 1]), pos_label=yes) == 0.75


@pytest.mark.parametrize(
    "values",
    [
        [0, 255, True],
        [1, 256],
        [1, -1],
        [1, 0.5],
        [0.5, 2**40, True, np.float32(0.25)],
        [index / 7 for index in range(10_000)],
        (3, 4),
    ],
)
def test_a_list_is_read_as_numpy_reads_it(values):
    found, expected = inputs.column(values, "values"), np.array(values)
    assert found.tolist() == expected.tolist() and found.dtype == expected.dtype


def test_decimals_from_a_database_are_numbers():
    assert ev.mae([Decimal("1.5"), Decimal(2)], [1, 2]) == 0.25


@pytest.mark.parametrize(
    "times",
    [
        [date(2020, 1, day) for day in (3, 1, 2)],
        pd.to_datetime(["2020-01-03", "2020-01-01", "2020-01-02"]),
        pd.Series(pd.to_datetime(["2020-01-03", "2020-01-01", "2020-01-02"], utc=True)),
        pd.period_range("2020-01", periods=3, freq="M")[[2, 0, 1]],
        pd.to_timedelta([3, 1, 2], unit="D"),
        pd.Categorical(["Mar", "Jan", "Feb"], ["Jan", "Feb", "Mar"], ordered=True),
        [2**60 + 3, 2**60 + 1, 2**60 + 2],
    ],
)
def test_kinds_of_time(times):
    assert [test.tolist() for _, test in ev.time_series_splits(times, 2)] == [[2], [0]]
    assert (
        "<path"
        in ev.plots.forecast(times, [3, 1, 2], [0], [2])._repr_mimebundle_()["image/svg+xml"]
    )


def validate(splits, fit=ev.mean_guess):
    return ev.cross_validate(fit, range(6), range(6), splits, ev.mae)


FRAME = pd.DataFrame({"a": [1.0, 2, 4], "b": [30.0, 10, 20]})
MASKED = np.ma.masked_equal(FRAME.to_numpy(), 20)
BAD = [
    (lambda: ev.accuracy([], []), "y_true is empty"),
    (lambda: ev.accuracy([1, 0], [1]), "y_true has 2, y_pred has 1"),
    (lambda: ev.accuracy("ab", "ab"), "Pass a list"),
    (lambda: ev.accuracy([1, "a"], [1, 1]), "int and str"),
    (lambda: ev.accuracy(["a", None], ["a", "b"]), "missing value.*position 1"),
    (lambda: ev.accuracy(pd.Series(["a", None]), ["a", "b"]), "missing value.*position 1"),
    (lambda: ev.accuracy(pd.array([True, None]), [1, 0]), "missing value.*position 1"),
    (lambda: ev.accuracy([1, np.nan], [1, 0]), "missing value"),
    (lambda: ev.accuracy([1, 0], [0.9, 0.2]), "score, not a class label"),
    (lambda: ev.accuracy(["1"], [1]), "y_true holds text but y_pred holds numbers"),
    (lambda: ev.accuracy(pd.Series([b"a"]), ["a"]), "bytes"),
    (lambda: ev.mse(np.ma.array([1, 2], mask=[0, 1]), [1, 2]), "missing value"),
    (lambda: ev.mse([1, 2], [1, np.inf]), "infinity"),
    (lambda: ev.mse([0.5, "1"], [1, 2]), "float and str"),
    (lambda: ev.mse([0.5, np.datetime64(1, "ns")], [1, 2]), "must hold numbers"),
    (lambda: ev.mse([0.5, np.complex128(1j)], [1, 2]), "must hold numbers"),
    (lambda: ev.mse([0.5, None], [1, 2]), "missing value.*position 1"),
    (lambda: ev.mse([1, None], [1, 2]), "missing value.*position 1"),
    (lambda: ev.f1(np.array([1, 2], "datetime64[D]"), [1, 2]), "holds dates but"),
    (lambda: ev.mse(["1"], [1]), "must hold numbers"),
    (lambda: ev.roc_auc([0, 1, 1], ["0.91", "0.2", "#DIV/0!"]), "'#DIV/0!' at position 2"),
    (lambda: ev.mae([1, 2, 3], [0.5, "n/a", 2.5]), "'n/a' at position 1"),
    (lambda: ev.accuracy([1, 0], pd.Series(["1", "?"])), "'\\?' at position 1"),
    (lambda: ev.accuracy([1, 0], [1, 0.5]), "0.5 at position 1"),
    (lambda: ev.mean_guess(0, [1, np.inf]), "infinity at position 1"),
    (
        lambda: ev.linear_regression([[1.5, 2], [2, "x"]], [1, 2]),
        "Column 1 of X.*'x' at position 1",
    ),
    (lambda: ev.accuracy([0, 1], [[0.8, 0.2], [0.3, 0.7]]), "Pick one column"),
    (lambda: ev.average_precision(["a", "b"], [[0.8, 0.2], [0.3, 0.7]]), "Which class is positive"),
    (lambda: ev.log_loss([0, 1], [[0.8, 0.2], [0.3, 0.3]]), "add up to 1.*position 1"),
    (lambda: ev.brier([0, 1], np.eye(3)[:2]), "3 columns.*labels="),
    (lambda: ev.log_loss([1, 2], pd.DataFrame(np.eye(3)[:2])), "3 columns.*labels="),
    (
        lambda: ev.log_loss(["cat", "dog"], pd.DataFrame(np.eye(2), columns=["p_dog", "p_cat"])),
        "'p_dog'.*labels=",
    ),
    (lambda: ev.linear_regression(FRAME, [1, 2, 4])(FRAME.set_axis(["a", "c"], axis=1)), "fit on"),
    (lambda: ev.linear_regression(MASKED, [1, 2, 4]), "missing value.*position 2"),
    (lambda: ev.nearest_neighbours(1)(FRAME, [1, 2, 4])(MASKED), "missing value.*position 2"),
    (lambda: ev.precision(["a", "b"], ["a", "a"]), "'a', 'b'.*pos_label"),
    (lambda: ev.precision([-1, 0, 1], [1, 1, 1]), "Which class is positive"),
    (lambda: ev.precision(["a", "b"], ["a", "a"], "c"), "not one of the labels"),
    (lambda: ev.precision([0, 0], [0, 0], "0"), "not one of the labels"),
    (lambda: ev.precision([0, 1], [0, 1], zero_division="warn"), "zero_division"),
    (lambda: ev.confusion_matrix([0, 1, 2], [0, 1, 1], [0, 1]), "leaves out 2"),
    (lambda: ev.confusion_matrix([0, 1], [0, 1], [0, 1, 1]), "twice"),
    (lambda: ev.confusion_matrix(range(5000), range(5000)), "5,000 .* limit is 200"),
    (lambda: ev.classification_report(range(5000), range(5000)), "5,000 different labels"),
    (lambda: ev.threshold_sweep([0, 1], [0, 1]).at(np.nan), "threshold"),
    (lambda: ev.threshold_sweep([0, 1], [0, 1]).cheapest_threshold(-1), "negative"),
    (lambda: ev.holdout([1, 2, 3]), "len"),
    (lambda: ev.holdout(10, 1.5), "between 0 and 1"),
    (lambda: ev.holdout(10, 10), "sizes"),
    (lambda: ev.holdout(10, stratify=[0, 1]), "lengths differ"),
    (lambda: ev.holdout(10, stratify=[0] * 9 + [1]), "Class 1 has too few rows"),
    (
        lambda: ev.holdout(4, 0.5, stratify=[0, 1] * 2, groups=[0, 1, 2, 1]),
        "1 groups that hold class 1",
    ),
    (lambda: ev.three_way_split(100, (8, 2)), "three positive numbers"),
    (lambda: ev.k_fold(3, 5), "more than the 3 rows"),
    (lambda: ev.k_fold(3, 1), "at least 2"),
    (lambda: ev.group_k_fold([1, 1, 2], 3), "2 groups"),
    (lambda: ev.time_series_splits(["1/2/20", "2/1/20", "3/1/20"], 2), "text"),
    (lambda: ev.time_series_splits(pd.to_datetime(["2020", None, "2021"]), 2), "missing"),
    (lambda: validate(ev.k_fold(5, 2)), "y has 6, splits has 5"),
    (lambda: validate([([0, 1], [1, 2])]), "also trains on"),
    (lambda: validate(ev.holdout(6, 2)), "in a list"),
    (lambda: validate(5), "k_fold"),
    (lambda: validate(iter([])), "empty"),
    (lambda: validate(ev.k_fold(6, 2), lambda X, y: object()), "must return a function"),
    (lambda: validate(ev.k_fold(6, 2), object()), "model must be a function"),
    (lambda: ev.linear_regression([[1, 2], [3, 5]], [1, 2])([1, 2]), "1 columns"),
    (lambda: ev.linear_regression([[1, 2], [3, np.nan]], [1, 2]), "X .* position 1\\."),
    (lambda: ev.logistic_regression([1, 2], ["a", "b"]), "both 0 and 1"),
    (lambda: ev.compare([0, 1], [0, 1], [1, 1], "f1"), "must be a function"),
    (lambda: ev.compare([0, 1], [0, 1], [1, 1], np.subtract), "must give one number"),
    (lambda: ev.compare([0, 1], [0, 1], [1, 1], ev.f1, groups=[1]), "groups has 1"),
    (lambda: ev.regression_report([0, 1], [0, 1], groups=["a", None]), "groups has a missing"),
    (lambda: ev.leaderboard([0, 1], [[0, 1]], ev.f1), "as a dict"),
    (lambda: ev.leaderboard([0, 1], {"tree": [0]}, ev.f1), "Model 'tree' has 1"),
    (lambda: ev.leaderboard([0, 1], {"a": [0, 1]}, lambda y, p: 0), "greater_is_better"),
    (lambda: ev.leaderboard([0, 1], {"a": [0, 1]}, [ev.f1, ev.f1]), "a name of its own"),
    (lambda: ev.compare_marks(["pass", "fail"], ["passed", "failed"], "pass"), "Spell the marks"),
    (lambda: ev.compare(["yes", "no"], ["Y", "N"], ["no", "no"], ev.accuracy), "Name the classes"),
    (lambda: ev.compare(["a", "b"], [0.7, 0.1], [0.6, 0.2], lambda y, p: 0, "a"), "cannot be told"),
    (lambda: ev.roc_auc([0, 1], pd.DataFrame(np.eye(2), columns=["p1", "p0"])), "'p1'.*labels="),
    (lambda: ev.brier(["a", "b"], pd.DataFrame(np.eye(2), columns=["pB", "pA"])), "'pB'.*labels="),
    (
        lambda: ev.compare([0, 1], [0, 1], [1, 1], partial(ev.roc_auc, average="weighted")),
        "keyword",
    ),
    (lambda: ev.marks_report(["pass", "fail"]), "pos_label"),
    (lambda: ev.compare_marks([1, 0], [1, np.nan]), "marks_b has a missing"),
    (lambda: ev.compare([0, 1], [0, 1], [0.2, 0.7], ev.roc_auc), "y_pred_a holds class labels"),
    (lambda: ev.compare([0, 1], [0, 1], [0.2, 0.7], ev.f1), "y_pred_b holds 0.2"),
]


@pytest.mark.parametrize(("call", "cause"), BAD, ids=[cause for _, cause in BAD])
def test_bad_input(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_labels_show_as_typed():
    labels = ["<b>猫</b>", "$5 & $9", "0.12345"]
    for result in (ev.confusion_matrix(labels, labels), ev.classification_report(labels, labels)):
        assert all(label in repr(result) for label in labels)
        assert "&lt;b&gt;猫&lt;/b&gt;" in result._repr_html_() and "<b>" not in result._repr_html_()


@pytest.mark.parametrize(
    "other", ["Café", " café", "café\u00a0", "cafe\u0301", "ｃａｆé", "\ufeffcafé"]
)
def test_two_spellings_of_one_label_are_refused(other):
    both = ["café", other, "ok", "ok"]
    for call in [
        lambda: ev.accuracy(["café"], [other]),
        lambda: ev.error_rate(np.array(both), np.array(both[::-1])),
        lambda: ev.roc_auc(both, [4, 3, 2, 1], "café"),
        lambda: ev.recall(["café"], ["café"], other),
        lambda: ev.confusion_matrix(both, both),
        lambda: ev.compare(["café"], ["café"], [other], ev.accuracy),
        lambda: ev.holdout(4, 0.5, stratify=both),
        lambda: ev.group_k_fold(both, 2),
        lambda: ev.majority_class(both, both),
    ]:
        with pytest.raises(ValueError, match="two spellings") as error:
            call()
        assert len(set(str(error.value).split(" look ")[0].split(" and "))) == 2


def test_single_letters_stay_apart():
    assert ev.accuracy(["a", "A"], ["a", "a"]) == 0.5


@pytest.mark.parametrize("kind", [str, None])
def test_enum_labels(kind):
    Mail = Enum("Mail", {"SPAM": "spam", "OK": "ok"}, type=kind)
    y, p = [Mail.SPAM, Mail.SPAM, Mail.OK], [Mail.SPAM, Mail.OK, Mail.OK]
    assert repr(ev.confusion_matrix(y, p)) == repr(
        ev.confusion_matrix(["spam", "spam", "ok"], ["spam", "ok", "ok"])
    )
    assert ev.recall(y, p, Mail.SPAM) == 0.5 and ev.labs.threshold(y, [3, 2, 1], Mail.SPAM).text()


def test_an_ordered_categorical_keeps_its_order():
    order = ["low", "mid", "high"]
    y = pd.Series(pd.Categorical(["high", "low", "mid"], order, ordered=True))
    matrix = ev.confusion_matrix(y, ["high", "mid", "mid"])
    assert matrix.labels == order and matrix.counts.tolist() == [[0, 1, 0], [0, 1, 0], [0, 0, 1]]
    report = ev.classification_report(y, ["high", "mid", "mid"])
    assert [report[f"recall of {name}"].value for name in order] == [0, 1, 1]


def test_chinese_labels_line_up():
    lines = repr(ev.confusion_matrix(["猫", "哈士奇", "e\u0301"], ["猫", "猫", "猫"])).splitlines()
    assert len(set(map(wcswidth, lines))) == 1


def test_halves_round_up():
    assert [written(value, 2) for value in (6 / 48, 7 / 8, 29 / 200, -0.125)] == [
        "0.13",
        "0.88",
        "0.15",
        "-0.13",
    ]
    assert [percent(1 / 8), percent(1 - 0.855), percent(1 / 16, 1)] == ["13%", "15%", "6.3%"]


@pytest.mark.parametrize(
    "fit",
    [ev.linear_regression, ev.logistic_regression, ev.least_squares_classifier]
    + [
        wrap(each(1))
        for each in (ev.nearest_neighbours, ev.neighbour_average)
        for wrap in (ev.scaled, lambda f: f)
    ],
)
def test_a_model_finds_its_columns_by_name(fit):
    predict = fit(FRAME, [0, 1, 1])
    assert np.array_equal(predict(FRAME[["b", "a"]]), predict(FRAME.to_numpy()))


def test_ids_and_ranges_can_be_groups_and_strata():
    rows = np.arange(60)
    ids, ranges = [UUID(int=each) for each in (rows // 3).tolist()], pd.qcut(rows, 3)
    assert np.array_equal(ev.holdout(60, groups=ids).test, ev.holdout(60, groups=rows // 3).test)
    assert "groups (here 20)" in repr(ev.regression_report(rows, rows % 7, groups=pd.Series(ids)))
    assert np.bincount(ev.holdout(60, stratify=ranges).test // 20).tolist() == [4, 4, 4]
    assert len(ev.stratified_k_fold(pd.Series(ranges))) == 5
    bands = pd.cut([1, 7, 20], [0, 5, 10, 50])
    assert ev.confusion_matrix(bands, bands).labels == ["(0, 5]", "(5, 10]", "(10, 50]"]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("encoding", ["cp1252", "cp936", "ascii"])
def test_results_print_in_the_encodings_of_windows(encoding, language, monkeypatch):
    monkeypatch.setenv("EVALCORE_LANGUAGE", language)
    monkeypatch.setattr("sys.stdout", out := TextIOWrapper(BytesIO(), encoding))
    y, p = [1, 2, 4, 9], [1, 3, 4, 7]
    print(ev.compare(y, p, y, ev.r2), ev.regression_report(y, p), ev.labs.remedies())
    print(ev.classification_report(["猫", "é", "✓"], ["猫", "é", "é"]), ev.labs.threshold())
    ev.exercises.check("spread", lambda scores: scores.std(ddof=1))
    out.seek(0)
    text = out.read()
    assert ("R²" if encoding == "cp1252" else "R2") in text and "[wrong]" in text


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize("odd", ["a\x01b", "a\x0b\x1b--b", "a\nb", "a\ufffeb"])
def test_control_characters_break_no_picture_or_table(odd, tmp_path):
    y = [odd, "ok"]
    for picture in [
        ev.plots.confusion_matrix(y, y),
        ev.plots.classes([[0, 1], [1, 0]], y, (odd, odd)),
        ev.plots.curves([0, 1], {odd: [0, 1]}),
    ]:
        ElementTree.fromstring(picture._repr_mimebundle_()["image/svg+xml"])
        picture.save(tmp_path / "picture.svg")
        ElementTree.parse(tmp_path / "picture.svg")
    assert len(repr(ev.per_class(y, y)).splitlines()) == 3
