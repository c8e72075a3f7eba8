"""What a report holds, and the sentences that reports and comparisons share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import isnan, nan
from typing import Any, NamedTuple

from numpy import ndarray as Array

from .._support.tables import ShownAsTable, Table
from .._support.undefined import Undefined
from ..text.words import _
from ..text.writing import percent
from .digits import apart, number, p_text, places, plain_places, span, with_span
from .intervals import Interval
from .jackknife import Draws
from .t_distribution import LEVEL


class _Row(NamedTuple):
    value: float
    low: float
    high: float
    baseline: float
    baseline_rule: str


class Estimate(_Row):
    """It unpacks as the five values of its row. `method` names how its interval was made."""

    method = ""

    @classmethod
    def of(cls, value: float, ends: Interval, baseline: float = nan, rule: str = "") -> "Estimate":
        found = cls(value, ends.low, ends.high, baseline, rule)
        found.method = ends.method
        return found

    @property
    def places(self) -> int:
        if isnan(self.low):
            return plain_places(self.value, self.baseline)
        return places(self.value, self.low, self.high)

    @property
    def interval(self) -> str:
        return span(self.low, self.high, self.places)

    @property
    def rounded(self) -> list[Any]:
        """The score, its interval and its baseline, as the report shows them."""
        return [cell(self.value, self.places), self.interval, cell(self.baseline, self.places)]


def cell(value: float, decimals: int) -> Any:
    """An undefined value stays as it is, so that its table can give the reason."""
    return value if isnan(value) else number(value, decimals)


def title(key: str) -> str:
    """What a metric is called in the reader's language. Its key never changes."""
    metric, of, label = key.partition(" of ")
    name = {
        "accuracy": _("accuracy"),
        "error rate": _("error rate"),
        "balanced accuracy": _("balanced accuracy"),
        "precision": _("precision"),
        "recall": _("recall"),
        "specificity": _("specificity"),
        "average precision": _("average precision"),
        "macro precision": _("macro precision"),
        "macro F1": _("macro F1"),
        "weighted F1": _("weighted F1"),
        "log loss": _("log loss"),
        "Brier score": _("Brier score"),
        "pass rate": _("pass rate"),
        "mean mark": _("mean mark"),
    }.get(metric, metric)
    return _("{metric} of {label}", metric=name, label=label) if of else name


def joined(names: Iterable[str]) -> str:
    return _(", ").join(names)


@dataclass(frozen=True, repr=False)
class Report(ShownAsTable):
    """`report["recall"]` has `.value .low .high .baseline .method`; `.notes` has the sentences."""

    estimates: dict[str, Estimate]
    answer: list[str]
    remarks: list[str]
    methods: list[str]
    listed: list[str]
    verdicts: dict[str, "Verdict"]  # against the baseline, by metric

    def __getitem__(self, metric: str) -> Estimate:
        return self.estimates[metric]

    @property
    def notes(self) -> list[str]:
        return self.answer + self.remarks + self.methods

    def table(self) -> Table:
        header = [_("metric"), _("score"), _("95% interval"), _("baseline"), _("from")]
        rows = [[title(key), *self[key].rounded, self[key].baseline_rule] for key in self.listed]
        width = len(header) if any(row[-1] for row in rows) else 3
        rows = [row[:width] for row in rows]
        return Table(header[:width], rows, self.remarks, self.answer, self.methods)

    def columns(self) -> dict[str, Any]:
        values = zip(*self.estimates.values(), strict=True)
        found = dict(zip(Estimate._fields, values, strict=True))
        methods = [each.method for each in self.estimates.values()]
        return {"metric": list(self.estimates), **found, "method": methods}


def report(
    estimates: dict[str, Estimate],
    verdicts: Sequence["Verdict"],
    summary: list[str],
    remarks: list[str],
    draws: Draws,
    listed: list[str] | None = None,
) -> Report:
    """Adds how each interval was made or why it is missing, and what they all assume."""
    listed = listed or list(estimates)
    made, missing = on_intervals(
        [(title(key.partition(" of ")[0]), title(key), estimates[key]) for key in listed]
    )
    said = [each for each in verdicts if each.is_said]
    answer = [each.answer for each in said] + summary
    methods = [note for each in said for note in each.evidence] + made
    remarks = [*remarks, *missing, assumption(draws)]
    return Report(estimates, answer, remarks, methods, listed, {v.metric: v for v in verdicts})


def on_intervals(estimates: Sequence[tuple[str, str, Estimate]]) -> tuple[list[str], list[str]]:
    """How they were made, and why any is missing. Each comes with its metric and its full name."""
    methods: dict[str, dict[str, None]] = {}
    missing: dict[str, dict[str, None]] = {}
    for metric, name, each in estimates:
        if not isinstance(each.low, Undefined):
            methods.setdefault(each.method, {})[metric] = None
        elif not isnan(each.value):
            missing.setdefault(each.low.reason, {})[name] = None
    return [
        _("Interval for {metrics}: {method}.", metrics=joined(names), method=method)
        for method, names in methods.items()
    ], [
        _("No interval for {metrics}: {reason}.", metrics=joined(names), reason=reason)
        for reason, names in missing.items()
    ]


def assumption(draws: Draws) -> str:
    if draws.grouped:
        return _(
            "This assumes independent groups (here {n:,}) that played no part in training or "
            "choosing a model.",
            n=draws.n,
        )
    return _(
        "This assumes independent rows that played no part in training or choosing a model. Rows "
        "that share a person or a source need groups=; a time series is seldom independent."
    )


def sure_sign(test: Interval, lead: float) -> int:
    """1 for a `lead` that is more than luck, −1 for such a deficit, and 0 for anything else."""
    return (lead > 0) - (lead < 0) if test.p_value < LEVEL else 0


def _against_baseline(key: str, row: Estimate, sign: int) -> str:
    """The model against its baseline, given the `sure_sign` of its lead."""
    decimals = apart(row.value, row.baseline, row.places) if sign else row.places
    found = dict(
        metric=title(key),
        rule=row.baseline_rule,
        value=number(row.value, decimals),
        baseline=number(row.baseline, decimals),
    )
    if sign > 0:
        return _(
            "On {metric}, the model beats its baseline ({rule}): {value} against {baseline}.",
            **found,
        )
    if sign < 0:
        return _(
            "On {metric}, the model is worse than its baseline ({rule}): {value} against "
            "{baseline}.",
            **found,
        )
    return _(
        "On {metric}, these rows cannot tell the model from its baseline ({rule}): {value} "
        "against {baseline}.",
        **found,
    )


class Verdict(NamedTuple):
    metric: str
    sign: int  # 1 if the model beats its baseline, −1 if it loses, 0 if that is not shown
    answer: str
    evidence: list[str]
    is_said: bool = True


def verdict(key: str, row: Estimate, test: Interval, greater_is_better: bool = True) -> Verdict:
    """`test` is of the model's score less its baseline's, on the same rows."""
    if isinstance(test.p_value, Undefined):
        answer = _(
            "On {metric}, there is no verdict against the baseline: {reason}.",
            metric=title(key),
            reason=test.p_value.reason,
        )
        return Verdict(key, 0, answer, [])
    gap = row.value - row.baseline
    sign = sure_sign(test, gap if greater_is_better else -gap)
    evidence = _(
        "The gap in {metric} from its baseline is {gap}, with {p} ({method}).",
        metric=title(key),
        gap=with_span(gap, test.low, test.high),
        p=p_text(test.p_value),
        method=test.method,
    )
    return Verdict(key, sign, _against_baseline(key, row, sign), [evidence, *on_disagreement(test)])


def headlines(first: Verdict, second: Verdict) -> list[Verdict]:
    """The second is said only if it differs from the first, and leads if it is the win."""
    if second.sign == first.sign:
        return [first, second._replace(is_said=False)]
    return [second, first] if second.sign > 0 else [first, second]


def on_disagreement(test: Interval) -> list[str]:
    """Only the Mann-Whitney test is not the one that its interval is made from."""
    leaves_out_0 = not test.low <= 0 <= test.high
    if isnan(test.low) or leaves_out_0 == (test.p_value < LEVEL):
        return []
    return [_("The test and the interval use different methods, and here they disagree.")]


def on_deciding_rows(truth: Array, predictions: Mapping[str, Array]) -> list[str]:
    """Names a row that makes more of a model's squared error than all the others together."""
    notes = []
    for name, predicted in predictions.items():
        squares = (truth - predicted) ** 2
        if len(truth) > 2 and squares.max() > squares.sum() / 2:
            row, share = int(squares.argmax()), squares.max() / squares.sum()
            note = _(
                "One row, at position {row} (counting from 0), makes {share} of the squared "
                "error: the truth is {truth:,.6g} and the prediction {predicted:,.6g}. Look at it "
                "before you trust MSE, RMSE or R².",
                row=row,
                share=_("over 99%") if 0.99 < share < 1 else percent(share),
                truth=truth[row],
                predicted=predicted[row],
            )
            notes.append(_("Model {name}: {note}", name=name, note=note) if name else note)
    return notes
