"""What follows the answer: the scores, the errors, the threshold and the curves."""

from math import isfinite

import numpy as np

import evalcore as ev
from evalcore.plots.of_classes import MOST_DRAWN
from evalcore.plots.of_scores import LINES
from evalcore.reports.comparison import spoken
from evalcore.reports.digits import with_span
from evalcore.reports.leaderboard import Entry
from evalcore.reports.result import Estimate, on_intervals, title
from evalcore.text.words import _
from evalcore.text.writing import exactly, shortened

from . import markup
from .answer import flattery, listed
from .asking import quoted
from .kinds import CLASSES, NUMBERS
from .markup import Parts, heading, paragraph
from .results import Results
from .write_up import assumption

MOST_CLASSES = 20


def add_models(parts: Parts, results: Results) -> None:
    if not results.boards or not results.focus:
        return
    columns = {name: each for board in results.boards for name, each in board.by_metric.items()}
    first = results.ranking[1]

    def cell(entry: Entry) -> str:
        return "* " * entry.may_be_best + with_span(*entry[:3])

    rows = [
        [
            shortened(first.shown.get(name, name), 60),
            *(cell(each.entries[name]) for each in columns.values()),
        ]
        for name in first.entries
    ]
    notes = [
        _(
            "In brackets, the 95% interval. * marks the best, and each model that is not shown to "
            "be worse."
        ),
        *(note for each in columns.values() for note in each.remarks[-6:]),
    ]
    cuts = {x: each.value for x, each in results.program.thresholds.items() if each.is_applied}
    notes += [
        _("The threshold of {model}: {value}.", model=quoted(name), value=exactly(value or 0))
        for name, value in cuts.items()
    ]
    table = ev.Table([_("model"), *map(spoken, columns)], rows, notes)
    terms = {title(term): term for term in parts.lessons if title(term) in table.header}
    parts.add(
        "models", heading(_("The models")), parts.table("models", _("The models"), table, terms)
    )
    parts.add("models", parts.live(markup.control(results.focus)))


def add_scores(parts: Parts, results: Results) -> None:
    report, keys = results.report, listed(results)
    header = [_("metric"), _("score"), _("95% interval"), _("baseline"), _("from")]
    width = len(header) if report.verdicts else 3
    rows = [
        [title(key), *report[key].rounded, shortened(report[key].baseline_rule, 40)][:width]
        for key in keys
    ]
    methods, missing = on_intervals([(title(key), title(key), report[key]) for key in keys])
    terms = {title(key): key for key in keys} | {header[2]: "interval", header[3]: "baseline"}
    about = _("The scores of {model}", model=quoted(results.name))
    table = ev.Table(header[:width], rows, [*missing, assumption(results)])
    parts.add("scores", heading(about), parts.table("scores", about, table, terms))
    if methods:
        parts.add(
            "scores",
            markup.folded("methods", _("How the intervals were made"), paragraph(*methods)),
        )


def add_errors(parts: Parts, results: Results) -> None:
    show = results.program.show
    parts.add("errors", heading(_("Where it fails")))
    if results.kind == NUMBERS:
        parts.add(
            "errors", parts.picture("residuals", show("ev.plots.residuals(truth, prediction)"))
        )
    if results.kind != CLASSES:
        return
    labels, sizes = np.unique(results["truth"], return_counts=True)
    if len({*labels.tolist(), *results["prediction"].tolist()}) <= MOST_DRAWN:
        parts.add(
            "errors", parts.picture("matrix", show("ev.plots.confusion_matrix(truth, prediction)"))
        )
    if "recall" in results.report.estimates:  # there is a positive class
        return
    report, keys = results.report, ["recall", "precision", "F1"]
    cases = dict(zip(labels.tolist(), sizes.tolist(), strict=True))
    worst = sorted(cases, key=lambda label: report[f"F1 of {label}"].value)[:MOST_CLASSES]
    rows = [
        [
            shortened(str(x), 40),
            cases[x],
            *(_with_interval(report[f"{key} of {x}"]) for key in keys),
        ]
        for x in worst
    ]
    note = _(
        "The worst {shown:,} of {n:,} classes, by F1. In brackets, the 95% interval.",
        shown=len(worst),
        n=len(cases),
    )
    if len(worst) == len(cases):
        note = _("The worst class comes first. In brackets, the 95% interval.")
    table = ev.Table([_("class"), _("cases"), *map(title, keys)], rows, [note])
    parts.add("errors", parts.table("classes", _("Each class"), table))


def _with_interval(row: Estimate) -> object:
    """An undefined value stays as it is, so that its table can give the reason."""
    return with_span(*row[:3]) if isfinite(row[0]) else row[0]


def add_threshold(parts: Parts, results: Results, with_lab: bool) -> None:
    if not (threshold := results.threshold) or not results.has_score:
        return
    value, label = threshold.value, quoted(results["positive"])
    if value is None:
        lead = _(
            "No threshold on the scores gives the file's own predictions, which this report uses. "
            "To cut the scores instead, give a threshold or a price."
        )
    elif parts.is_saved:
        lead = _(
            "The line opens at the threshold of this report. On this saved page, moving it "
            "changes only the lab."
        )
    else:
        lead = _(
            "Move the line, and the whole report follows. A case counts as {label} from the line "
            "up.",
            label=label,
        )
    parts.add("threshold", heading(_("The threshold")), paragraph(lead))
    if value is not None:
        start = (
            "threshold"
            if threshold.miss and not results.boards
            else repr(value).replace("inf", "float('inf')")
        )
        call = f"ev.labs.threshold(truth, score, positive, start={start})"
        key = markup.keyed(threshold.key)
        if with_lab:
            parts.add(
                "lab",
                f"<div data-unlinked {key}>{results.program.show(call).html()}</div>",
            )
        else:
            results.program.shown.append(call)
    shown = exactly(value) if value is not None and isfinite(value) else ""
    price = exactly(threshold.miss) if threshold.miss else ""
    forms = markup.number_form(threshold.key, _("Threshold"), shown, _("Use it"))
    forms += markup.number_form(
        f"{threshold.key} miss",
        _("Or: how many false alarms is one miss as bad as?"),
        price,
        _("Find the cheapest threshold"),
        'min="0.000001"',
    )
    if threshold.is_chosen:
        words = (
            _("Back to the file's predictions") if results.model.prediction else _("Start again")
        )
        forms += markup.forget(threshold.key, words)
    parts.add("price", parts.live(f'<div class="ev-settings">{forms}</div>'))
    if threshold.is_chosen:
        c = ev.outcomes(
            results["truth"] == results["positive"], results["prediction"] == results["positive"]
        )
        cost = [
            _(
                "That gives {fn:,} misses and {fp:,} false alarms, the cheapest that these rows "
                "allow at that price.",
                fn=c.fn,
                fp=c.fp,
            )
        ]
        parts.add("price", paragraph(*cost * bool(threshold.miss), flattery(), style="ev-caution"))


def add_curves(parts: Parts, results: Results) -> None:
    show, model = results.program.show, results.model
    if results.has_score:
        every = results["scores"] or {}
        scores = "scores" if 1 < len(every) <= len(LINES) else "score"
        curves = show(f"ev.plots.curves(truth, {scores}, positive)")
        parts.add("curves", heading(_("Every threshold at once")), parts.picture("curves", curves))
        if results["score"].min() >= 0 and results["score"].max() <= 1:
            bands = show("ev.plots.calibration(truth, score, positive)")
            parts.add(
                "curves",
                heading(_("Can you believe the risks?")),
                parts.picture("calibration", bands),
            )
    elif results.kind == CLASSES and model.is_confidence and not results.unanswered.any():
        column = results.reading.file[model.score]
        right, sure = (
            results["truth"] == results["prediction"],
            column.values[results.rows] / column.top,
        )
        lead = _(
            "Here a case is positive when the prediction is right, and its stated risk is "
            "{column}.",
            column=quoted(model.score),
        )
        bands = ev.plots.calibration(right, sure)
        parts.add(
            "curves",
            heading(_("Is it as sure as it should be?")),
            paragraph(lead),
            parts.picture("calibration", bands),
        )
