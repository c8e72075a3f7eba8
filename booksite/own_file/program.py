"""The Python that scores a file. The page runs the lines that it shows, one at a time."""

from typing import Any

import numpy as np

import evalcore as ev
from evalcore.text.words import _

from .asking import Interview, Refusal
from .kinds import CLASSES, EXACT, NUMBERS
from .labels import spellings, unlike
from .reading import Reading, one_class
from .scores import Model
from .threshold import Threshold, scale_of, threshold_of, usual_threshold

ALL = {
    "prediction": "predictions",
    "score": "scores",
    "probability": "probabilities",
    "mark": "marks",
}


class Program:
    """For several models, `predictions`, `scores` and `probabilities` are dicts by their names."""

    def __init__(self, reading: Reading, ask: Interview) -> None:
        self.reading, self.ask, self.file = reading, ask, reading.file
        self.lines: list[str] = []
        self.shown: list[str] = []
        self.names: dict[str, Any] = {"np": np, "ev": ev}
        self.thresholds: dict[str, Threshold] = {}
        self.unanswered: dict[str, np.ndarray] = {}  # for models whose gaps count as wrong
        self.no_answer = _("(no answer)")
        self.entries = _entries(reading)
        self.several = len(self.entries) > 1
        self._open()
        self._choose_rows()
        self._truth()
        for name, (model, part) in self.entries.items():
            self._model(name, model, part)

    def __getitem__(self, variable: str) -> Any:
        return self.names.get(variable)

    def run(self, *lines: str) -> None:
        exec("\n".join(lines), self.names)
        self.lines += lines

    def show(self, expression: str) -> Any:
        self.shown.append(expression)
        return eval(expression, self.names)

    def code(self) -> str:
        lines = [*self.lines, "", *(f"display({each})" for each in self.shown)]
        imports = ["import numpy as np"] * any("np." in line for line in self.lines)
        return "\n".join([*imports, "import evalcore as ev", "", *lines])

    def focus(self, name: str) -> None:
        """From here on, `prediction`, `score` and `probability` are this model's."""
        for one, all_ in ALL.items():
            if self.several and name in self.names.get(all_, ()):
                self.run(f"{one} = {all_}[{name!r}]")

    def rows_of(self, name: str) -> np.ndarray:
        """Where in the file this model's rows are."""
        return eval(
            f"every{self._at(self.entries[name][1])}",
            self.names | {"every": np.arange(self.file.size)},
        )

    def _open(self) -> None:
        columns = self.file.load(self.reading.columns)
        options = {name: x for name, x in self.reading.upload.options.items() if x is not None}
        if self.file.missing is not None or any(c.empty.any() or c.suspects for c in columns):
            options["missing"] = list(self.file.missing or [])
        given = [repr(self.reading.upload.name), repr(self.reading.columns)]
        given += [f"{name}={value!r}" for name, value in options.items()]
        self.lines.append(f"table = ev.read_table({', '.join(given)})")
        self.names["table"] = {column.name: column.read for column in columns}  # as that gives

    def _whole(self, column: str) -> str:
        return f"table[{column!r}]" + ".data" * bool(self.file[column].empty.any())

    def _at(self, part: Any) -> str:
        return f"[rows[{part!r}]]" if self.reading.rows.stack else "[rows]" * ("rows" in self.names)

    def _gaps(self, columns: list[str]) -> list[str]:
        return [f"table[{name!r}].mask" for name in columns if self.file[name].empty.any()]

    def _choose_rows(self) -> None:
        reading, stack = self.reading, self.reading.rows.stack
        needed = [reading.truth.name] if reading.truth else []
        needed += [x for m in reading.models for x in m.columns] * (not reading.gaps_are_wrong)
        wanted = [f"({self._whole(name)} == {x!r})" for name, x in reading.rows.kept.items()]
        answered = [f"~{each}" for each in self._gaps(needed)]
        if not stack:
            if wanted or answered:
                self.run(f"rows = {' & '.join(wanted + answered)}")
            if reading.rows.counts:
                at, counts = self._at(None), self._whole(reading.rows.counts)
                self.run(
                    f"counts = {counts}.astype(int)",
                    f"rows = np.arange(len(counts)){at}.repeat(counts{at})",
                )
            return
        own = " & ".join([*wanted, f"({self._whole(stack.column)} == name)"])
        self.run(f"rows = {{name: np.flatnonzero({own}) for name in {stack.models!r}}}")
        if stack.case:
            self.run(
                f"case = {self._whole(stack.case)}",
                "place = {name: dict(zip(case[at].tolist(), at)) for name, at in rows.items()}",
                "shared = sorted(set.intersection(*map(set, place.values())))",
                "rows = {name: np.array([place[name][each] for each in shared]) for name in rows}",
            )
        if answered:
            self.run(
                f"answered = {' & '.join(answered)}",
                "by_all = np.all([answered[at] for at in rows.values()], axis=0)",
                "rows = {name: at[by_all] for name, at in rows.items()}",
            )

    def _truth(self) -> None:
        reading, (name, (_model, part)) = self.reading, next(iter(self.entries.items()))
        if len(self.rows_of(name)) < 2:
            raise Refusal(
                _(
                    "Fewer than two rows have an answer in every chosen column. That is too few "
                    "to judge by."
                )
            )
        if reading.rows.groups:
            self.run(f"groups = {self._whole(reading.rows.groups)}{self._at(part)}")
        if (truth := reading.truth) is None:
            return
        predicted = [x for model in reading.models for x in model.renamed.values()]
        unanswered = reading.gaps_are_wrong and reading.kind == CLASSES
        self.as_text = unanswered or any(isinstance(x, str) for x in [truth.labels[0], *predicted])
        if reading.kind == NUMBERS:
            self.run(f"truth = {self._whole(truth.name)}{self._at(part)}")
        else:
            self._labels("truth", truth.name, spellings(truth), part)
        if reading.kind != EXACT and (self["truth"] == self["truth"][0]).all():
            raise Refusal(one_class(truth.name, self["truth"][0]))
        if reading.positive:
            self.run("positive, negative = {!r}, {!r}".format(*map(self.label, reading.sides)))

    def label(self, label: Any) -> Any:
        """Where one column names a class by a word, all classes are text."""
        return str(label) if self.as_text else label

    def _labels(self, target: str, name: str, renamed: dict[Any, Any], part: Any) -> None:
        column, values = self.file[name], self._whole(name) + self._at(part)
        whole = column.values.dtype.kind == "f" and column.is_whole
        values += ".astype(np.int64)" * whole + ".astype(str)" * (
            self.as_text and column.read.dtype.kind in "bif"
        )
        self.run(f"{target} = {values}")
        pairs = ((self.label(a), self.label(b)) for a, b in renamed.items())
        if names := {a: b for a, b in pairs if repr(a) != repr(b)}:
            # Where words become numbers, a gap must become one too, until it is counted wrong.
            other = "each" if self.as_text or column.is_numeric else 0
            self.run(
                f"names = {names!r}",
                f"{target} = np.array([names.get(each, {other}) for each in {target}.tolist()])",
            )

    def _target(self, one: str, name: str) -> str:
        if not self.several:
            return one
        if ALL[one] not in self.names:
            self.run(f"{ALL[one]} = {{}}")
        return f"{ALL[one]}[{name!r}]"

    def _model(self, name: str, model: Model, part: Any) -> None:
        reading = self.reading
        rows = self.rows_of(name)
        gaps = self._gaps([x for x in model.columns if self.file[x].empty[rows].any()])
        if gaps:
            self.run(f"unanswered = ({' | '.join(gaps)}){self._at(part)}")
            self.unanswered[name] = self["unanswered"]
        target = self._target("prediction" if reading.kind in (CLASSES, NUMBERS) else "mark", name)
        if reading.kind == CLASSES:
            self._classifier(name, model, part, target, bool(gaps))
            return
        values = self._whole(model.prediction) + self._at(part)
        if reading.kind == EXACT:
            self._labels("answer", model.prediction, model.renamed, part)
            values = "(answer == truth)"
        elif reading.passes is not None:
            values = f"np.isin({values}, {reading.passes[model.prediction]!r})"
        self.run(f"{target} = " + (f"np.where(unanswered, False, {values})" if gaps else values))

    def _classifier(self, name: str, model: Model, part: Any, target: str, gaps: bool) -> None:
        if model.prediction:
            self._labels(target, model.prediction, model.renamed, part)
            self._require_the_classes(name, eval(target, self.names), model)
        table = self._table(name, model, part, gaps)
        if not self.reading.positive and not model.prediction:
            self.run(f"{target} = np.array(labels)[{table}.argmax(axis=1)]")
        has_score = (model.score or model.table) and not (gaps and model.prediction)
        if self.reading.positive and has_score:
            top = scale_of(self.reading, name, model, self.rows_of(name), self.ask)
            score = "given" if gaps else self._target("score", name)  # no score is made up
            self._score(score, model, part, target, table, top)
            self._cut(name, model, target, score, top)
        if gaps:
            self.run(f"{target} = np.where(unanswered, {self.no_answer!r}, {target})")

    def _require_the_classes(self, name: str, predicted: np.ndarray, model: Model) -> None:
        """One of several stacked models may answer −1 and 1 where the others answer 0 and 1."""
        if not self.reading.rows.stack or not (truth := self.reading.truth):
            return
        own = np.unique(predicted[~self.file[model.prediction].empty[self.rows_of(name)]]).tolist()
        true = np.unique(self["truth"]).tolist()
        if (
            len(own) > 1
            and set(own) - set(true)
            and (len(own) == len(true) or not set(own) & set(true))
        ):
            raise Refusal(unlike(name, own, truth.name, true))

    def _table(self, name: str, model: Model, part: Any, gaps: bool) -> str:
        """The variable that holds it. It counts as the model's scores only if it has no gaps."""
        if not (table := model.table) or not table.classes:
            return ""
        labels = [*map(self.label, table.classes)]
        alike = all(m.table.classes == table.classes for m in self.reading.models if m.table)
        target = self._target("probability", name) if alike and not gaps else "given"
        if self["labels"] != labels:
            self.run(f"labels = {labels!r}")
        columns = f"[table[name] for name in {list(table.columns)!r}]"
        values = f"np.asarray(np.column_stack({columns})){self._at(part)}"
        self.run(f"{target} = {values}" + " / 100" * (table.total == 100))
        return target

    def _score(
        self, target: str, model: Model, part: Any, prediction: str, table: str, top: int
    ) -> None:
        """A score belongs to a class. For the other class, it is turned round."""
        positive = self.reading.sides[0]
        if model.table and model.table.classes:
            own = model.table.classes.index(positive)
            values = f"{table}[:, {own}]" + f" - {table}[:, {1 - own}]" * (not model.table.total)
            self.run(f"{target} = {values}")
            return
        self.run(f"{target} = {self._whole(model.score)}{self._at(part)}")
        if model.is_confidence:
            turned = self._turned(target, top)
            self.run(f"{target} = np.where({prediction} == positive, {target}, {turned})")
        elif model.owner != positive:
            self.run(f"{target} = {self._turned(target, top)}")

    def _turned(self, target: str, top: int) -> str:
        """Rounded, so that 1 − 0.9 reaches a threshold of 0.1, unless that would tie any scores."""
        count = len(np.unique(eval(target, self.names)))
        ways = [f"np.round({top} - {target}, 12)", f"{top} - {target}"] * bool(top)
        return next((x for x in ways if len(np.unique(eval(x, self.names))) == count), f"-{target}")

    def _cut(self, name: str, model: Model, target: str, score: str, top: int) -> None:
        positive, own = self["positive"], None
        if model.prediction:
            predicted = eval(target, self.names)
            own = np.where(predicted == positive, 1, np.where(predicted == self["negative"], 0, -1))
        truth = self.reading.truth and self.reading.truth.name
        key = f"threshold {truth} {name} {positive} {model.owner} {name in self.unanswered}"
        usual = usual_threshold(model, top, values := eval(score, self.names))
        found = threshold_of(key, name, positive, values, usual, own, self.ask)
        self.thresholds[name] = found
        if found.miss is not None:
            sweep = f"ev.threshold_sweep(truth, {score}, positive)"
            self.run(f"threshold = {sweep}.cheapest_threshold(miss={found.miss!r})")
            found.value = self["threshold"]
        elif found.is_applied:
            self.run(f"threshold = {found.value!r}")
        if found.is_applied:
            self.run(f"{target} = np.where({score} >= threshold, positive, negative)")


def _entries(reading: Reading) -> dict[str, tuple[Model, Any]]:
    """Each model by its own name, with its value in the column that stacks the models."""
    if not reading.rows.stack:
        return {model.name: (model, None) for model in reading.models}
    alone = len(reading.models) == 1
    return {
        str(part) if alone else f"{part}: {model.name}": (model, part)
        for part in reading.rows.stack.models
        for model in reading.models
    }
