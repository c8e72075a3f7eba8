"""Which column holds the right answers? Or has each row been marked already?"""

from evalcore.text.words import _

from . import names
from .asking import Interview, Refusal, as_options
from .columns import Column, File
from .evidence import (
    MOST,
    MUCH,
    NO,
    SOME,
    agreement,
    as_classes_of,
    both,
    fits,
    has_classes_of,
    is_cut_from,
    is_like_an_output,
    is_recoding,
    is_score_for,
    looks_like_confidence,
)
from .marks import marked_columns
from .names import Role, role, says, subject
from .tables import MADE, ClassTable, class_tables, matrix

MARKED, ABSENT = " marked", " absent"
TELLING = 5  # a real model may well be right on fewer different rows than this


Likely = tuple[list[Column], bool]  # the columns that may be the truth; whether the first surely is


def truth_column(file: File, ask: Interview) -> str:
    search, marks = Search(file), marked_columns(file)
    likely, sure = search.named() or search.half_named() or search.unnamed()
    known = likely[0].name if sure else None
    if marks := [each for each in marks if not (likely and each is likely[0])]:
        likely = likely or [each for each in marks if _is_predicted(file.sample, each, marks)]
        known = _beside_marks(file.sample, likely, sure, marks)
    counters = {
        c.name: _("{name} (row numbers)", name=c.name[:60])
        for c in file.sample
        if c.counts_rows and c not in likely
    }
    others = [name for name in file.names if name not in counters]
    options = (
        as_options([*(each.name for each in likely), *others])
        | counters
        | {
            MARKED: _("None: each row is already marked, as pass or fail"),
            ABSENT: _("None: the file has no right answers"),
        }
    )
    truth = ask.one("truth", _("Which column holds the right answers?"), options, known)
    if truth == ABSENT:
        raise Refusal(
            _(
                "Predictions cannot be scored without the right answers. Add a column that says "
                "what really happened in each row, then pick the file again."
            )
        )
    return truth


class Search:
    """The weaker a column's name, the more its values must show."""

    def __init__(self, file: File) -> None:
        self.file, self.columns = file, [each for each in file.sample if each.labels]
        self.outputs = self.with_role(*MADE, Role.MODEL)
        self.plain = self.with_role(Role.WANTED, Role.LABEL) + [
            each for each in self.with_role(Role.NONE) if not _is_beside_the_point(each)
        ]
        self.strength = {each: self.best_agreement(each) for each in self.plain}
        agreeing = (each for each in self.plain if self.strength[each] > SOME)
        self.agreeing = sorted(agreeing, key=lambda each: -self.strength[each])

    def named(self) -> Likely | None:
        """Such as `actual` or `y_true`."""
        if not (named := self.with_role(Role.TRUTH)):
            return None
        if found := self.fitting(named):
            found = _one_of_each(found + self.predicted(Role.PREDICTION))
            doubted = not self.best_agreement(found[0]) and self.is_outdone(found[0], MUCH)
            return found, len(found) == 1 and not doubted
        # Beside `expected`, `actual` is what the model gave.
        twins = [each for each in self.with_role(Role.WANTED) if fits(named[0], each)]
        found = _one_of_each([*named, *twins, *self.agreeing])
        return found, len(found) == 1 and not twins

    def half_named(self) -> Likely | None:
        """Such as `price` beside `predicted_price`, or else `target` or `label`."""
        predicted = self.predicted(*MADE)
        if not (found := predicted or self.fitting(self.with_role(Role.WANTED, Role.LABEL))):
            return None
        answers = [each for each in found if any(self.is_answer_beside(c, each) for c in found)]
        found = [each for each in found if each not in answers]
        first, made = found[0], self.made_for(found[0])
        doubted = not predicted and made and self.is_outdone(first, self.best_agreement(first))
        has_twin = answers or (predicted and not all(is_score_for(first, each) for each in made))
        is_own = not has_twin and _is_models_own(self.file, first, made)
        sure = len(found) == 1 and not doubted and not is_own
        return list(dict.fromkeys(found + self.agreeing)), sure

    def unnamed(self) -> Likely:
        """The only column that has a prediction's classes or range, and agrees with it."""
        tabled = [each for each in self.plain if not each.is_numeric and self.tables(each)]
        if len(found := _one_of_each(list(dict.fromkeys(self.agreeing + tabled)))) != 1:
            return found, False
        first, made = found[0], self.made_for(found[0])
        # Any yes-or-no feature has the classes of a yes-or-no prediction.
        telling = first.n_classes > 2 or not (first.is_numeric or set(first.keys) & NO)
        predicted = any(
            role(c.name) is Role.PREDICTION and not subject(c.name) and not is_score_for(first, c)
            for c in made
        )
        clear = (
            telling and predicted and self.strength[first] > (MOST if first.is_numeric else MUCH)
        )
        clear |= first in tabled and any(each.classes for each in self.tables(first))
        return found, clear and not _is_models_own(self.file, first, made)

    def predicted(self, *roles: Role) -> list[Column]:
        """Those that an output is named after."""
        return _one_of_each(
            [
                column
                for column in self.plain + self.with_role(Role.SCORE)
                if subject(column.name)
                and any(
                    subject(each.name) == subject(column.name) and role(each.name) in roles
                    for each in self.made_for(column)
                )
            ]
        )

    def with_role(self, *roles: Role) -> list[Column]:
        return [each for each in self.columns if role(each.name) in roles]

    def made_for(self, column: Column) -> list[Column]:
        return [
            each
            for each in self.outputs
            if each is not column
            and not names.is_aside(each.name, column.name)
            and (role(each.name) in (Role.PREDICTION, Role.MODEL) or is_score_for(column, each))
            and fits(column, each)
        ]

    def tables(self, column: Column) -> list[ClassTable]:
        few = column.is_whole and column.n_classes < len(self.file.names)
        return class_tables(self.file, self.file[column.name]) if few else []

    def fitting(self, columns: list[Column]) -> list[Column]:
        found = [each for each in columns if self.made_for(each) or self.tables(each)]
        return _one_of_each(sorted(found, key=lambda each: -self.best_agreement(each)))

    def best_agreement(self, column: Column) -> float:
        return max((agreement(column, each) for each in self.made_for(column)), default=0)

    def is_answer_beside(self, truth: Column, label: Column) -> bool:
        """As PyCaret's `Label` is, beside `target` and `Score`."""
        if role(truth.name) is not Role.WANTED or role(label.name) is not Role.LABEL:
            return False
        made = self.made_for(label)
        only_scores = all(is_score_for(label, each) for each in made)
        return only_scores and any(_gives_away(label, each) for each in made)

    def is_outdone(self, column: Column, by: float) -> bool:
        rivals = [
            each
            for each in self.agreeing
            if fits(column, each)
            and not (is_score_for(column, each) or is_recoding(each, column))
            and not self.is_answer_beside(column, each)
        ]
        return any(self.strength[each] > by for each in rivals)


def _is_predicted(file: File, mark: Column, marks: list[Column]) -> bool:
    """A column called `correct` may be the truth, as when a model predicts who will be correct."""
    return any(
        (role(each.name) is Role.PREDICTION and fits(mark, each))
        or (agreement(mark, each) > SOME and is_like_an_output(mark, each))
        for each in file
        if each not in marks and not names.is_aside(each.name, mark.name)
    )


def _is_beside_the_point(column: Column) -> bool:
    name = column.name
    return names.is_identifier(name) or column.counts_rows or names.is_aside(name, "")


def _one_of_each(columns: list[Column]) -> list[Column]:
    """Where a class is given as a word and as a number, the word is kept."""
    kept: list[Column] = []
    for column in columns:
        twin = next((at for at, each in enumerate(kept[:20]) if is_recoding(each, column)), None)
        if twin is None:
            kept.append(column)
        elif kept[twin].is_numeric and not column.is_numeric:
            kept[twin] = column
    return kept


def _gives_away(labels: Column, score: Column) -> bool:
    """Whether the score shows that these labels came from the model."""
    return is_cut_from(labels, score) or looks_like_confidence(score)


def _is_models_own(file: File, column: Column, outputs: list[Column]) -> bool:
    """Whether this may be the model's answer once more, which would make the model perfect."""
    own = as_classes_of(column, column)
    if role(column.name) is not Role.LABEL and len(set(file.sample.sheet.rows)) < TELLING:
        return False
    if predictions := [each for each in outputs if not is_score_for(column, each)]:
        return any((own == as_classes_of(column, c))[both(column, c)].all() for c in predictions)
    if any(_gives_away(column, score) for score in outputs):
        return True
    for table in class_tables(file, file[column.name]):
        values, rows = matrix(file.sample, table)
        pairs = set(zip(values.argmax(axis=1)[rows].tolist(), own[rows].tolist(), strict=True))
        if len(pairs) == column.n_classes:
            return True
    return False


def _beside_marks(file: File, likely: list[Column], sure: bool, marks: list[Column]) -> str | None:
    """Marks stand in for the truth, unless they only repeat what it and a prediction show."""
    if not sure:
        return None if likely else MARKED
    truth = likely[0]
    predictions = [
        each
        for each in file
        if each is not truth and role(each.name) in (Role.PREDICTION, Role.LABEL, Role.MODEL)
        if fits(truth, each) and not says(each.name, names.CHECKED)
    ]
    checks = [c for c in marks if says(c.name, names.CHECKED) and "top" not in names.words(c.name)]
    if not predictions and not any(role(each.name) is Role.PROBABILITY for each in file):
        return MARKED if checks else None
    if not checks or not any(has_classes_of(truth, each) for each in predictions):
        return None if checks and predictions and truth.n_classes > 2 else truth.name

    def repeats(mark: Column, prediction: Column) -> bool:
        rows = both(truth, prediction) & ~mark.gaps
        right = as_classes_of(truth, truth) == as_classes_of(truth, prediction)
        pairs = set(zip(right[rows].tolist(), mark.codes[rows].tolist(), strict=True))
        return len(pairs) == len(set(right[rows].tolist())) == len(set(mark.codes[rows].tolist()))

    if not any(repeats(mark, each) for mark in checks for each in predictions):
        return None
    return truth.name if 2 * truth.n_classes <= len(truth.known) else MARKED
