"""The reports that the rest of the page is written from."""

from typing import Any

import numpy as np

import evalcore as ev
from evalcore.reports.leaderboard import Leaderboard
from evalcore.reports.result import Report
from evalcore.text.words import _

from .asking import Question, as_options
from .kinds import CLASSES, NUMBERS
from .program import Program

LOPSIDED = 0.7  # where one class has more of the rows than this, accuracy says little


class Results:
    """`report` is of the model `name`: the only one, the best, or the one that the reader picks."""

    def __init__(self, program: Program) -> None:
        self.program, self.reading = program, program.reading
        self.kind, self.has_sides = self.reading.kind, bool(self.reading.positive)
        self._groups = ", groups=groups" * bool(self.reading.rows.groups)
        self.boards: list[Leaderboard] = self._boards() if program.several else []
        self.focus: Question | None = None
        self.name = next(iter(program.entries))
        if self.boards:
            ranked = [x for x in self.ranking[1].entries if x in program.entries]
            text = _("The model that this page describes")
            self.focus = program.ask.setting("focus", text, as_options(ranked), ranked[0])
            self.name = self.focus.answer
        program.focus(self.name)
        self.model, self.rows = program.entries[self.name][0], program.rows_of(self.name)
        self.threshold = program.thresholds.get(self.name)
        self.has_score = self["score"] is not None
        self.unanswered = program.unanswered.get(self.name, np.zeros(len(self.rows), bool))
        self.report: Report = program.show(self._report())

    def __getitem__(self, variable: str) -> Any:
        return self.program[variable]

    @property
    def ranking(self) -> Any:
        """The metric by which the models are ranked, and its column of the leaderboard."""
        return next(iter(self.boards[0].by_metric.items()))

    @property
    def is_lopsided(self) -> bool:
        sizes = np.unique(self["truth"], return_counts=True)[1]
        return bool(sizes.max() > LOPSIDED * sizes.sum())

    @property
    def has_only_scores(self) -> bool:
        """Then any threshold is this page's, and not the model's."""
        only = self.has_sides and not any(model.prediction for model in self.reading.models)
        return only and not self.program.unanswered

    def _boards(self) -> list[Leaderboard]:
        def board(answers: str, metrics: list[str], more: str = "") -> Leaderboard:
            listed = ", ".join(f"ev.{each}" for each in metrics)
            return show(f"ev.leaderboard(truth, {answers}, [{listed}]{more}{self._groups})")

        show, n = self.program.show, len(self.program.entries)
        if self.kind == NUMBERS:
            return [board("predictions", ["mae", "rmse"])]
        if self.kind != CLASSES:
            return [show(f"ev.marks_leaderboard(marks{self._groups})")]
        metrics = ["accuracy", "balanced_accuracy"][:: -1 if self.is_lopsided else 1]
        positive = ", positive" * self.has_sides
        boards = [board("predictions", metrics + ["f1"] * self.has_sides, positive)]
        if len(self["scores"] or ()) == n:
            boards.append(board("scores", ["roc_auc", "average_precision"], positive))
        elif len(self["probabilities"] or ()) == n:
            boards.append(board("probabilities", ["roc_auc"], ", labels=labels"))
        return boards[:: -1 if self.has_only_scores else 1]

    def _report(self) -> str:
        if self.kind == NUMBERS:
            return f"ev.regression_report(truth, prediction{self._groups})"
        if self.kind != CLASSES:
            return f"ev.marks_report(mark{self._groups})"
        table = self.model.table
        has_table = (
            self["probability"] is not None and table and (table.total or not self.has_sides)
        )
        given = ", probability, labels=labels" if has_table else ", score" * self.has_score
        if self.has_sides:
            given += ", pos_label=positive"
        elif not has_table and len(np.union1d(self["truth"], self["prediction"])) == 2:
            given += ", pos_label=max(truth)"  # the other classes were in rows that are left out
        return f"ev.classification_report(truth, prediction{given}{self._groups})"

    def of(self, rows: np.ndarray, values: np.ndarray) -> Any:
        """The mean of `values` over some rows, with its interval."""
        groups = None if self["groups"] is None else self["groups"][rows]
        (found,) = ev.marks_report(values[rows], groups=groups).estimates.values()
        return found
