"""Read a file as the reader means it, or raise the first question that has no answer."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from evalcore._support.cells import Unclear
from evalcore._support.files import Sheet
from evalcore._support.words import _
from evalcore.reports.scoring import LIMIT

from . import rows
from .asking import Interview, Question, Refusal, as_options, named, quoted
from .columns import Column, File
from .evidence import usual_positive
from .marks import marks_columns, passing
from .models import CLASSES, EXACT, MARKS, NUMBERS, kind_of, outputs_of
from .scores import Model, classes_of, models_of, renaming
from .tables import ClassTable
from .truth import MARKED, truth_column

UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be")


class Upload:
    """A file's bytes, and each way in which they have been read."""

    def __init__(self, name: str, content: bytes) -> None:
        self.name, self.content = name, content
        self._sheets: dict[Any, Sheet] = {}
        self._files: dict[Any, File] = {}
        self.options: dict[str, Any] = {}  # of `read_table`, for the latest way
        self.file: File | None = None

    def _sheet(self, encoding: str | None, header: bool | None) -> Sheet:
        if (encoding, header) not in self._sheets:
            try:
                self._sheets[encoding, header] = Sheet(self.content, encoding, header)
            except Unclear:
                raise
            except ValueError as error:
                raise Refusal(str(error)) from None
        return self._sheets[encoding, header]

    def _first(self, encoding: str | None) -> tuple[Sheet, str | None]:
        """The sheet as it is read unasked, and whether it then has a header."""
        try:
            sheet = self._sheet(encoding, None)
        except Unclear:
            return self._sheet(encoding, False), None
        return sheet, str(sheet.has_header)

    def open(self, ask: Interview) -> File:
        self.file, encoding, header = None, None, None
        sheet, has_header = self._first(None)
        if sheet.encoding not in UNICODE:
            found = "cp1252" if sheet.encoding == "cp1252" else "gb18030"
            text = _("The file is not in UTF-8. If its words look garbled, which encoding has it?")
            if (chosen := ask.one("encoding", text, encodings(), found)) != found:
                sheet, has_header = self._first(encoding := chosen)
        self.file = self._file(sheet, None)
        if not sheet.is_json:
            text = _("Does the first row hold the names of the columns?")
            options = {"True": _("Yes, names"), "False": _("No, it is a case like the others")}
            if (chosen := ask.one("header", text, options, has_header)) != has_header:
                sheet = self._sheet(encoding, header := chosen == "True")
        decimal = ask.answers.get("decimal") if ask.answers.get("decimal") in (".", ",") else None
        self.options = dict(header=header, decimal=decimal, encoding=encoding)
        self.file = self._file(sheet, decimal)
        return self.file

    def _file(self, sheet: Sheet, decimal: str | None) -> File:
        return self._files.setdefault((sheet, decimal), File(sheet, decimal))


def encodings() -> dict[str, str]:
    return {
        "gb18030": _("Simplified Chinese (GBK)"),
        "cp950": _("Traditional Chinese (Big5)"),
        "cp1252": _("Western European"),
        "cp1250": _("Central European"),
        "cp1251": _("Cyrillic"),
        "cp1254": _("Turkish"),
        "cp932": _("Japanese (Shift JIS)"),
        "cp949": _("Korean"),
    }


@dataclass
class Reading:
    upload: Upload
    file: File
    kind: str
    truth: Column | None
    models: list[Model]
    kept: dict[str, object]  # only rows with these values count
    stack: rows.Stack | None
    groups: str
    gaps_are_wrong: bool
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
        names += [
            *self.kept,
            self.groups,
            *([self.stack.column, self.stack.case] if self.stack else []),
        ]
        return list(filter(None, dict.fromkeys(names)))


def read(upload: Upload, ask: Interview) -> Reading:
    file = upload.open(ask)
    name = truth_column(file, ask)
    tables: list[ClassTable] = []
    if name == MARKED:
        truth, kind, outputs = None, MARKS, marks_columns(file, ask)
    else:
        truth = _with_values([file[name]], ask)[0]
        outputs, tables = outputs_of(file, truth, ask)
    made = _with_values(file.load([*outputs, *(x for each in tables for x in each.columns)]), ask)
    if truth:
        kind = CLASSES if tables else kind_of(truth, made, ask)
    used = {name, *(each.name for each in made)}
    kept = rows.held_out(file, used, ask)
    stack = rows.stacking(file, truth, used, kept, ask)
    if len(outputs) * (len(stack.models) if stack else 1) > 2 * rows.MOST_MODELS:
        raise Refusal(
            _(
                "That is over the limit of {n} columns of predictions and scores. Choose fewer.",
                n=2 * rows.MOST_MODELS,
            )
        )
    counted = rows.among(file, kept)
    amounts = kind == NUMBERS or (kind == MARKS and any(c.is_numeric and c.top != 1 for c in made))
    file, wrong = rows.on_missing(file, counted, truth, made, not amounts, not amounts, ask)
    truth = _with_values([file[name]], ask)[0] if truth else None
    made = _with_values(file.load(each.name for each in made), ask)
    reading = Reading(
        upload, file, kind, truth, [Model(x, x) for x in outputs], kept, stack, "", wrong
    )
    if truth is None:
        reading.passes = passing(made, ask)
    elif kind == NUMBERS:
        _require_numbers([truth, *made])
    elif kind == EXACT:
        for model in reading.models:
            model.renamed = renaming(truth, file[model.prediction], None)
    else:
        _require_two_classes(truth)
        reading.models = models_of(file, truth, outputs, tables, ask)
        reading.positive = _positive(reading, truth, ask)
    if stack:
        counted = counted & (file[stack.column].values == stack.models[0])
    reading.groups = rows.grouping(
        upload.file or file, counted, used | set(kept) | {stack.column if stack else ""}, ask
    )
    return reading


def _with_values(columns: list[Column], ask: Interview) -> list[Column]:
    """The columns, once each is known to hold something, and its decimal mark is settled."""
    for column in columns:
        if not len(column.known):
            raise Refusal(
                _("{column} has no values. Choose another column.", column=quoted(column.name))
            )
        if column.is_numeric and abs(column.known.astype(float)).max() > LIMIT:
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


def _require_numbers(columns: list[Column]) -> None:
    for column in columns:
        if not column.is_numeric:
            raise Refusal(
                _(
                    "{column} holds text, such as {values}. Choose a column of numbers.",
                    column=quoted(column.name),
                    values=named(column.labels[-2:]),
                )
            )


def _require_two_classes(truth: Column) -> None:
    if len(classes_of(truth)) < 2:
        raise Refusal(one_class(truth.name, truth.labels[0]))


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
