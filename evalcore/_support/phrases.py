"""The notes and headings of the seven files' tables, so that those files need no translating."""

from ..text.words import _


def first_of(shown: int, folds: int) -> list[str]:
    return [_("The first {shown} of {n:,} folds are listed.", shown=shown, n=folds)] * (
        folds > shown
    )


def some_of(shown: int, thresholds: int) -> list[str]:
    return [_("Showing {shown} of {n:,} thresholds.", shown=shown, n=thresholds)] * (
        thresholds > shown
    )


def no_score(metric: str) -> str:
    return _("a class has no {metric}", metric=metric)


def pooled() -> str:
    return _("The folds are tiny, so the mean is the score of all their predictions.")


def look(number: int, rows: int) -> str:
    if number == 1:
        return _("First look: this score, on {n:,} rows, can be reported.", n=rows)
    return _(
        "Look number {n}. If you choose between these scores, the one you keep is likely to "
        "flatter the model.",
        n=number,
    )


def headings() -> dict[str, str]:
    return {
        "truth \\ predicted": _("truth \\ predicted"),
        "positive": _("positive"),
        "negative": _("negative"),
        "total": _("total"),
        "class": _("class"),
        "precision": _("precision"),
        "recall": _("recall"),
        "average": _("average"),
        "macro": _("macro"),
        "weighted": _("weighted"),
        "micro": _("micro"),
        "threshold": _("threshold"),
        "fold": _("fold"),
        "score": _("score"),
        "mean": _("mean"),
        "spread": _("spread"),
        "training rows": _("training rows"),
        "held-out rows": _("held-out rows"),
        "test set": _("test set"),
        "band": _("band"),
        "cases": _("cases"),
        "stated risk": _("stated risk"),
        "observed": _("observed"),
        "accuracy": _("accuracy"),
        "balanced_accuracy": _("balanced accuracy"),
        "average_precision": _("average precision"),
    }


def heading(name: str) -> str:
    """One that a chapter's cell gives to a table or an axis is translated. Any other stays."""
    known = {
        "average precision": _("average precision"),
        "balanced accuracy": _("balanced accuracy"),
        "neighbours": _("neighbours"),
        "validation accuracy": _("validation accuracy"),
        "remedy": _("remedy"),
        "mean risk": _("mean risk"),
        "cost": _("cost"),
        "model": _("model"),
        "share of positives": _("share of positives"),
        "bill depth (mm)": _("bill depth (mm)"),
        "flipper length (mm)": _("flipper length (mm)"),
        "metric": _("metric"),
        "rule": _("rule"),
        "score": _("score"),
        "mean": _("mean"),
        "spread": _("spread"),
        "95% interval": _("95% interval"),
        "baseline": _("baseline"),
        "minutes": _("minutes"),
        "mass (g)": _("mass (g)"),
        "accuracy": _("accuracy"),
        "precision": _("precision"),
        "recall": _("recall"),
        "threshold": _("threshold"),
    }
    return known.get(name, name)
