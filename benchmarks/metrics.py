"""The metrics beside scikit-learn, on each kind of input."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn import metrics as sk

import evalcore as ev

from .timing import MILLION, Call, Rows, beside, seconds

rng = np.random.default_rng()  # new inputs on every run


def scored(n: int, share: float = 0.5) -> tuple[Any, Any, Any]:
    y = (rng.random(n) < share).astype(int)
    scores = 1 / (1 + np.exp(0.5 - y - rng.normal(size=n)))
    return y, (scores >= 0.5).astype(int), scores


def _label_inputs(n: int) -> dict[str, tuple[Any, Any, Any]]:
    y, p, _ = scored(n)
    words = np.array(["genuine", "fraud"])
    many = rng.integers(100, size=(2, n))
    return {
        "balanced": (y, p, 1),
        "1% positive": (*scored(n, 0.01)[:2], 1),
        "lists": (y.tolist(), p.tolist(), 1),
        "text": (words[y], words[p], "fraud"),
        "pandas text": (pd.Series(words[y]), pd.Series(words[p]), "fraud"),
        "100 classes": (many[0], many[1], 7),
    }


def _label_calls(positive: Any) -> dict[str, tuple[Call, Call]]:
    theirs = dict(labels=[positive], average=None) if positive == 7 else dict(pos_label=positive)
    return {
        "confusion matrix": (ev.confusion_matrix, sk.confusion_matrix),
        "accuracy": (ev.accuracy, sk.accuracy_score),
        "balanced accuracy": (ev.balanced_accuracy, sk.balanced_accuracy_score),
        **{
            name: (
                partial(getattr(ev, name), pos_label=positive),
                partial(getattr(sk, f"{name}_score"), **theirs),
            )
            for name in ("precision", "recall", "f1")
        },
    }


def _score_inputs(n: int) -> dict[str, tuple[Any, Any]]:
    y, _, scores = scored(n)
    return {
        "balanced": (y, scores),
        "1% positive": scored(n, 0.01)[::2],
        "tied": (y, scores.round(2)),
        "lists": (y.tolist(), scores.tolist()),
        "pandas": (pd.Series(y), pd.Series(scores)),
    }


def _amount_inputs(n: int) -> dict[str, tuple[Any, Any]]:
    y, p = rng.normal(size=(2, n))
    return {
        "arrays": (y, p),
        "lists": (y.tolist(), p.tolist()),
        "pandas": (pd.Series(y), pd.Series(p)),
    }


SCORE_CALLS: dict[str, tuple[Call, Call]] = {
    "ROC AUC": (ev.roc_auc, sk.roc_auc_score),
    "average precision": (ev.average_precision, sk.average_precision_score),
    "Brier score": (ev.brier, sk.brier_score_loss),
    "log loss": (ev.log_loss, sk.log_loss),
    "threshold sweep": (ev.threshold_sweep, sk.precision_recall_curve),
}
AMOUNT_CALLS: dict[str, tuple[Call, Call]] = {
    "MSE": (ev.mse, sk.mean_squared_error),
    "RMSE": (ev.rmse, sk.root_mean_squared_error),
    "MAE": (ev.mae, sk.mean_absolute_error),
    "R²": (ev.r2, sk.r2_score),
}


def _cell(calls: tuple[Call, Call], *arguments: Any) -> str:
    return beside(*seconds(*(partial(call, *arguments) for call in calls)))


def table() -> Rows:
    """Metrics: times faster than scikit-learn (and evalcore's time)"""
    for n in (1000, MILLION):
        labels = _label_inputs(n)
        yield [f"{n:,} rows", *labels]
        for name in _label_calls(1):
            yield [name, *(_cell(_label_calls(pos)[name], y, p) for y, p, pos in labels.values())]
        for inputs, calls in [
            (_score_inputs(n), SCORE_CALLS),
            (_amount_inputs(n), AMOUNT_CALLS),
        ]:
            yield [f"{n:,} rows", *inputs]
            for name, pair in calls.items():
                yield [name, *(_cell(pair, *arguments) for arguments in inputs.values())]
