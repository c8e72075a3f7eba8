"""Where the model fails: the score for each value of a column, and the worst rows."""

from itertools import pairwise

import numpy as np
from numpy import ndarray as Array

import evalcore as ev
from evalcore.reports.digits import number
from evalcore.reports.result import title
from evalcore.text.words import _
from evalcore.text.writing import shortened

from . import markup, names
from .answer import are_shares, directed
from .asking import NOTHING, as_options, quoted
from .columns import Column, only_rows
from .kinds import CLASSES, NUMBERS
from .markup import Parts
from .picture import Bar, intervals
from .results import Results

MOST_SLICES, WORST_ROWS = 12, 10


def _by_row(results: Results) -> tuple[str, Array]:
    """The metric that is a mean over rows, and each row's part in it."""
    if results.kind == NUMBERS:
        return "MAE", abs(results["truth"].astype(float) - results["prediction"])
    if results.kind == CLASSES:
        return "accuracy", results["truth"] == results["prediction"]
    return results.report.listed[0], results["mark"]


def slices_of(column: Column, rows: Array) -> dict[str, Array]:
    """Each of a few values; the quarters of an amount; or the commonest values, then the rest."""
    codes = column.codes[rows]
    present, sizes = np.unique(codes[codes >= 0], return_counts=True)
    if len(present) > MOST_SLICES and column.is_numeric:
        edges = np.unique(np.quantile(codes[codes >= 0], [0, 0.25, 0.5, 0.75], method="lower"))
        found = {}
        for low, high in pairwise([*edges, present[-1] + 1]):
            inside = np.flatnonzero((low <= codes) & (codes < high))
            ends = [
                column.cells[rows[inside[at]]]
                for at in (codes[inside].argmin(), codes[inside].argmax())
            ]
            ends = [
                f"{float(x):.6g}"
                if len(x) > 10 and x.replace(".", "").lstrip("-").isdecimal()
                else x
                for x in ends
            ]
            found[
                _("{low} to {high}", low=ends[0], high=ends[1]) if ends[0] != ends[1] else ends[0]
            ] = inside
    else:
        largest = np.sort(present[np.argsort(-sizes, kind="stable")[:MOST_SLICES]])
        found = {str(column.labels[at]): np.flatnonzero(codes == at) for at in largest}
        rest = np.flatnonzero((codes >= 0) & ~np.isin(codes, largest))
        found |= {_("(the other {n:,} values)", n=len(present) - len(largest)): rest}
    found |= {_("(no value)"): np.flatnonzero(codes < 0)}
    return {name: inside for name, inside in found.items() if len(inside)}


def add_slices(parts: Parts, results: Results) -> None:
    reading = results.reading
    made = {name for model in reading.models for name in model.columns} | set(reading.rows.kept)
    made |= {reading.rows.stack.column} if reading.rows.stack else set()
    options = {NOTHING: _("(none)")} | as_options(x for x in reading.file.names if x not in made)
    choice = results.program.ask.setting(
        "slice", _("Score each value of this column"), options, NOTHING
    )
    parts.add("slices", parts.live(markup.control(choice)) * (len(options) > 1))
    if choice.answer == NOTHING:
        return
    key, values = _by_row(results)
    file = reading.file if choice.answer in reading.columns else reading.file.with_missing([])
    slices = slices_of(file[choice.answer], results.rows)
    scores = {name: results.of(inside, values) for name, inside in slices.items()}
    order = sorted(scores, key=lambda name: scores[name].value * (-1 if key == "MAE" else 1))
    overall = results.report[key].value
    bars = [Bar(name, *scores[name][:4])._replace(baseline=overall) for name in order]
    about = _("{metric} by {column}", metric=title(key), column=quoted(choice.answer))
    header = [shortened(choice.answer, 30), _("cases"), title(key), _("95% interval")]
    rows = [[shortened(x, 40), len(slices[x]), *scores[x].rounded[:2]] for x in order]
    if results.kind == CLASSES:  # a slice that is nearly all one class is an easy one
        header.append(_("baseline"))
        for row, name in zip(rows, order, strict=True):
            sizes = np.unique(results["truth"][slices[name]], return_counts=True)[1]
            row.append(number(sizes.max() / sizes.sum(), scores[name].places))
    note = _(
        "The worst comes first. Among many values one will look bad by luck alone, so trust the "
        "intervals, not the order."
    )
    parts.add(
        "slices",
        parts.picture(
            "sliced", intervals(directed(about, results), bars, _("all rows"), are_shares(results))
        ),
        parts.table("slices", about, ev.Table(header, rows, [note])),
    )


def _badness(results: Results) -> Array:
    """Above 0 for a row that went wrong. A wrong class is worse the surer the model was."""
    key, values = _by_row(results)
    if key == "MAE":
        return values
    if key == "mean mark":
        return values.max() - values.astype(float)
    sureness = np.zeros(len(values))
    if results.has_score:
        score = results["score"]
        if score.min() < 0 or score.max() > 1:
            score = np.unique(score, return_inverse=True)[1] / max(len(np.unique(score)) - 1, 1)
        sureness = abs((results["truth"] == results["positive"]) - score)
    elif results["probability"] is not None and results.model.table:
        sureness = results["probability"].max(axis=1)
    elif results.model.is_confidence:
        sureness = results.reading.file[results.model.score].values[results.rows]
    return np.where(values, 0, np.where(results.unanswered, 0.5, 1 + sureness - sureness.min()))


def add_worst_rows(parts: Parts, results: Results) -> None:
    reading, sheet, badness = results.reading, results.reading.file.sheet, _badness(results)
    once = np.unique(results.rows, return_index=True)[1]  # in the file's order
    worst = once[np.argsort(-badness[once], kind="stable")][
        : min(WORST_ROWS, np.count_nonzero(badness[once]))
    ]
    if not len(worst):
        return
    model, truth = results.model, [reading.truth.name] if reading.truth else []
    own = [*truth, *filter(None, [model.prediction, model.score])]
    spare = [
        c
        for c in reading.file.sample
        if c.name not in own and not any(c.name in m.columns for m in reading.models)
    ]
    spare.sort(key=lambda c: (not names.is_identifier(c.name), c.is_numeric, -len(c.labels)))
    part = only_rows(sheet, results.rows[worst].tolist())
    cells = part.cells([*own, *(c.name for c in spare[:3])])
    columns = [(name, [*map(short, each)]) for name, each in cells.items()]
    is_cut = results.threshold and results.threshold.is_applied
    if results.kind == CLASSES and (is_cut or not model.prediction):
        columns = [each for each in columns if each[0] != model.prediction]
        columns.insert(1, (_("predicted"), [*map(str, results["prediction"][worst].tolist())]))
    if results.kind == NUMBERS:
        columns.insert(2, (_("off by"), [f"{each:.6g}" for each in badness[worst]]))
    elif model.table and results["probability"] is not None:
        columns.insert(
            2, (_("its score"), [f"{x:.4g}" for x in results["probability"][worst].max(axis=1)])
        )
    header = [
        _("line") if sheet.by_line else _("record"),
        *(shortened(name, 30) for name, _cells in columns),
    ]
    table = ev.Table(header, list(zip(part.lines, *(each for _name, each in columns), strict=True)))
    ranked = len(np.unique(badness[(badness > 0) & ~results.unanswered])) > 1
    about = _("The worst rows") if ranked else _("The first rows that it gets wrong")
    parts.add("worst", markup.heading(about, 3), parts.table("worst", about, table))


def short(cell: str) -> str:
    return shortened(" ".join(cell[:400].split()), 40)
