"""Readouts: the 2×2 table, the formulas with counts filled in, and scores as bars."""

from dataclasses import dataclass
from html import escape

from ..._support.tables import NO_MATHS
from ...metrics import Outcomes
from ...plots.palette import GREEN, INK, OUTCOME, VIOLET, themed
from ...text.words import _
from ...text.writing import written
from .wording import two_decimals


@dataclass(frozen=True)
class TwoByTwo:
    """`with_marks` makes it the key to a picture of circles and squares."""

    counts: Outcomes
    with_marks: bool = False

    def _count(self, outcome: str) -> str:
        return f"{outcome.upper()} {getattr(self.counts, outcome):,}"

    def text(self) -> str:
        return ", ".join(map(self._count, OUTCOME))

    def html(self) -> str:
        words = {
            "tp": _("found"),
            "fn": _("missed"),
            "fp": _("false alarms"),
            "tn": _("left alone"),
        }
        tp, fn, fp, tn = (
            f'<td style="color:{themed(look.colour)}">'
            f'<span aria-hidden="true">{look.glyph * self.with_marks}</span> '
            f"<b>{self._count(name)}</b><br>{words[name]}</td>"
            for name, look in OUTCOME.items()
        )
        columns = "".join(
            f'<th scope="col">{each}</th>' for each in (_("flagged"), _("not flagged"))
        )
        return (
            f'<table class="ev-outcomes {NO_MATHS}"><tr><th scope="col">{_("truth")}</th>'
            f"{columns}</tr>"
            f'<tr><th scope="row">{_("positive")}</th>{tp}{fn}</tr>'
            f'<tr><th scope="row">{_("negative")}</th>{fp}{tn}</tr></table>'
        )


@dataclass(frozen=True)
class Formulas:
    counts: Outcomes

    def _rows(self) -> list[tuple[str, list[tuple[str, str]], float]]:
        c = self.counts
        return [
            (_("precision"), [("TP", "TP+FP"), (f"{c.tp:,}", f"{c.tp + c.fp:,}")], c.precision),
            (_("recall"), [("TP", "TP+FN"), (f"{c.tp:,}", f"{c.tp + c.fn:,}")], c.recall),
            ("F1", [("2TP", "2TP+FP+FN"), (f"{2 * c.tp:,}", f"{2 * c.tp + c.fp + c.fn:,}")], c.f1),
        ]

    def text(self) -> str:
        return "\n".join(
            f"{name} = {' / '.join(fractions[1])} = {two_decimals(value)}"
            for name, fractions, value in self._rows()
        )

    def html(self) -> str:
        return "".join(
            f'<div class="ev-formula"><b style="color:{themed(colour)}">{escape(name)}</b>'
            '<span class="ev-fractions">'
            + " = ".join(
                f'<span class="ev-fraction"><span>{top}</span>'
                f'<span class="ev-unseen"> / </span><span>{bottom}</span></span>'
                for top, bottom in fractions
            )
            + f"</span><b>{two_decimals(value)}</b></div>"
            for (name, fractions, value), colour in zip(
                self._rows(), (GREEN, VIOLET, INK), strict=True
            )
        )


@dataclass(frozen=True)
class Bars:
    """For each metric, each model's score from 0 to 1."""

    scores: dict[str, dict[str, float]]

    def text(self) -> str:
        return "\n".join(
            f"{metric}: " + ", ".join(f"{name} {written(x, 3)}" for name, x in models.items())
            for metric, models in self.scores.items()
        )

    def html(self) -> str:
        return "".join(
            f'<div class="ev-bars"><b>{escape(metric)}</b>'
            + "".join(
                f'<span>{escape(name)}</span><i style="width:{x if x > 0 else 0:.1%}"></i>'
                f"<span>{written(x, 3)}</span>"
                for name, x in models.items()
            )
            + "</div>"
            for metric, models in self.scores.items()
        )
