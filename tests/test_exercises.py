"""The stubs, solutions and flawed code that readers see, and the mistakes that they make."""

import re

import numpy as np
import pytest

import evalcore as ev
from evalcore.exercises import EXERCISES

from . import answers
from .book import CHAPTERS, NOTEBOOKS, code_blocks, run_instead, stored_text

IN_BOOK = {
    found[1]: (page, index)
    for page in CHAPTERS
    for index, cell in enumerate(NOTEBOOKS[page])
    if (found := re.search(r'exercises\.check\("(\w+)"', cell.source))
}
FLAWS = {
    "final_score": "test set is choosing",
    "recall_at": "Only flagged cases",
    "oversample": "on both sides",
    "forecast": "trains on the future",
    "held_out_rmse": "fit on all rows",
}


def attempt(name, code):
    page, index = IN_BOOK[name]
    cell = NOTEBOOKS[page][index]
    return run_instead(page, cell, code + cell.source.splitlines()[-1])


def test_three_exercises_a_chapter():
    assert set(IN_BOOK) == set(EXERCISES)
    assert sorted(page for page, _ in IN_BOOK.values()) == sorted(CHAPTERS * 3)


@pytest.mark.parametrize("name", IN_BOOK)
def test_stub_hint_and_solution(name):
    page, index = IN_BOOK[name]
    stub, after = NOTEBOOKS[page][index : index + 2]
    assert stored_text(stub).startswith("Not tried yet")
    assert "<summary>Hint</summary>" in after.source
    assert attempt(name, code_blocks(after.source.split("Solution")[1])[0]).startswith("✓")


@pytest.mark.parametrize("name", FLAWS)
def test_the_flaw_on_the_page_is_named(name):
    page, index = IN_BOOK[name]
    assert FLAWS[name] in attempt(name, code_blocks(NOTEBOOKS[page][index - 1].source)[-1])


def line_error(x, y, fit, score):
    return np.sqrt(np.mean((y[score] - np.polyval(np.polyfit(x[fit], y[fit], 1), x[score])) ** 2))


def folds(n, tests):
    return [([row for row in range(n) if row not in test], list(test)) for test in tests]


def oversample_both(y):
    return [part[ev.oversample(y[part])] for part in ev.holdout(len(y), 0.25, stratify=y)]


MISTAKES = [
    ("accuracy", lambda y, p: sum(y == p), "number right"),
    ("accuracy", lambda y, p: np.mean(y != p), "error rate"),
    ("accuracy", lambda y, p: np.mean(y == p) * 100, "percentage"),
    ("accuracy", lambda y, p: y == p, "Return one number"),
    ("accuracy", lambda y, p: 0.4, "returns 0.4, which is wrong"),
    ("accuracy", lambda y, p: float("nan"), "returns nan"),
    ("accuracy", lambda y, p: 1 / 0, "failed. ZeroDivisionError"),
    ("accuracy", lambda y: 1, "the call failed. TypeError"),
    ("accuracy", lambda y, p: print(np.mean(y == p)), "Use return"),
    ("accuracy", lambda y, p: 1 - np.mean(abs(y - p)), "which is wrong"),
    ("oversample", lambda y: (ev.oversample(y[:-1]), [len(y) - 1]), "a quarter"),
    ("forecast", lambda t: np.split(np.argsort(-t), [len(t) * 3 // 4]), "earliest rows"),
    ("final_score", lambda v, t: max(v), "validation score"),
    ("final_score", lambda v, t: t[np.argmin(v)], "worst model"),
    ("precision", lambda y, p: sum(y & p) / sum(y), "FP and FN are swapped"),
    ("precision", lambda y, p: np.mean(y == p), "That is accuracy"),
    ("precision", lambda y, p: np.mean(y & p), "all cases"),
    ("class_recall", lambda m, k: m[k, k] / m[:, k].sum(), "Rows are read as columns"),
    ("class_recall", lambda m, k: m[k, k] / m.sum(), "whole matrix"),
    ("recall_at", lambda y, s, t: y[s >= t].mean(), "FP and FN are swapped"),
    ("recall_at", lambda y, s, t: np.mean(s[y == 1] > t), "Use >="),
    ("baseline", lambda y: np.mean(y == 0), "assumes that 0"),
    ("baseline", lambda y: min(np.bincount(y)) / len(y), "rarest"),
    ("baseline", lambda y: 1 / len(np.unique(y)), "random guessing"),
    ("screening", lambda p, r, s: r / (r + 1 - s), "share of positives is ignored"),
    ("screening", lambda p, r, s: p * r / (p * r + (1 - p) * s), "False alarms are the rest"),
    ("screening", lambda p, r, s: p * r + (1 - p) * s, "That is accuracy"),
    ("spread", lambda s: np.mean((s - s.mean()) ** 2), "variance"),
    ("spread", lambda s: np.std(s, ddof=1), "k − 1"),
    ("spread", lambda s: np.std(s) / np.sqrt(len(s)), "standard error"),
    ("spread", lambda s: max(s) - min(s), "range"),
    ("rmse", lambda y, p: np.mean((y - p) ** 2), "That is MSE"),
    ("rmse", lambda y, p: np.mean(np.sqrt((y - p) ** 2)), "That is MAE"),
    ("rmse", lambda y, p: np.sqrt(np.sum((y - p) ** 2)), "adds the squares"),
    ("r2", lambda y, p: 1 - sum((y - p) ** 2) / sum((y - p.mean()) ** 2), "wrong mean"),
    ("r2", lambda y, p: 1 - np.mean((y - p) ** 2) / p.var(), "swapped"),
    ("r2", lambda y, p: np.mean((y - p) ** 2) / y.var(), "Subtract it from 1"),
    ("r2", lambda y, p: np.corrcoef(p, y)[1, 0] ** 2, "correlation"),
    ("held_out_rmse", lambda x, y, a, b: line_error(x, y, a, a), "training error"),
    ("held_out_rmse", lambda x, y, a, b: line_error(x, y, b, b), "fit on the test rows"),
    ("three_parts", lambda n: [ev.three_way_split(n, seed=s)[s] for s in range(3)], "overlap"),
    ("three_parts", lambda n: [part[1:] for part in ev.three_way_split(n)], "in no part"),
    ("three_parts", lambda n: ev.three_way_split(n, (8, 1, 1)), "not 6:2:2"),
    ("three_parts", lambda n: ev.three_way_split(n, shuffle=False), "not shuffled"),
    ("three_parts", lambda n: (60, 20, 20), "arrays of row numbers"),
    ("oversample", oversample_both, "test set is oversampled"),
    ("oversample", lambda y: ev.holdout(len(y), 0.25), "not balanced"),
    ("folds", lambda n, k: [ev.holdout(n, seed=0)] * k, "folds overlap"),
    ("folds", lambda n, k: folds(n, np.arange(n // k * k).reshape(k, -1)), "never held out"),
    ("folds", lambda n, k: [(range(n), test) for _, test in ev.k_fold(n, k)], "own held-out rows"),
    ("folds", lambda n, k: [(a[1:], b) for a, b in ev.k_fold(n, k)], "every row"),
    ("folds", lambda n, k: folds(n, np.split(np.arange(n), range(1, k))), "differ in size"),
    ("forecast", lambda t: ev.holdout(len(t), 0.25, shuffle=False), "by position"),
    ("forecast", lambda t: np.array_split(np.argsort(t), 2), "a quarter"),
]


@pytest.mark.parametrize(("name", "function", "message"), MISTAKES)
def test_mistake_is_named(name, function, message):
    feedback = EXERCISES[name].feedback(function)
    assert feedback.startswith("✗") and message in feedback


@pytest.mark.parametrize("name", EXERCISES)
def test_answers_written_without_sight_of_the_check(name):
    assert min(len(answers.RIGHT[name]), len(answers.WRONG[name])) >= 5
    for mark, functions in [("✓", answers.RIGHT[name]), ("✗", answers.WRONG[name])]:
        said = [EXERCISES[name].feedback(function) for function in functions]
        assert [(at, each) for at, each in enumerate(said) if each[0] != mark] == []


def test_right_answers_that_look_unusual_pass():
    def guarded(y, p):
        tp, fp = np.sum(y & p), np.sum((1 - y) & p)
        return np.where(tp + fp > 0, tp / (tp + fp), 0.0)

    def drawn(y):
        train, test = ev.holdout(len(y), 0.25, stratify=y)
        negatives, positives = train[y[train] == 0], train[y[train] == 1]
        return [*negatives, *np.random.default_rng().choice(positives, len(negatives))], test

    assert (
        EXERCISES["precision"].feedback(guarded)[0]
        == EXERCISES["oversample"].feedback(drawn)[0]
        == "✓"
    )


def test_an_error_gives_the_readers_line():
    assert "line 3 failed" in attempt(
        "rmse", "def my_rmse(y, p):\n    e = y - p\n    return ev.mse([], e)\n"
    )


def test_a_function_that_changes_its_input_does_not_spoil_the_next_try():
    EXERCISES["spread"].feedback(lambda scores: scores.fill(0))
    assert "variance" in EXERCISES["spread"].feedback(np.var)


@pytest.mark.parametrize("places", [1, 2, 4])
def test_a_rounded_answer_is_told_so(capsys, places):
    ev.exercises.check("rmse", lambda y, p: round(ev.rmse(y, p), places))
    assert "right but for rounding" in capsys.readouterr().out
    ev.exercises.check("precision", lambda y, p: round(ev.recall(y, p), places))
    assert "that is recall" in capsys.readouterr().out


def test_the_readers_prints_show_for_the_input_at_fault(capsys):
    def fails_later(y, p):
        print("rows:", len(y))
        return ev.rmse(y, p) if len(y) < 6 else 1 / 0

    ev.exercises.check("rmse", fails_later)
    assert capsys.readouterr().out.startswith("rows: 6\n✗ Given")
