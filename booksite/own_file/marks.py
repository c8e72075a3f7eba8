"""Results that are marked already, such as pass or fail."""

from typing import Any

from evalcore.text.words import _

from .asking import Interview, Refusal, as_options, named, quoted
from .columns import Column, File, key
from .evidence import NO, YES
from .names import CHECKED, FAILED, PASSED, Role, role, says, stem, words

PASSES = {"pass", "passed", "correct", "✓", "✔", "✅", "√", "对", "正确", "通过"}
FEW_MARKS = 6


def marked_columns(file: File) -> list[Column]:
    """Those whose values are words for a pass, or are yes and no under a name for one."""

    def is_marked(column: Column) -> bool:
        keys, hint = set(column.keys), role(column.name)
        if not keys or len(keys) > FEW_MARKS or hint in (Role.PROBABILITY, Role.TRUTH):
            return False
        if says(column.name, CHECKED):
            return keys <= YES | NO or bool(keys & PASSES)
        by_name = says(column.name, PASSED) and keys <= YES | NO
        return hint is not Role.PREDICTION and (by_name or bool(keys & PASSES))

    found = [each for each in file.sample if is_marked(each)]
    return [each for each in found if says(each.name, CHECKED) or says(each.name, PASSED)] or found


def marks_columns(file: File, ask: Interview) -> list[str]:
    """Several columns may be several models, or several checks on one."""
    found = marked_columns(file)
    likely = [each.name for each in found]
    alike = all(says(name, CHECKED) for name in likely) or all(set(c.keys) & PASSES for c in found)
    # Beside other columns of yes and no, `refusal_correct` may be only one check of several.
    others = [c for c in file.sample if c not in found and c.keys and set(c.keys) <= YES | NO]
    alone = len(found) == 1 and not (
        others and stem(CHECKED.sub("", PASSED.sub("", words(likely[0]))))
    )
    sure = alone or (
        len(found) > 1 and alike and not any(role(name) is Role.LABEL for name in likely)
    )
    text = _("Which column holds the marks? Tick one for each model.")
    return ask.several("marks", text, as_options([*likely, *file.names]), likely, sure)


def passing(columns: list[Column], ask: Interview) -> dict[str, list[Any]] | None:
    """For each column, the marks that are a pass. None if they are amounts, such as 7 out of 10."""
    keys = {each for column in columns for each in column.keys}
    if all(each.is_numeric for each in columns) and not keys <= {0, 1}:
        return None
    for column in columns:
        if len(column.labels) > 3 * FEW_MARKS:
            raise Refusal(
                _(
                    "{column} holds {values}, which are too many to be marks. Choose another "
                    "column.",
                    column=quoted(column.name),
                    values=named(column.labels),
                )
            )
    shown = {str(key(label)): str(label) for each in columns for label in each.labels}
    if keys <= {0, 1}:
        shown = {"0": "0", "1": "1"} | shown
    likely = sorted(str(each) for each in keys | {1} if each in PASSES | YES and str(each) in shown)
    sure = len(keys) <= 2 and not any(says(each.name, FAILED) for each in columns)
    names = [each.name for each in columns]
    text = _("Which marks in {columns} count as a pass?", columns=named(names))
    chosen = ask.several(f"pass {names}", text, dict(sorted(shown.items())), likely, sure)
    return {c.name: [label for label in c.labels if str(key(label)) in chosen] for c in columns}
