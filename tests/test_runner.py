"""The page's cell runner, on the desktop's Python."""

import pytest

from .book import new_runner


def printed(sent):
    return "".join(text for kind, text in sent if kind == "text")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["a = 1", "b = 1 / 0", "a + 1"], "2"),
        (["a = 1", "print('not shown'); a += 1", "a"], "2"),
        (["a = [1]", "a.append(2)", "a[0] = 5", "a"], "[5, 2]"),
        (["a = [1]", "b = a", "b.append(2)", "a"], "[1, 2]"),
        (["def grow(x): x.append(2)", "a = [1]", "grow(a)", "a"], "[1, 2]"),
        (["def f(): return a", "a = 1", "a = 2", "f()"], "2"),
        (["a = 1\ndef f(): return a", "a = 2\nf()"], "2"),
        (["a = 1 / 0", "a = 3\na"], "3"),
        (["n = 2", "[i * n for i in range(2)]"], "[0, 2]"),
        (["from math import *", "floor(pi)"], "3"),
        (["import random", "random.seed(0)", "random.randrange(100)"], "49"),
    ],
)
def test_runs_the_earlier_cells_that_matter(cells, expected):
    assert printed(new_runner()(cells, ["pass"] * len(cells))) == expected


def test_an_edit_to_an_earlier_cell_is_picked_up():
    run = new_runner()
    assert [printed(run([f"a = {a}", "a = a + 1\na"])) for a in (1, 1, 5)] == ["2", "2", "6"]


def test_a_reset_cell_starts_from_untouched_data():
    run, originals = new_runner(), ["a = [1]", "a"]
    assert printed(run(["a = [1]", "a.append(2)\na"], originals)) == "[1, 2]"
    assert printed(run(originals)) == "[1]"


def test_a_broken_earlier_cell_matters_only_if_it_is_needed():
    originals = ["a = 1", "b = 2", ""]
    assert printed(new_runner()(["a = (", "b = 2", "b"], originals)) == "2"
    sent = dict(new_runner()(["a = (", "b = 2", "a"], originals))
    assert "SyntaxError" in sent["error"] and sent["culprit"] == "0"


def test_a_traceback_shows_only_the_readers_lines():
    error = dict(new_runner()(["import evalcore as ev\nev.accuracy([], [])"]))["error"]
    assert error.splitlines() == [
        "this cell, line 2: ev.accuracy([], [])",
        "ValueError: y_true is empty. Pass at least one row.",
    ]
