"""The package beyond its metrics: splits, reports and import time."""

import subprocess
import sys
from collections import deque
from compileall import compile_dir
from functools import partial
from typing import Any

import numpy as np
from scipy.stats import bootstrap
from sklearn import metrics as sk
from sklearn import model_selection as selection

import evalcore as ev

from .metrics import AMOUNT_CALLS, rng, scored
from .timing import MILLION, ROOT, Call, Rows, beside, ms, seconds


def _use_up(make: Call) -> None:
    deque(make(), 0)


def splits() -> Rows:
    """Making every split of 1,000,000 rows: times faster than scikit-learn"""
    n, rows = MILLION, np.arange(MILLION)
    y, groups = scored(n, 0.1)[0], rng.integers(10_000, size=n)
    times = rng.permutation(n)

    def in_time_order() -> Any:
        order = np.argsort(times)
        return ((order[a], order[b]) for a, b in selection.TimeSeriesSplit().split(rows))

    pairs: dict[str, tuple[Call, Call]] = {
        "holdout": (lambda: ev.holdout(n), lambda: selection.train_test_split(rows, test_size=0.2)),
        "stratified holdout": (
            lambda: ev.holdout(n, stratify=y),
            lambda: selection.train_test_split(rows, test_size=0.2, stratify=y),
        ),
        "k-fold": (lambda: ev.k_fold(n), lambda: selection.KFold(shuffle=True).split(rows)),
        "stratified k-fold": (
            lambda: ev.stratified_k_fold(y),
            lambda: selection.StratifiedKFold(shuffle=True).split(rows, y),
        ),
        "group k-fold": (
            lambda: ev.group_k_fold(groups),
            lambda: selection.GroupKFold().split(rows, groups=groups),
        ),
        "time splits, unsorted (the peer after an argsort)": (
            lambda: ev.time_series_splits(times),
            in_time_order,
        ),
        "time splits, sorted (the peer reads no times)": (
            lambda: ev.time_series_splits(rows),
            lambda: selection.TimeSeriesSplit().split(rows),
        ),
    }
    for name, pair in pairs.items():
        yield [name, beside(*seconds(*(partial(_use_up, make) for make in pair)))]


def reports() -> Rows:
    """Reports: times faster than scipy.stats.bootstrap (999 resamples) over scikit-learn"""

    def on_classes(y: Any, p: Any, scores: Any) -> list[float]:
        on_labels = [sk.accuracy_score, sk.balanced_accuracy_score, sk.precision_score]
        on_labels += [sk.recall_score, sk.f1_score]
        on_scores = [sk.roc_auc_score, sk.average_precision_score]
        return [each(y, p) for each in on_labels] + [each(y, scores) for each in on_scores]

    def on_amounts(y: Any, p: Any) -> list[float]:
        return [theirs(y, p) for _, theirs in AMOUNT_CALLS.values()]

    resample = partial(bootstrap, paired=True, n_resamples=999, method="percentile")
    kinds: list[tuple[Call, Call, Call]] = [
        (ev.classification_report, on_classes, scored),
        (ev.regression_report, on_amounts, lambda n: tuple(rng.normal(size=(2, n)))),
    ]
    yield ["call", "10,000 rows", "1,000,000 rows", "in 1,000 groups", "in 300,000 groups"]
    groupings = [None, *(rng.integers(n, size=MILLION) for n in (1000, 300_000))]

    def large(call: Call, *data: Any) -> list[str]:
        return [ms(*seconds(partial(call, *data, groups=each))) for each in groupings]

    for report, peer, make in kinds:
        data = make(10_000)
        small = beside(*seconds(partial(report, *data)), *seconds(partial(resample, data, peer)))
        yield [report.__name__, small, *large(report, *make(MILLION))]
    y, p, scores = scored(MILLION)
    many, guess = rng.integers(100, size=(2, MILLION))
    guess = np.where(scores > 0.5, many, guess)
    yield ["classification_report, 100 classes", "", *large(ev.classification_report, many, guess)]
    for k in (3, 10):
        table = rng.dirichlet(np.ones(k), MILLION)
        yield [f"{k} probabilities", "", *large(ev.classification_report, many % k, table)]
    rival = scores + rng.normal(size=MILLION)
    for metric in (ev.f1, ev.roc_auc, ev.average_precision, ev.rmse):
        a, b = (p, rival > 0.5) if metric is ev.f1 else (scores, rival)
        yield [f"compare, {metric.__name__}", "", *large(ev.compare, y, a, b, metric)]
    few, words = slice(10_000), np.array([f"class {each}" for each in range(100)])
    others: dict[str, tuple[Any, ...]] = {
        "partial AUC": (y, scores, rival, partial(sk.roc_auc_score, max_fpr=0.1)),
        "median_absolute_error": (y, scores, rival, sk.median_absolute_error),
        "matthews_corrcoef, text": (
            words[many],
            words[guess],
            words[many % 50],
            sk.matthews_corrcoef,
        ),
    }
    for name, (*columns, metric) in others.items():
        call = partial(ev.compare, columns[0][few], columns[1][few], columns[2][few], metric)
        yield [f"compare, scikit-learn's {name}", ms(*seconds(call))]
    yield [
        "labs.threshold, every frame",
        "",
        ms(*seconds(lambda: ev.labs.threshold(y, scores).html())),
    ]


def start() -> Rows:
    """`import evalcore`, after numpy (median of 9)"""
    compile_dir(ROOT / "evalcore", quiet=1)  # as pip does when it installs
    code = "import numpy; from time import perf_counter as now\n"
    code += "start = now(); import evalcore; print(now() - start)"
    times = [float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(9)]
    yield ["import evalcore", ms(float(np.median(times)))]
