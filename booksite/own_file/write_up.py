"""A paragraph that could stand in a report."""

from math import isnan

from evalcore.reports.digits import number
from evalcore.reports.result import title
from evalcore.text.words import _

from .account import on_rows, on_threshold
from .answer import main_metric, on_best, on_time
from .asking import quoted
from .results import Results


def write_up(results: Results) -> list[str]:
    """The data, the baseline and the method."""
    report, reading = results.report, results.reading
    row = report[key := main_metric(results)]
    found = dict(model=quoted(results.name), file=reading.upload.name)
    if reading.truth:
        said = [
            _(
                "We compared {model} with the right answers, {truth}, in {file}.",
                truth=quoted(reading.truth.name),
                **found,
            )
        ]
    else:
        said = [_("We took the marks of {model} in {file}.", **found)]
    said += on_rows(results)
    if results.has_sides:
        said += [_("The positive class is {label}.", label=quoted(results["positive"]))]
    said += on_threshold(results)
    if results.threshold and results.threshold.is_chosen:
        said += [_("That threshold was chosen on these same rows, which flatters the result.")]
    said += [_("The {metric} is {value}.", metric=title(key), value=number(row.value, row.places))]
    if not isnan(row.low):
        said += [
            _(
                "Its 95% interval is {interval} ({method}).",
                interval=row.interval,
                method=row.method,
            )
        ]
    if not isnan(row.baseline):
        said += [
            _(
                "The baseline ({rule}) gets {value}.",
                rule=row.baseline_rule,
                value=number(row.baseline, row.places),
            )
        ]
    said += report.verdicts[key].evidence if key in report.verdicts else []
    if results.boards:
        column = results.ranking[1]
        said += [
            on_best(results)[0],
            *column.methods[-1:],
            _("Holm's method allows for the number of pairs."),
        ]
    return [*said, assumption(results), *on_time(results)]


def assumption(results: Results) -> str:
    if results.reading.rows.groups:
        return _(
            "The intervals assume independent groups that played no part in training or choosing "
            "a model."
        )
    return _(
        "The intervals assume independent rows that played no part in training or choosing a model."
    )
