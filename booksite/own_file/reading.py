"""Read a file as the reader means it, or raise the first question that has no answer."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from evalcore.reports.scoring import LARGEST
from evalcore.text.words import _

from .asking import Interview, Question, Refusal, as_options, quoted
from .columns import Column, File
from .evidence import usual_positive
from .kinds import CLASSES, EXACT, MARKS, NUMBERS, kind_of, require_amounts
from .labels import classes_of, renaming
from .marks import marks_columns, passing
from .missing import on_missing, patchy_scores, require_answers
from .models import outputs_of
from .rows import Choice, chosen
from .scores import Model, models_of
from .tables import ClassTable
from .truth import MARKED, truth_column
from .upload import Upload

MOST_OUTPUTS = 80


@dataclass
class Reading:
    upload: Upload
    file: File
    kind: str
    truth: Column | None
    models: list[Model]
    rows: Choice
    gaps_are_wrong: bool
    chosen: list[str]  # as a model's, whether or not they could be used
    passes: dict[str, list[Any]] | None = None
    positive: Question | None = None  # where there are two classes

    @property
    def classes(self) -> list[Any]:
        return classes_of(self.truth) if self.truth else []

    @property
    def sides(self) -> list[Any]:
        """The positive class, then the other."""
        chosen = self.positive.answer if self.positive else None
        return sorted(self.classes, key=lambda label: str(label) != chosen)

    @property
    def columns(self) -> list[str]:
        names = [
            self.truth.name if self.truth else "",
            *(x for m in self.models for x in m.columns),
        ]
        return list(filter(None, dict.fromkeys(names + self.rows.columns)))


def read(upload: Upload, ask: Interview) -> Reading:
    whole = upload.open(ask)
    truth, kind, outputs, tables = _roles(whole, ask)
    made = whole.load([*outputs, *(name for each in tables for name in each.columns)])
    used = {each.name for each in filter(None, [truth, *made])}
    _refuse_totals([*filter(None, [truth]), *made])
    choice = chosen(whole, truth, made, kind != NUMBERS, ask)
    if len(outputs) * (len(choice.stack.models) if choice.stack else 1) > MOST_OUTPUTS:
        raise Refusal(
            _(
                "That is over the limit of {n} columns of predictions and scores. Choose fewer.",
                n=MOST_OUTPUTS,
            )
        )
    amounts = kind == NUMBERS or (kind == MARKS and any(c.is_numeric and c.top != 1 for c in made))
    counted = choice.among(whole)
    if choice.stack:
        require_answers(
            whole[choice.stack.column],
            counted,
            [whole[name] for name in outputs if whole[name].is_whole],
        )
    if truth and kind == CLASSES and (unwanted := patchy_scores(truth, made, counted, ask)):
        made, used = [each for each in made if each.name not in unwanted], used - unwanted
        outputs = [name for name in outputs if name not in unwanted]
        tables = [each for each in tables if unwanted.isdisjoint(each.columns)]
    file, wrong = on_missing(whole, counted, truth, made, not amounts, ask)
    _with_values(file.load(sorted(used)), ask)
    if truth and kind != NUMBERS and not truth.is_whole:
        _refuse_merging(truth)
        file = whole.with_missing(file.missing or [], as_text=sorted(used))
    models = [Model(name, name) for name in outputs]
    reading = Reading(
        upload, file, kind, truth and file[truth.name], models, choice, wrong, outputs
    )
    _settle_models(reading, tables, ask)
    return reading


def _roles(file: File, ask: Interview) -> tuple[Column | None, str, list[str], list[ClassTable]]:
    """The truth, its kind, and the columns and tables that models made."""
    if (name := truth_column(file, ask)) == MARKED:
        return (
            None,
            MARKS,
            [c.name for c in _with_values(file.load(marks_columns(file, ask)), ask)],
            [],
        )
    (truth,) = _with_values([file[name]], ask)
    outputs, tables = outputs_of(file, truth, ask)
    made = _with_values(file.load(outputs), ask)
    return truth, CLASSES if tables else kind_of(truth, made, ask), outputs, tables


def _settle_models(reading: Reading, tables: list[ClassTable], ask: Interview) -> None:
    file, truth, outputs = reading.file, reading.truth, [each.name for each in reading.models]
    if truth is None:
        reading.passes = passing(file.load(outputs), ask)
    elif reading.kind == NUMBERS:
        require_amounts(truth, file.load(outputs), ask)
    elif reading.kind == EXACT:
        for model in reading.models:
            model.renamed = renaming(truth, file[model.prediction], None)
    elif len(reading.classes) < 2:
        raise Refusal(one_class(truth.name, truth.labels[0]))
    else:
        reading.models = models_of(file, truth, outputs, tables, ask)
        reading.positive = _positive(reading, truth, ask)


def _refuse_totals(columns: list[Column]) -> None:
    """A spreadsheet's row of sums or means need not say that it is one."""

    def sums_up(column: Column, end: int, or_mean: bool) -> bool:
        if column.values.dtype.kind not in "if" or column.gaps[end] or len(column.known) < 5:
            return False
        own, rest = float(column.known[end]), np.delete(column.known, end).astype(float)
        is_mean = or_mean and abs(own - rest.mean()) < 0.002 * rest.std()
        return own not in rest and bool(is_mean or np.isclose(rest.sum(), own, 1e-3, 0))

    for end in (0, -1):
        if sums_up(columns[0], end, False) or all(sums_up(each, end, True) for each in columns):
            raise Refusal(columns[0].file.sheet.totals_at(end))


def _refuse_merging(codes: Column) -> None:
    """1.1 and 1.10 are one number, but may be two codes."""
    first: dict[float, str] = {}
    for cell, value in zip(np.array(codes.cells)[~codes.gaps].tolist(), codes.known, strict=True):
        if first.setdefault(value, cell) != cell:
            raise Refusal(
                _(
                    "{one} and {other} would be read as one class. Write them alike or, if they "
                    "differ, put a letter before each code.",
                    one=quoted(first[value]),
                    other=quoted(cell),
                )
            )


def _with_values(columns: list[Column], ask: Interview) -> list[Column]:
    """The columns, once each is known to hold something, and its decimal mark is settled."""
    for column in columns:
        if not len(column.known):
            raise Refusal(
                _("{column} has no values. Choose another column.", column=quoted(column.name))
            )
        if column.is_numeric and abs(column.known.astype(float)).max() > LARGEST:
            raise Refusal(
                _(
                    "{column} has numbers that are too large to square. Change their units.",
                    column=quoted(column.name),
                )
            )
        if column.is_unclear or column.file.decimal:
            marked = (cell for cell in column.cells if "." in cell or "," in cell)
            cell = column.cells[column.fault.row] if column.fault else next(marked, "")
            if cell and "decimal" not in ask.settled:
                text = _("In numbers such as {cell}, which is the decimal mark?", cell=cell)
                options = {
                    ".": _("The point: 1.250 is a little over one"),
                    ",": _("The comma: 1.250 is over a thousand"),
                }
                ask.one("decimal", text, options, rows=[column.fault.row] if column.fault else [])
    return columns


def one_class(truth: str, label: Any) -> str:
    return _(
        "In every row, {truth} is {label}. Always answering that would be perfect, so these rows "
        "cannot show whether a model is any good. Add cases with other answers.",
        truth=quoted(truth),
        label=quoted(label),
    )


def _positive(reading: Reading, truth: Column, ask: Interview) -> Question | None:
    """The usual one, or the class that the scores are for, or the rarer."""
    classes = reading.classes
    if len(classes) > 2 or any(m.table and len(m.table.columns) > 2 for m in reading.models):
        return None
    owners = [m.owner for m in reading.models if m.score and not m.is_confidence]
    rarer = min(classes, key=lambda label: np.sum(truth.known == label))
    default = next(x for x in [usual_positive(classes), *owners, rarer] if x is not None)
    return ask.setting(
        f"positive {truth.name}", _("The positive class"), as_options(classes), str(default)
    )
