"""The page's Python session, on the desktop's Python."""

import pytest

from .book import new_session


def printed(sent):
    return "".join(text for kind, text in sent if kind == "text")


def test_a_cell_starts_from_what_the_one_above_left():
    run = new_session()
    run("a = 1\ndef f(): return a", 0, -1)
    assert [printed(run("a += 1\nf()", 1, 0)) for _ in range(2)] == ["2", "2"]
    run("a = 9\nb = 1", 2, 1)
    assert printed(run("a, 'b' in dir()", 3, 1)) == "(2, False)"


def test_a_sealed_test_set_remembers_across_edits():
    run = new_session()
    run("import evalcore as ev\nsealed = ev.SealedTestSet([1, 2], [0, 1])", 0, -1)
    looks = [run(f"sealed.score(lambda X: [0, {n}], ev.accuracy)", 1, 0)[0][1] for n in (0, 1)]
    assert "First look" in looks[0] and "Look number 2" in looks[1]


def test_a_traceback_shows_only_the_readers_lines():
    run = new_session()
    run("import evalcore as ev\ndef f():\n    ev.accuracy([], [])", 0, -1)
    assert dict(run("\nf()", 1, 0))["error"].splitlines() == [
        "this cell, line 2: f()",
        "an earlier cell, line 3: ev.accuracy([], [])",
        "ValueError: y_true is empty. Pass at least one row.",
    ]


@pytest.mark.parametrize("source", ["import no_such_package", "input()", "%pip install x", "!ls"])
def test_what_the_page_lacks_points_to_jupyter(source):
    assert "Jupyter" in dict(new_session()(source, 0, -1))["notice"]
