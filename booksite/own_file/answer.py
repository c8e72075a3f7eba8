"""The answer in a few sentences and one picture."""

from collections import Counter
from math import isnan, nan

import numpy as np

import evalcore as ev
from evalcore.plots.picture import Picture
from evalcore.reports.comparison import spoken
from evalcore.reports.digits import apart, number
from evalcore.reports.result import title
from evalcore.text.words import _

from .asking import named, quoted, some
from .kinds import CLASSES, EXACT, NUMBERS
from .missing import places
from .names import WHEN, says
from .picture import Bar, intervals
from .results import Results

PICTURED = ["accuracy", "balanced accuracy", "precision", "recall", "macro F1", "ROC AUC"]


def main_metric(results: Results) -> str:
    """The plainest one that bears the verdict out."""
    report, ranked_by = results.report, spoken(results.ranking[0]) if results.boards else ""
    order = [key for key in report.listed if title(key) == ranked_by]
    order += ["ROC AUC"] * results.has_only_scores + ["MAE", *report.listed]
    order = [key for key in order if key in report.verdicts] or report.listed
    outcomes = {key: each.sign for key, each in report.verdicts.items()}
    return min(order, key=lambda key: [1, -1, 0].index(outcomes.get(key, 0)))


def answer(results: Results) -> list[str]:
    """The first sentence is the verdict."""
    found = [*on_best(results), *_verdict(results), _score(results), _errors(results)]
    return list(filter(None, found))


def on_best(results: Results) -> list[str]:
    """Which model, and whether another metric would pick another."""
    if not results.boards:
        return []
    first, *others = (each for board in results.boards for each in board.by_metric.items())
    metric, column = first
    best = column.entries.get(column.best or "")
    close = [
        x
        for x, entry in column.entries.items()
        if entry.may_be_best and x != column.best and x in results.program.entries
    ]
    found = dict(best=quoted(column.best), metric=spoken(metric), n=len(results.program.entries))
    if best is None:
        return [column.answer]
    if tied := [x for x in close if column.entries[x].value == best.value]:
        said = [
            _(
                "Of the {n} models, {tied} tie for the best {metric}.",
                tied=named([column.best, *tied]),
                **found,
            )
        ]
    elif close:
        said = [
            _(
                "Of the {n} models, {best} scores best on {metric}, but these rows cannot tell it "
                "from {others}.",
                others=named(close),
                **found,
            )
        ]
    else:
        said = [
            _(
                "Of the {n} models, {best} is best on {metric}, by more than luck usually gives.",
                **found,
            )
        ]
    beaten = [
        (name, each)
        for name, each in others
        if each.best
        and not each.entries[column.best or ""].may_be_best
        and each.entries[each.best].may_be_best
    ]
    for metric, each in beaten[:1]:
        if each.best != column.best:
            said.append(
                _(
                    "On {metric}, though, {best} does better.",
                    metric=spoken(metric),
                    best=quoted(each.best),
                )
            )
    return said


def _verdict(results: Results) -> list[str]:
    verdicts, model = results.report.verdicts, quoted(results.name)
    if not verdicts:
        return []
    wins, doubts, losses = (
        some([title(key) for key, each in verdicts.items() if each.sign == x]) for x in (1, 0, -1)
    )
    found = dict(model=model, wins=wins, doubts=doubts, losses=losses)
    if wins and losses:
        return [
            _("{model} is better than doing nothing on {wins}, but worse on {losses}.", **found)
        ]
    if wins and doubts:
        return [
            _(
                "{model} is better than doing nothing on {wins}, but these rows do not show that "
                "it is on {doubts}.",
                **found,
            )
        ]
    if wins:
        return [
            _("{model} is better than doing nothing, by more than luck usually gives.", **found)
        ]
    if losses and doubts:
        return [_("{model} is worse than doing nothing on {losses}.", **found)]
    if losses:
        return [_("{model} is worse than doing nothing.", **found)]
    return [_("These rows do not show that {model} is better than doing nothing.", **found)]


def _score(results: Results) -> str:
    """The score, how sure it is, and its baseline."""
    row = results.report[key := main_metric(results)]
    is_apart = key in results.report.verdicts and results.report.verdicts[key].sign
    decimals = apart(row.value, row.baseline, row.places) if is_apart else row.places
    metric = _("mean error (MAE)") if key == "MAE" else title(key)
    value = number(row.value, decimals)
    if not isnan(row.low):
        value = _(
            "{value} here, and plausibly {interval} in the long run",
            value=value,
            interval=row.interval,
        )
    if isnan(row.baseline):
        return _(
            "The {metric} of {model} is {value}.",
            metric=metric,
            model=quoted(results.name),
            value=value,
        )
    return _(
        "Its {metric} is {value}; doing nothing ({rule}) gets {baseline}.",
        metric=metric,
        value=value,
        rule=row.baseline_rule,
        baseline=number(row.baseline, decimals),
    )


def _errors(results: Results) -> str:
    truth, predicted = results["truth"], results["prediction"]
    if results.kind == NUMBERS:
        return _misses_by(results, predicted - truth.astype(float))
    if results.kind != CLASSES:
        marks = results["mark"]
        found = dict(fails=int(np.sum(marks == 0)), n=len(marks))
        return _("It fails {fails:,} of {n:,} cases.", **found) if marks.dtype == bool else ""
    if not (wrong := truth != predicted).any():
        return _("It is right in every row, so make sure that it never saw the answers.")
    if results.has_sides:
        c = ev.outcomes(truth == results["positive"], predicted == results["positive"])
        return _(
            "It misses {fn:,} of the {positives:,} cases of {label}, and wrongly flags {fp:,} of "
            "the other {negatives:,}.",
            label=quoted(results["positive"]),
            fn=c.fn,
            positives=c.tp + c.fn,
            fp=c.fp,
            negatives=c.fp + c.tn,
        )
    mistakes = Counter(zip(truth[wrong].tolist(), predicted[wrong].tolist(), strict=True))
    ((actual, called), n), *second = mistakes.most_common(2)
    words = dict(truth=quoted(actual), called=quoted(called), n=n, all=mistakes.total())
    if second and second[0][1] == n:
        return _(
            "One of its commonest mistakes is to answer {called} where the truth is {truth} "
            "({n:,} of {all:,} mistakes).",
            **words,
        )
    return _(
        "Its commonest mistake is to answer {called} where the truth is {truth} ({n:,} of {all:,} "
        "mistakes).",
        **words,
    )


def _misses_by(results: Results, errors: np.ndarray) -> str:
    if not errors.any():
        return _("It is right in every row, so make sure that it never saw the answers.")
    worst, bias = int(abs(errors).argmax()), results.of(np.arange(len(errors)), errors)
    found = dict(
        size=f"{abs(errors[worst]):,.4g}"
        if abs(errors[worst]) < 1000
        else f"{abs(errors[worst]):,.0f}",
        where=places(results.reading.file, results.rows[[worst]]),
        bias=number(abs(bias.value), bias.places),
    )
    if len(errors) > 2 and errors[worst] ** 2 > np.sum(errors**2) / 2:
        return _("One miss, of {size} ({where}), makes most of its squared error.", **found)
    if bias.low > 0:
        return _(
            "It runs high, by {bias} on average, and its worst miss is {size} ({where}).", **found
        )
    if bias.high < 0:
        return _(
            "It runs low, by {bias} on average, and its worst miss is {size} ({where}).", **found
        )
    return _("Its worst miss is {size} ({where}).", **found)


def flattery() -> str:
    return _(
        "A threshold chosen on these rows flatters them. For a score to report, choose it on "
        "other rows."
    )


def cautions(results: Results) -> list[str]:
    found = []
    if any(each.is_chosen for each in results.program.thresholds.values()):
        found.append(flattery())
    if n := int(results.unanswered.sum()):
        found.append(_("Missing answers, which count as wrong: {n:,}.", n=n))
        if results.model.score or results.model.table:
            found.append(_("To judge its scores too, leave those rows out instead."))
    found += on_time(results)
    if results.kind == EXACT and not results["mark"].any():
        found.append(_("No answer matches. Check that both columns write them in the same way."))
    if results.kind == CLASSES:
        known = {*results["truth"].tolist(), results.program.no_answer}
        if strangers := sorted(set(results["prediction"].tolist()) - known):
            found.append(
                _(
                    "Predicted but never true, and so always wrong: {labels}.",
                    labels=named(strangers),
                )
            )
    return found


def on_time(results: Results) -> list[str]:
    """Where each row is much like the one before, the mean is too easy a baseline."""
    if results.kind != NUMBERS or len(truth := results["truth"][results.rows.argsort()]) < 20:
        return []
    naive, steps = ev.mae(truth[1:], truth[:-1]), np.diff(truth.astype(float))
    is_dated = any(says(name, WHEN) for name in results.reading.file.names)
    only_sorted = not is_dated and (steps.min() >= 0 or steps.max() <= 0)
    if only_sorted or naive > 0.7 * (row := results.report["MAE"]).baseline:
        return []
    return [
        _(
            "Repeating the truth of the row before gets an MAE of {value}. If these rows are a "
            "time series, the intervals are too narrow, and that may be the baseline to beat.",
            value=number(naive, row.places),
        )
    ]


def picture(results: Results) -> Picture:
    report, beside = results.report, _("doing nothing")
    if results.boards:
        metric, column = results.ranking
        floor = next((column.entries[name].value for name in column.shown), nan)
        bars = [
            Bar(name, entry.value, entry.low, entry.high, floor)
            for name, entry in column.entries.items()
            if name not in column.shown
        ]
        return intervals(directed(spoken(metric), results), bars, beside, are_shares(results))
    keys = (
        ["MAE", "RMSE"]
        if results.kind == NUMBERS
        else [x for x in PICTURED if x in report.estimates and x in listed(results)]
    )
    bars = [Bar(title(key), *report[key][:4]) for key in keys or report.listed]
    return intervals(directed(results.name, results), bars, beside, are_shares(results))


def listed(results: Results) -> list[str]:
    """Specificity would count an answer that is no class as right, and an average as a class."""
    keys = [key for key in results.report.listed if " of " not in key]
    if results.kind != CLASSES or np.isin(results["prediction"], results["truth"]).all():
        return keys
    unanswered = results.unanswered.any()
    return [x for x in keys if x != "specificity" and not (unanswered and x.startswith("macro"))]


def are_shares(results: Results) -> bool:
    return results.kind != NUMBERS and "mean mark" not in results.report.estimates


def directed(name: str, results: Results) -> str:
    if results.kind == NUMBERS:
        return _("{name} (lower is better)", name=name)
    return _("{name} (higher is better)", name=name)
