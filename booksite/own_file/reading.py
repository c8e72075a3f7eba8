"""Read a file as the reader means it, or raise the first question that has no answer."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from evalcore._support.cells import Unclear
from evalcore._support.files import Sheet
from evalcore._support.words import _
from evalcore.reports.scoring import LIMIT

from .asking import Interview, Question, Refusal, as_options, quoted
from .columns import Column, File
from .evidence import usual_positive
from .kinds import CLASSES, EXACT, MARKS, NUMBERS, kind_of, require_amounts
from .marks import marks_columns, passing
from .missing import on_missing
from .models import outputs_of
from .rows import Choice, chosen
from .scores import Model, classes_of, models_of, renaming
from .tables import ClassTable
from .truth import MARKED, truth_column

MOST_OUTPUTS = 80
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
    rows: Choice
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
        return list(filter(None, dict.fromkeys(names + self.rows.columns)))


def read(upload: Upload, ask: Interview) -> Reading:
    whole = upload.open(ask)
    truth, kind, outputs, tables = _roles(whole, ask)
    made = whole.load([*outputs, *(name for each in tables for name in each.columns)])
    used = {each.name for each in filter(None, [truth, *made])}
    _refuse_totals(whole.load(sorted(used)))
    choice = chosen(whole, truth, made, kind != NUMBERS, ask)
    if len(outputs) * (len(choice.stack.models) if choice.stack else 1) > MOST_OUTPUTS:
        raise Refusal(
            _(
                "That is over the limit of {n} columns of predictions and scores. Choose fewer.",
                n=MOST_OUTPUTS,
            )
        )
    amounts = kind == NUMBERS or (kind == MARKS and any(c.is_numeric and c.top != 1 for c in made))
    file, wrong = on_missing(whole, choice.among(whole), truth, made, not amounts, ask)
    _with_values(file.load(sorted(used)), ask)
    if truth and kind != NUMBERS and not truth.is_whole:
        file = whole.with_missing(file.missing or [], as_text=sorted(used))
    models = [Model(name, name) for name in outputs]
    reading = Reading(upload, file, kind, truth and file[truth.name], models, choice, wrong)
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

    def sums_up(column: Column, end: int) -> bool:
        if column.values.dtype.kind not in "if" or column.gaps[end] or len(column.known) < 5:
            return False
        own, rest = float(column.known[end]), np.delete(column.known, end).astype(float)
        return own not in rest and bool(np.isclose([rest.sum(), rest.mean()], own, 1e-3, 0).any())

    for end in (0, -1):
        if all(sums_up(each, end) for each in columns):
            raise Refusal(columns[0].file.sheet.totals_at(end))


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
