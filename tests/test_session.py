"""The page's Python session, on the desktop's Python."""

import pytest

from .book import CHAPTERS, Page, runnable

IMPORTS = "import decimal, math, os, random, warnings\nimport numpy as np\nimport evalcore as ev"
SEALED = "import evalcore as ev\nsealed = ev.SealedTestSet([1, 2], [0, 1])"
LOOK = "sealed.score(lambda X: [0, {}], ev.accuracy)"
COUNTER = """def counter():
    n = 0
    def count():
        nonlocal n
        n += 1
        return n
    return count
a = counter()"""


@pytest.fixture
def page():
    page = Page()
    yield page
    page.session.memory.close()


def test_a_cell_starts_from_what_the_one_above_left(page):
    top = "a = 1\ndef f(): return a"
    assert [page.text(top, "a += 1\nf()") for _ in range(2)] == ["2", "2"]
    assert page.text(top, "a = 9\nb = 1", "a, b") == "(9, 1)"
    assert page.text(top, "", "a, 'b' in dir()") == "(1, False)"


@pytest.mark.parametrize(
    ("made", "change", "shown"),
    [
        ("a = [1, 2]", "a[0] = 90", "a"),
        ("a = np.ones(2)", "a *= -1", "a"),
        ("a = np.ones(4); b = a[:2]", "b[0] = 5", "a"),
        ("a = {'k': [[1]]}", "a['k'][0].append(2)", "a"),
        ("a = np.random.default_rng(0)", "a.random()", "a.random()"),
        ("a = iter([1, 2, 3, 4])", "next(a)", "next(a)"),
        ("a = (n for n in range(9))", "next(a)", "next(a)"),
        (COUNTER, "a()", "a()"),
        ("def a(seen=[]): seen.append(1); return len(seen)", "a()", "a()"),
        ("class A: seen = []", "A.seen.append(1)", "A.seen"),
        ("class A: pass\na = A(); a.n = 1", "a.n += 1", "a.n"),
        ("a = ev.penguins()", "a['body_mass_g'][0] = 1", "ev.penguins()['body_mass_g'][0], a"),
        ("", "np.set_printoptions(precision=1)", "np.array([1 / 3])"),
        ("", "np.seterr(all='raise')", "np.geterr()"),
        ("np.random.seed(0)", "np.random.rand()", "np.random.rand()"),
        ("random.seed(0)", "random.random()", "random.random()"),
        ("decimal.getcontext()", "decimal.getcontext().prec = 2", "1 / decimal.Decimal(3)"),
        ("", "ev.mae = ev.mse", "ev.mae([0], [3])"),
        ("", "math.pi = 3", "math.pi"),
        ("", "setattr(math, 'mine', 3)", "hasattr(math, 'mine')"),
        ("", "ev.Table.text = lambda self: '?'", "print(ev.Table(['a'], [[1]]))"),
        ("", "os.environ['EVALCORE_LANGUAGE'] = 'zh'", "print(ev.outcomes([1, 0], [1, 0]))"),
        ("", "warnings.simplefilter('error')", "warnings.filters[0]"),
        ("", "with open('log', 'a') as f: f.write('x')", "sorted(os.listdir())"),
    ],
)
def test_a_change_in_place_lasts_as_long_as_its_line(page, made, change, shown):
    before = page.text(IMPORTS, made, shown)
    changed = [page.text(IMPORTS, made, f"{change}\n{shown}") for _ in range(2)]
    assert changed[0] == changed[1] == page.text(IMPORTS, made, change, shown) != before
    assert page.text(IMPORTS, made, shown) == before and "Error" not in before


def test_a_last_semicolon_hides_the_value(page):
    assert page.text("1 + 1;\n") == "" and page.text("a = 1; a") == "1"


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("a.reshape(2, 1)[0] = 1; (a * a).tolist()", [1, 4_900_000_000]),
        ("np.asarray(a)[0] = 1; a.tolist(), a.dtype == np.int32", ([1, 70_000], True)),
        ("np.multiply(a, 2, a); a += 1; a.tolist()", [140_001, 140_001]),
        (
            "np.sum(a=a).item(), sum([1, 2]), sum([[1]], []), math.prod([2, 3])",
            (140_000, 3, [1], 6),
        ),
        ("def square(x): return x\nsquare(a) is a", True),
    ],
)
def test_widening_changes_nothing_but_what_would_overflow(page, source, wanted):
    assert page.text(IMPORTS, "a = np.full(2, 70_000, np.int32)", source) == repr(wanted)


def test_a_misspelt_name_gets_a_suggestion(page):
    assert "Did you mean: 'minutes'?" in page.text("minutes = 1", "minuts")


def test_a_failed_cell_keeps_what_it_did_and_blocks_nothing(page):
    assert page.text("a = 1\n1 / 0\na = 2", "def broken(", "a") == "1"


@pytest.mark.parametrize("name", CHAPTERS)
def test_an_experiment_or_exercise_runs_alone_once_the_page_has_run(page, name):
    cells = runnable(name)
    sources = [cell.source for cell in cells]
    for index in (i for i, cell in enumerate(cells) if cell.id.startswith(("exper", "exerc"))):
        page.run(*sources)
        steps = page.steps
        page.run(*sources[:index], sources[index] + "\n")
        assert page.steps == steps + 1, cells[index].id


def test_a_sealed_test_set_counts_each_look_once(page):
    assert "First look" in page.text(SEALED, LOOK.format(0))
    assert "Look number 2" in page.text(SEALED, LOOK.format(0))
    assert "so far: 2" in page.text(f"{SEALED}\n# edited", LOOK.format(0), "sealed")
    assert "so far: 3" in page.text(SEALED, LOOK.format(1), "sealed")
    assert "so far: 4" in page.text(SEALED, LOOK.format(0), "sealed")
    assert "so far: 4" in page.text(f"{SEALED}\nsealed")
    assert "First look" in page.text(SEALED.replace("2]", "3]"), LOOK.format(0))


def test_a_traceback_shows_only_the_readers_lines(page):
    top = "import evalcore as ev\ndef f():\n    ev.accuracy([], [])"
    assert page.text(top, "\nf()").splitlines() == [
        "this cell, line 2: f()",
        "an earlier cell, line 3: ev.accuracy([], [])",
        "ValueError: y_true is empty. Pass at least one row.",
    ]


@pytest.mark.parametrize("source", ["import no_such_package", "input()", "%pip install x", "!ls"])
def test_what_the_page_lacks_points_to_jupyter(page, source):
    assert "Jupyter" in dict(page.run(source))["notice"]
