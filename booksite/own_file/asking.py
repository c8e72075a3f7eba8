"""Each thing that must be settled about a file is a question. The page answers those it can."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Any

from evalcore.reports.result import joined
from evalcore.text.words import _
from evalcore.text.writing import shortened

MOST_NAMED = 4
NOTHING = " nothing"  # an option that is no column: no column's name starts with a space


class Refusal(ValueError):
    """The file cannot be scored. The message is for the page's reader, in their language."""


@dataclass(eq=False)
class Question(Exception):
    """Raised while it has no answer. `key` names all that the answer depends on."""

    key: str
    text: str
    options: Mapping[str, str] | None  # from value to words; None asks for a number
    answer: Any = None
    ticked: Sequence[str] | None = None  # given only where several options may be chosen
    rows: Sequence[int] = ()  # those to show beside it, if not the first


class Interview:
    def __init__(self, answers: Mapping[str, Any]) -> None:
        self.answers = answers
        self.settled: dict[str, Question] = {}

    def one(
        self,
        key: str,
        text: str,
        options: Mapping[str, str],
        known: str | None = None,
        rows: Sequence[int] = (),
    ) -> str:
        return self._settle(self.setting(key, text, options, known, rows))

    def several(
        self, key: str, text: str, options: Mapping[str, str], likely: Sequence[str], sure: bool
    ) -> list[str]:
        given = [each for each in self.answers.get(key, ()) if each in options]
        answer = sorted(given or (likely if sure else ())) or None
        return self._settle(Question(key, text, options, answer, answer or likely))

    def setting(
        self,
        key: str,
        text: str,
        options: Mapping[str, str],
        default: str | None,
        rows: Sequence[int] = (),
    ) -> Question:
        """One that has a place of its own on the page."""
        given = self.answers.get(key)
        return Question(key, text, options, given if given in options else default, rows=rows)

    def number(self, key: str) -> float | None:
        given = self.answers.get(key)
        return float(given) if isinstance(given, int | float) and isfinite(given) else None

    def _settle(self, question: Question) -> Any:
        if question.answer is None:
            raise question
        self.settled[question.key] = question
        return question.answer


def as_options(values: Iterable[Any]) -> dict[str, str]:
    return {str(each): shortened(str(each), 60) for each in values}


def quoted(value: Any) -> str:
    return _("“{name}”", name=shortened(str(value), 60))


def some(words: Sequence[str], total: int | None = None) -> str:
    """The first few, and how many more there are."""
    total = len(words) if total is None else total
    if total > MOST_NAMED:
        return _("{these} and {n:,} more", these=joined(words[:MOST_NAMED]), n=total - MOST_NAMED)
    if total > 1:
        return _("{these} and {last}", these=joined(words[:-1]), last=words[-1])
    return "".join(words)


def named(values: Sequence[Any]) -> str:
    return some([*map(quoted, values[:MOST_NAMED])], len(values))
