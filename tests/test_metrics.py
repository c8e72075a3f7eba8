"""Worked examples and awkward cases. These also run in the page's Python, so use only numpy."""

import json
import pickle
from math import isnan
from pathlib import Path

import numpy as np
import pytest

import evalcore as ev

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


def four(*values):
    return [f"{value:.4f}" for value in values]


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_awkward_case(case):
    call, arguments, expected = getattr(ev, case["call"]), case["arguments"], case["expected"]
    if "dtype" in case:
        arguments = {name: np.array(v, dtype=case["dtype"]) for name, v in arguments.items()}
    if call is ev.cross_validate:
        y = arguments["y"]
        result = call(ev.mean_guess, np.zeros(3), y, ev.leave_one_out(3), ev.r2)
        assert np.isnan(result.scores).all() and result.mean == pytest.approx(-1.25)
        assert ev.r2(y, result.predictions) == pytest.approx(-1.25)
    elif call is ev.holdout:
        assert f"{len(call(**arguments).test)} test rows" == expected
    elif call is ev.time_series_splits:
        times = np.array(arguments["times"])
        assert [times[a].max() < times[b].min() for a, b in call(**arguments)] == [True, True]
    elif expected == "ValueError":
        with pytest.raises(ValueError):
            call(**arguments)
    elif expected == "undefined":
        assert isnan(call(**arguments)) and str(call(**arguments)).startswith("undefined (")
    else:
        assert call(**arguments) == pytest.approx(expected)


def test_three_class_example():
    y, p = ev.labels_from_counts([[52, 5, 3], [2, 50, 8], [6, 9, 45]])
    assert [line.split() for line in repr(ev.per_class(y, p)).splitlines()[1:]] == [
        ["0", "52", "8", "8", "0.8667", "0.8667", "0.8667"],
        ["1", "50", "14", "10", "0.7813", "0.8333", "0.8065"],
        ["2", "45", "11", "15", "0.8036", "0.7500", "0.7759"],
    ]
    assert repr(ev.confusion_matrix(y, p)).split()[-4:] == ["60", "64", "56", "180"]
    assert (ev.accuracy(y, p), ev.precision(y, p, pos_label=1)) == (147 / 180, 50 / 64)


def test_always_negative_example():
    y, p = ev.rare_labels(1000, 0.02), np.zeros(1000)
    assert four(ev.accuracy(y, p), ev.recall(y, p), ev.f1(y, p)) == ["0.9800", "0.0000", "0.0000"]
    assert four(ev.precision(y, p)) == ["undefined (nothing was predicted positive)"]
    assert four(ev.precision(y, p, zero_division=0)) == ["0.0000"]


def test_five_fold_example():
    y = np.concatenate([np.arange(60) < right for right in (47, 49, 47, 46, 44)])
    folds = ev.k_fold(300, 5, shuffle=False)
    result = ev.cross_validate(ev.majority_class, y, y, folds, ev.accuracy)
    assert four(*result.scores) == ["0.7833", "0.8167", "0.7833", "0.7667", "0.7333"]
    assert four(result.mean, result.std, result.scores.std(ddof=1)) == [
        "0.7767",
        "0.0271",
        "0.0303",
    ]


def test_an_undefined_class_is_not_dropped_from_an_average():
    table = ev.per_class([0, 1, 2], [0, 1, 1])
    assert isnan(table.macro("precision")) and isnan(table.weighted("precision"))
    assert "Undefined: a class has no precision." in repr(table.averages())


def test_undefined_survives_pickling():
    assert repr(pickle.loads(pickle.dumps(ev.recall([0], [0])))) == repr(ev.recall([0], [0]))


def test_counts_do_not_overflow():
    y = np.arange(200_000, dtype=np.int32) % 2
    assert ev.roc_auc(y.astype(np.int8), y.astype(np.float16)) == 1
    labels = np.arange(200, dtype=np.uint8)
    assert np.array_equal(ev.confusion_matrix(labels, labels), np.eye(200))


@pytest.mark.parametrize("kind", [np.float64, np.float32, np.float16])
@pytest.mark.parametrize("seed", range(8))
def test_a_printed_threshold_gives_the_printed_result(kind, seed):
    rng = np.random.default_rng(seed)
    y, noise = rng.random(18) < 0.5, rng.normal(size=18)
    scores = [noise, 1 - 1e-7 * abs(noise), noise.round(1), 1000 + noise][seed % 4].astype(kind)
    sweep = ev.threshold_sweep(y, scores)
    assert (
        len(sweep.table().rows) == len({row[0] for row in sweep.table().rows}) == len(set(scores))
    )
    for threshold, tp, fp, *_ in sweep.table().rows:
        counts = ev.outcomes(y, scores >= float(threshold))
        assert (counts.tp, counts.fp) == (int(tp), int(fp)) and sweep.at(float(threshold)) == counts
    chosen = scores >= float(str(sweep.cheapest_threshold(9)))
    assert ev.outcomes(y, chosen).cost(9) == sweep.cost(9).min()


def test_a_short_float_reaches_the_threshold_that_it_prints_as():
    assert ev.threshold_sweep([1, 0], np.float32([0.7, 0.1])).at(0.7).tp == 1


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize(("low", "high"), [(0.002, 0.08), (0.0002, 0.008), (0.02, 0.09)])
def test_calibration_keeps_rare_risks_apart(low, high, flip):
    y, risk = np.append(np.arange(500) < 40, np.arange(500) < 1), np.repeat([low, high], 500)
    bands = ev.calibration(~y, 1 - risk) if flip else ev.calibration(y, risk)
    assert bands.observed == pytest.approx([0.998, 0.92] if flip else [0.08, 0.002])
    assert len(ev.calibration(y, risk, bins=10).cases) == 1
