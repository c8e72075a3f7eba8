"""Which column holds the right answers? Or has each row been marked already?"""

from evalcore._support.words import _

from . import names
from .asking import Interview, Refusal, as_options
from .columns import Column, File
from .evidence import (
    agreement,
    as_classes_of,
    both,
    fits,
    has_classes_of,
    is_cut_from,
    is_recoding,
    is_score_for,
    looks_like_confidence,
)
from .marks import marked_columns
from .names import Role, role, says, subject
from .tables import class_tables, matrix

MARKED, ABSENT = " marked", " absent"  # no column's name starts with a space
OUTPUTS = (Role.PREDICTION, Role.PROBABILITY, Role.SCORE, Role.MODEL)
TELLING = 5  # a real model may well be right on fewer different rows than this


def truth_column(file: File, ask: Interview) -> str:
    marks = marked_columns(file)
    likely, sure = _likely(file)
    known = likely[0].name if sure else None
    if marks := [each for each in marks if not (likely and each is likely[0])]:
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


def _likely(file: File) -> tuple[list[Column], bool]:
    """The columns that may be the truth, and whether the first surely is."""
    columns = [each for each in file.sample if each.labels]
    outputs = [each for each in columns if role(each.name) in OUTPUTS]

    def made_for(column: Column) -> list[Column]:
        return [
            each
            for each in outputs
            if each is not column
            and not names.is_aside(each.name, column.name)
            and (role(each.name) in (Role.PREDICTION, Role.MODEL) or is_score_for(column, each))
            and fits(column, each)
        ]

    def has_table(column: Column) -> bool:
        few = column.is_whole and column.n_classes < len(file.names)
        return few and bool(class_tables(file, file[column.name]))

    def fitting(these: list[Column]) -> list[Column]:
        return _one_of_each([each for each in these if made_for(each) or has_table(each)])

    def best(column: Column) -> float:
        return max((agreement(column, each) for each in made_for(column)), default=0)

    def with_role(*roles: Role) -> list[Column]:
        return [each for each in columns if role(each.name) in roles]

    plain = [
        each
        for each in with_role(Role.NONE, Role.WANTED, Role.LABEL)
        if not (role(each.name) is Role.NONE and _is_beside_the_point(each))
    ]
    strength = {each.name: best(each) for each in plain}
    agreeing = sorted((c for c in plain if strength[c.name] > 0.1), key=lambda c: -strength[c.name])

    def outdone(column: Column, by: float) -> bool:
        rivals = [c for c in agreeing if fits(column, c) and not is_recoding(c, column)]
        return any(strength[each.name] > by for each in rivals)

    if named := with_role(Role.TRUTH):
        if found := fitting(named):
            return found, len(found) == 1 and (best(found[0]) > 0 or not outdone(found[0], 0.3))
        twins = [each for each in with_role(Role.WANTED) if fits(named[0], each)]
        found = _one_of_each([*named, *twins, *agreeing])
        return found, len(found) == 1 and not twins
    subjects = {subject(each.name) for each in outputs if role(each.name) is not Role.MODEL}
    predicted = [
        c for c in plain + with_role(Role.SCORE) if subject(c.name) in subjects - {frozenset()}
    ]
    if found := fitting(predicted) or fitting(with_role(Role.WANTED, Role.LABEL)):
        first = found[0]
        doubted = first not in predicted and made_for(first) and outdone(first, best(first))
        alone = len(found) == 1 and not doubted
        likely = list(dict.fromkeys(found + agreeing))
        return likely, alone and not _is_models_own(file, first, made_for(first))
    tabled = [each for each in plain if not each.is_numeric and has_table(each)]
    if len(found := _one_of_each(list(dict.fromkeys(agreeing + tabled)))) != 1:
        return found, False
    first, made = found[0], made_for(found[0])
    # Any yes-or-no feature would have the classes of a yes-or-no prediction.
    telling = first.n_classes > 2 or (not first.is_numeric and not set(first.keys) & {0, "no"})
    unnamed = any(
        role(c.name) is Role.PREDICTION and not subject(c.name) and not is_score_for(first, c)
        for c in made
    )
    by_name = first in tabled and any(each.classes for each in class_tables(file, file[first.name]))
    clear = by_name or (
        telling and unnamed and strength[first.name] > (0.5 if first.is_numeric else 0.2)
    )
    return found, clear and not _is_models_own(file, first, made)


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


def _is_models_own(file: File, column: Column, outputs: list[Column]) -> bool:
    """Whether this may be the model's answer once more, which would make the model perfect."""
    own = as_classes_of(column, column)
    if role(column.name) is not Role.LABEL and len(set(file.sample.sheet.rows)) < TELLING:
        return False
    if predictions := [each for each in outputs if not is_score_for(column, each)]:
        return any((own == as_classes_of(column, c))[both(column, c)].all() for c in predictions)
    for score in outputs:
        if is_cut_from(column, score) or looks_like_confidence(score):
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
        if fits(truth, each) and each not in marks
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
