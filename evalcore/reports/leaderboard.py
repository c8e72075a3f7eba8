"""Many models on the same rows: which is best, and which of the others may be as good?"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from math import isnan, nan
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from .._support.signatures import Metric, check_names, direction, for_each
from .._support.tables import ShownAsTable, Table
from .._support.undefined import Undefined
from ..text.words import _
from .comparison import full_name, on_squares, spoken
from .digits import with_span
from .intervals import Score
from .result import Estimate, assumption, joined, on_intervals
from .scoring import check_one_order, draws_of, scoring
from .t_distribution import LEVEL

# By these, the baseline scores the same on any rows.
WITHOUT_LUCK = ("recall", "specificity", "balanced_accuracy", "roc_auc", "r2")
Scores = dict[str, Score]  # by a model's name, or a baseline's rule


class Entry(NamedTuple):
    """One model by one metric. `p_value` is for its gap from the best, after Holm's correction."""

    value: float
    low: float
    high: float
    method: str
    p_value: float
    may_be_best: bool


class Standings(NamedTuple):
    """Every model by one metric, best first, and the baseline last."""

    entries: dict[str, Entry]
    best: str | None
    shown: dict[str, str]  # the baseline's key, and its name in the reader's language
    answer: str
    remarks: list[str]
    methods: list[str]


@dataclass(frozen=True, repr=False)
class Leaderboard(ShownAsTable):
    """`board["forest", "accuracy"]` is an `Entry`; `board.best["accuracy"]` is a model's name."""

    by_metric: dict[str, Standings]
    remarks: list[str]

    def __getitem__(self, model_and_metric: tuple[str, str]) -> Entry:
        model, metric = model_and_metric
        return self.by_metric[metric].entries[model]

    @property
    def best(self) -> dict[str, str | None]:
        return {metric: column.best for metric, column in self.by_metric.items()}

    def table(self) -> Table:
        def cell(entry: Entry) -> Any:
            mark = "* " * entry.may_be_best
            return entry.value if isnan(entry.value) else mark + with_span(*entry[:3])

        columns = list(self.by_metric.values())
        rows = [
            [columns[0].shown.get(name, name), *(cell(each.entries[name]) for each in columns)]
            for name in columns[0].entries
        ]
        key = _(
            "In brackets, the 95% interval. * marks the best model, and each row that is not shown "
            "to be worse. Holm's method allows for the number of pairs."
        )
        notes = [key, *(note for each in columns for note in each.remarks), *self.remarks]
        header = [_("model"), *map(spoken, self.by_metric)]
        methods = [note for each in columns for note in each.methods]
        return Table(header, rows, notes, [each.answer for each in columns], methods)

    def columns(self) -> dict[str, Any]:
        rows = [
            (model, metric, *entry)
            for metric, column in self.by_metric.items()
            for model, entry in column.entries.items()
        ]
        return dict(zip(["model", "metric", *Entry._fields], zip(*rows, strict=True), strict=True))


def leaderboard(
    y_true: ArrayLike,
    models: Mapping[str, ArrayLike],
    metrics: Metric | list[Metric] | tuple[Metric, ...],
    pos_label: Any = None,
    *,
    groups: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    greater_is_better: bool | dict[str, bool] | None = None,
) -> Leaderboard:
    """Which model is best, and which others can these rows not tell from it?

    `models` maps each name to that model's predictions. They are ranked by the first metric, above
    a row for the baseline. The rest is as in `compare`; `greater_is_better` may be a dict by the
    metrics' names. `.best[metric]` is a name, and `board[name, metric]` has `.value .low .high`
    and `.may_be_best`.

    >>> from evalcore import accuracy
    >>> truth = [0, 1] * 10
    >>> board = leaderboard(truth, {"one": truth, "two": [1] + truth[1:]}, [accuracy])
    >>> board.best, board["two", "accuracy"].may_be_best, board["baseline", "accuracy"].may_be_best
    ({'accuracy': 'one'}, True, False)
    """
    settings = for_each(metrics, greater_is_better)
    metrics = [metric for metric, _stated in settings]
    check_names([*map(full_name, metrics)])
    check_one_order(metrics, labels)
    models, draws, columns = models_by_name(models), draws_of(y_true, groups), {}
    given = {f"Model {name!r}": answers for name, answers in models.items()}
    for metric, stated in settings:
        if (better := direction(metric, stated)) is None:
            raise ValueError(
                f"Is a greater {full_name(metric)} better? Pass greater_is_better=True or False."
            )
        score, answers, baselines = scoring(metric, y_true, given, draws, pos_label, labels)
        scores = dict(zip(models, map(score, answers), strict=True))
        constants = {}
        for rule, each in baselines().items():
            try:
                constants[rule] = score(each)
            except ValueError:  # as a deviance does for a constant 0
                constants[rule] = Score(Undefined("the metric refuses a constant answer"), draws)
        columns[full_name(metric)] = standings(full_name(metric), scores, better, constants)
    return Leaderboard(columns, [*on_squares(metrics, y_true, models), assumption(draws)])


def models_by_name(models: Any) -> dict[str, Any]:
    if not hasattr(models, "items") or not len(found := dict(models.items())):
        raise ValueError('Pass the models as a dict, such as {"forest": ..., "line": ...}.')
    return found


def ranked(scores: Scores, greater_is_better: bool) -> list[str]:
    """The names, best first. One with no score comes last."""
    side = -1 if greater_is_better else 1
    return sorted(scores, key=lambda name: (isnan(scores[name].value), side * scores[name].value))


def holm(p_values: Array) -> Array:
    """Corrected so that, of all the tests together, a false winner comes 1 time in 20 at most.

    >>> holm(np.array([0.04, 0.01, 0.03]))
    array([0.06, 0.03, 0.06])
    """
    order = p_values.argsort()
    steps = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(steps, 1)[order.argsort()]


def standings(metric: str, models: Scores, better: bool, baselines: Scores) -> Standings:
    """Only the best baseline gets a row. Luck helps to choose the best, so every pair counts."""
    scores = {name: models[name] for name in ranked(models, better)}
    best, shown = next(iter(scores)), {}
    if baselines:
        rule, taken = ranked(baselines, better)[0], "baseline" in models
        shown = {"doing nothing": _("doing nothing")} if taken else {"baseline": _("baseline")}
        scores |= dict.fromkeys(shown, baselines[rule])
    tests = {(a, b): scores[a].gap(scores[b]) for a, b in combinations(scores, 2)}
    tested = {pair: test for pair, test in tests.items() if not isnan(test.p_value)}
    corrected = holm(np.array([test.p_value for test in tested.values()])).tolist()
    p_values = {b: p for (a, b), p in zip(tested, corrected, strict=True) if a == best}
    estimates = {name: Estimate.of(each.value, each.interval()) for name, each in scores.items()}
    entries = {}
    for name, found in estimates.items():
        value, low, high = found[:3]
        if name in shown and metric.removesuffix("_score") in WITHOUT_LUCK:
            low = high = value
        p, behind = p_values.get(name, nan), (value < scores[best].value) == better
        may_be_best = not (isnan(value) or (p < LEVEL and behind))
        entries[name] = Entry(value, low, high, found.method, p, may_be_best)

    words = spoken(metric)
    methods, remarks = on_intervals(
        [(words, _("{metric} of {label}", metric=words, label=n), estimates[n]) for n in models]
    )
    remarks += [
        _("No verdict on {a} against {b}: {reason}.", a=a, b=shown.get(b, b), reason=p.reason)
        for (a, b), (*_ends, p) in tests.items()
        if a == best and isinstance(p, Undefined) and not isnan(scores[b].value)
    ]
    if baselines:
        remarks.append(_("The baseline for {metric}: {rule}.", metric=words, rule=rule))
    if used := _("; ").join(dict.fromkeys(test.method for test in tested.values())):
        methods.append(_("Test for {metric}: {method}.", metric=words, method=used))
    if isnan(scores[best].value):
        answer = _("On {metric}, no model has a score.", metric=words)
        return Standings(entries, None, shown, answer, remarks, methods)
    return Standings(entries, best, shown, _answer(words, entries, best, shown), remarks, methods)


def _answer(metric: str, entries: dict[str, Entry], best: str, shown: dict[str, str]) -> str:
    others = {shown.get(name, name): each for name, each in entries.items() if name != best}
    found = dict(metric=metric, best=best)
    if any(each.may_be_best and each.p_value < LEVEL for each in others.values()):
        return _("On {metric}, the best model is {best}, and the baseline beats it.", **found)
    if not any(each.p_value <= 1 for each in others.values()):
        return _("On {metric}, {best} scores best, but no gap could be tested.", **found)
    close = [str(name) for name, each in others.items() if each.may_be_best]
    if any(each.value == entries[best].value for each in others.values()):
        return _(
            "On {metric}, no model scores better than {best}, and these rows cannot tell it from "
            "{others}.",
            others=joined(close),
            **found,
        )
    if close:
        return _(
            "On {metric}, {best} scores best of the models, but these rows cannot tell it from "
            "{others}.",
            others=joined(close),
            **found,
        )
    return _("On {metric}, {best} is best, by more than luck usually gives.", **found)
