"""Readouts that several labs share: the 2×2 table, and the formulas with counts filled in."""

from dataclasses import dataclass
from html import escape

from .._support.tables import NO_MATHS
from .._support.writing import written
from ..metrics import Outcomes
from ..plots.palette import OUTCOME, themed


def two(value: float) -> str:
    """Two decimals, or "undefined"."""
    return written(value, 2)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def _count(counts: Outcomes, outcome: str) -> str:
    return f"{getattr(counts, outcome.lower()):,}"


@dataclass(frozen=True)
class TwoByTwo:
    counts: Outcomes
    positive: str = "positive"
    negative: str = "negative"

    def text(self) -> str:
        return ", ".join(f"{name} {_count(self.counts, name)}" for name in OUTCOME)

    def html(self) -> str:
        tp, fn, fp, tn = (
            f'<td style="color:{themed(look.colour)}"><b>{_count(self.counts, name)}</b>'
            f'<span aria-hidden="true">{look.glyph}</span> {name}<br>{look.words}</td>'
            for name, look in OUTCOME.items()
        )
        yes, no = escape(self.positive), escape(self.negative)
        return (
            f'<table class="ev-outcomes {NO_MATHS}"><tr><th scope="col">'
            '<span class="ev-unseen">truth</span></th>'
            f'<th scope="col">predicted<br>{yes}</th><th scope="col">predicted<br>{no}</th></tr>'
            f'<tr><th scope="row">actually<br>{yes}</th>{tp}{fn}</tr>'
            f'<tr><th scope="row">actually<br>{no}</th>{fp}{tn}</tr></table>'
        )


@dataclass(frozen=True)
class Formulas:
    counts: Outcomes

    def _rows(self) -> list[tuple[str, list[tuple[str, str]], float]]:
        c = self.counts
        return [
            ("precision", [("TP", "TP + FP"), (f"{c.tp:,}", f"{c.tp + c.fp:,}")], c.precision),
            ("recall", [("TP", "TP + FN"), (f"{c.tp:,}", f"{c.tp + c.fn:,}")], c.recall),
            ("F1", [("2TP", "2TP+FP+FN"), (f"{2 * c.tp:,}", f"{2 * c.tp + c.fp + c.fn:,}")], c.f1),
        ]

    def text(self) -> str:
        return "\n".join(
            f"{name} = {' / '.join(fractions[1])} = {two(value)}"
            for name, fractions, value in self._rows()
        )

    def html(self) -> str:
        return "".join(
            f'<div class="ev-formula"><b>{name}</b><span class="ev-fractions">'
            + " = ".join(
                f'<span class="ev-fraction"><span>{top}</span>'
                f'<span class="ev-unseen"> over </span><span>{bottom}</span></span>'
                for top, bottom in fractions
            )
            + f"</span><b>{two(value)}</b></div>"
            for name, fractions, value in self._rows()
        )
