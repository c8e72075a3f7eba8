"""Reports say the right things. Whether their intervals hold is in test_verdicts.py."""

import numpy as np
import pytest

import evalcore as ev


def test_sentences_for_a_rare_class():
    y = ["fraud"] * 7 + ["ok"] * 93
    p = ["fraud"] * 5 + ["ok"] * 95
    report = ev.classification_report(y, p, np.arange(100), pos_label="fraud")
    assert report.notes[0] == "The positive class is fraud (7 of 100 rows)."
    assert (
        "Class fraud has only 7 cases: its recall may be anywhere from 0.30 to 0.95."
        in report.notes
    )
    assert "score is for the other class" in repr(report) and "independent rows" in repr(report)
    baselines = [each.baseline for each in report.estimates.values()]
    assert baselines == pytest.approx([0.93, 0.5, 0.07, 1, 14 / 107, 0.5, 0.1093], abs=1e-4)


def test_sentences_for_many_classes():
    y, p = ev.labels_from_counts([[50, 1, 0], [0, 50, 1], [0, 9, 40]])
    report = ev.classification_report(y, p)
    assert "Most errors are class 2 called class 1 (9 of 11)." in report.notes
    assert report["recall of 2"].value == 40 / 49 and "No one class" in report.notes[0]
    assert ev.classification_report(y, p, pos_label=2)["recall"].value == 40 / 49
    with pytest.raises(ValueError, match="Which class is positive"):
        ev.classification_report(y, p, y_score=p)


def test_sentences_for_regression():
    x, y = ev.noisy_line(50)
    assert "run low, by" in repr(ev.regression_report(y, 2 * x))
    assert "position 49" in repr(ev.regression_report(y + 90 * (x == 3), 2 * x + 1))
    assert "more than that of always guessing" in repr(ev.regression_report(y, -x))


@pytest.mark.parametrize(
    "report",
    [
        lambda: ev.classification_report([0, 0], [0, 0], [0.1, 0.2]),
        lambda: ev.classification_report([1], [0], [0.5]),
        lambda: ev.classification_report([0, 1] * 9, [0, 1] * 9, [0, 1] * 9),
        lambda: ev.regression_report([3] * 20, range(20)),
        lambda: ev.regression_report(range(20), range(20)),
        lambda: ev.regression_report(range(20), range(1, 21)),
        lambda: ev.regression_report([0] * 19 + [5], [0] * 20),
        lambda: ev.regression_report([1], [2]),
    ],
)
def test_degenerate_reports_stay_readable(report):
    assert "nan" not in repr(report())
    for each in report().estimates.values():
        assert np.isnan(each.low) or each.low <= each.value <= each.high
