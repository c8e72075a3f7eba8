"""Every usual container gives the same answer; every bad input names its cause."""

from datetime import date
from decimal import Decimal
from enum import Enum

import numpy as np
import pandas as pd
import pytest
from wcwidth import wcswidth

import evalcore as ev
from evalcore._support import inputs
from evalcore._support.writing import percent, written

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
    (lambda: ev.average_precision([0, 1], [[0.8, 0.2], [0.3, 0.7]]), "Pick one column"),
    (lambda: ev.precision(["a", "b"], ["a", "a"]), "'a', 'b'.*pos_label"),
    (lambda: ev.precision([-1, 0, 1], [1, 1, 1]), "Which class is positive"),
    (lambda: ev.precision(["a", "b"], ["a", "a"], "c"), "not one of the labels"),
    (lambda: ev.precision([0, 0], [0, 0], "0"), "not one of the labels"),
    (lambda: ev.precision([0, 1], [0, 1], zero_division="warn"), "zero_division"),
    (lambda: ev.confusion_matrix([0, 1, 2], [0, 1, 1], [0, 1]), "leaves out 2"),
    (lambda: ev.confusion_matrix([0, 1], [0, 1], [0, 1, 1]), "twice"),
    (lambda: ev.confusion_matrix(range(5000), range(5000)), "5,000 .* limit is 200"),
    (lambda: ev.classification_report(range(5000), range(5000)), "limit is 200"),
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
    (lambda: ev.compare([0, 1], [0, 1], [1, 1], max), "evalcore's own functions"),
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
