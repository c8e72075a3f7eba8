"""Which columns did a model make?"""

from evalcore.text.words import _

from . import names
from .asking import Interview, Refusal, as_options, quoted
from .columns import Column, File
from .evidence import (
    SOME,
    agreement,
    both,
    fits,
    has_classes_of,
    is_cut_from,
    is_like_an_output,
    is_recoding,
    is_score_for,
)
from .kinds import FEW_CLASSES
from .names import Role, role, stem, subject
from .tables import MADE, ClassTable, class_tables, mentions
from .truth import Likely


def outputs_of(file: File, truth: Column, ask: Interview) -> tuple[list[str], list[ClassTable]]:
    """The single columns that models made, and their tables with a column for each class."""
    tables = {f" {each.name}": each for each in class_tables(file, truth)}
    taken = {truth.name, *(name for each in tables.values() for name in each.columns)}
    others = [each for each in file.sample if each.name not in taken and each.labels]
    own = [key for key, each in tables.items() if each.classes or role(each.name) is not Role.NONE]
    found, sure = _likely(file.sample[truth.name], others, len(own))
    likely = [each.name for each in found]
    options = {
        key: _("{name} ({n:,} columns)", name=each.name[:60], n=len(each.columns))
        for key, each in tables.items()
    } | as_options([*likely, *(name for name in file.names if name not in taken)])
    if not options:
        raise Refusal(
            _(
                "The file has no column besides {truth}. Add one for the model's predictions.",
                truth=quoted(truth.name),
            )
        )
    text = _("Which columns did a model make? Tick each prediction and each score.")
    chosen = ask.several(f"models {truth.name}", text, options, own + likely, sure)
    return [x for x in chosen if x not in tables], [tables[x] for x in chosen if x in tables]


def _likely(truth: Column, columns: list[Column], tables: int) -> Likely:
    rivals = [c for c in columns if role(c.name) is Role.TRUTH and not is_recoding(truth, c)]
    others = [
        each
        for each in columns
        if role(each.name) is not Role.TRUTH
        and not names.is_aside(each.name, truth.name)
        and not names.is_identifier(each.name)
        and not (each.counts_rows and role(each.name) is Role.NONE)
    ]
    usable, is_its = _for_this_truth(truth, rivals, [c for c in others if fits(truth, c)])
    found, sure = (
        _by_name(truth, usable, tables)
        or _by_values(truth, usable, others)
        or _unlike(truth, others)
    )
    apart = any(both(found[0], c).sum() < min(len(found[0].known), len(c.known)) / 2 for c in found)
    return found, is_its and sure and not apart  # as `train_pred` and `test_pred` are


def _for_this_truth(truth: Column, rivals: list[Column], usable: list[Column]) -> Likely:
    """A file may predict several things, each with a truth of its own."""
    own = [
        each for each in usable if subject(truth.name) and subject(truth.name) <= stem(each.name)
    ]
    if own and rivals:
        return own, True
    if own and role(truth.name) is Role.NONE:
        return [each for each in usable if each in own or not subject(each.name)], True
    if own and any(role(c.name) is Role.PREDICTION and subject(c.name) for c in {*usable} - {*own}):
        return usable, False
    return usable, not any(fits(rival, each) for rival in rivals for each in usable)


def _by_name(truth: Column, usable: list[Column], tables: int) -> Likely | None:
    """Those named as predictions or scores, and whether any other may be a model's too."""
    alike = [each for each in usable if not is_score_for(truth, each)]
    predictions = _distinct([each for each in alike if role(each.name) is Role.PREDICTION])
    scores = [c for c in usable if c not in alike and _is_models_score(truth, c, predictions)]
    if not (predictions or scores or tables):
        return None
    rest = [c for c in usable if c not in predictions + scores and is_like_an_output(truth, c)]
    rest = [c for c in rest if role(c.name) is not Role.PREDICTION and not is_recoding(truth, c)]
    agreeing = [each for each in rest if agreement(truth, each) > SOME]
    if not predictions:  # beside the truth and a score, `label` is what the model said
        predictions = [c for c in agreeing if role(c.name) is Role.LABEL and c in alike][:1]
    models = [
        each
        for each in rest
        if role(each.name) is Role.MODEL
        and (_names_only_a_model(each, truth) or (each in agreeing and has_classes_of(truth, each)))
    ]
    found = list(dict.fromkeys(predictions + scores + models))
    best = max((agreement(truth, each) for each in found), default=0)
    unplaced = [
        each
        for each in rest
        if each not in found
        and (
            names.names_a_model(each.name)
            or (each in agreeing and _may_be_a_model(truth, each, best))
        )
    ]
    strays = [each for each in scores if _is_stray(truth, each, predictions)]
    sure = not unplaced and not (strays and len(scores) + tables > len(predictions) > 0)
    return found + unplaced, sure


def _names_only_a_model(column: Column, truth: Column) -> bool:
    return not any(map(str.isalpha, subject(column.name) - stem(truth.name)))


def _may_be_a_model(truth: Column, column: Column, best: float) -> bool:
    """A feature may be 0 or 1 too, but it seldom stands alone and predicts as well as a model."""
    if (truth.n_classes > FEW_CLASSES and truth.is_numeric) or not has_classes_of(truth, column):
        return False
    features = sum(role(name) is Role.NONE for name in truth.file.names)
    return not truth.is_numeric or (features <= 3 and agreement(truth, column) > 0.8 * best)


def _by_values(truth: Column, usable: list[Column], others: list[Column]) -> Likely | None:
    """With no names to go by, it is sure only if every column that could be a model's is one."""
    usable = [each for each in usable if is_like_an_output(truth, each)]
    models = [each for each in usable if names.names_a_model(each.name)]
    unnamed = [each for each in usable if each not in models and agreement(truth, each) > SOME]
    if not (found := models + unnamed):
        return None
    could_be = [c for c in others if c in usable or (c.is_numeric and truth.is_numeric)]
    is_all = set(could_be) <= set(found) and not any(is_recoding(truth, c) for c in unnamed)
    return found, is_all or len(models) == len(usable)


def _unlike(truth: Column, others: list[Column]) -> Likely:
    """A prediction may name the classes otherwise, and a score may be on any scale."""
    found = [
        c
        for c in others
        if role(c.name) in MADE and (c.is_numeric or role(c.name) is Role.PREDICTION)
    ]
    if len(found) != 1:
        return found, False
    (only,) = found
    alike = only.n_classes == truth.n_classes or not (only.is_numeric or truth.is_numeric)
    rescaled = only.is_numeric and truth.is_numeric and truth.n_classes > FEW_CLASSES
    renamed = role(only.name) is Role.PREDICTION and (rescaled or (only.is_whole and alike))
    return found, renamed or (is_score_for(truth, only) and agreement(truth, only) > 0)


def _distinct(columns: list[Column]) -> list[Column]:
    """`pred` and `pred_label` are one model if they never differ."""
    kept: list[Column] = []
    for column in sorted(columns, key=lambda each: len(stem(each.name))):
        if not any(stem(c.name) <= stem(column.name) and c.cells == column.cells for c in kept):
            kept.append(column)
    return kept


def _is_models_score(truth: Column, score: Column, predictions: list[Column]) -> bool:
    """A credit score or a review's score is a feature."""
    if role(score.name) in (Role.PROBABILITY, Role.PREDICTION):
        return True
    if role(score.name) is not Role.SCORE:
        return False
    if any(is_cut_from(each, score) for each in predictions):  # or was it by chance, on few rows?
        return len(score.labels) > 20 or not subject(score.name) or score.top == 1
    classes = {word for label in truth.labels for word in names.words(str(label)).split()}
    plain = not any(len(word) > 1 for word in subject(score.name) - classes - stem(truth.name))
    paired = any(stem(score.name) == stem(each.name) for each in predictions)
    return (plain and not predictions) or (score.top == 1 and (plain or paired))


def _is_stray(truth: Column, score: Column, predictions: list[Column]) -> bool:
    """One such as `rain_probability`, which belongs to no prediction and names no model."""
    if not subject(score.name) or any(mentions(score.name, label) for label in truth.labels):
        return False
    return not any(stem(c.name) == stem(score.name) or is_cut_from(c, score) for c in predictions)
