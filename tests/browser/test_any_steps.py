"""After any steps, an unmarked output is what a new Python prints for the code down to it."""

import json
import random
import shutil
import subprocess
import sys
from collections import defaultdict
from functools import cache

import pytest
from playwright.sync_api import expect

from ..book import runnable, stored_text
from .test_python_in_the_page import Cell, downloaded

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="The runtime comes from npm.")
NAME = "5-regression-metrics"
BOOK = {cell.id: cell.source for cell in runnable(NAME)}
MADE = """
nested, table = {"waits": [[1], [2]]}, np.arange(1, 5) / 3
part, rng = table[:2], np.random.default_rng(7)"""
CHANGES = [
    "minutes[2] += {n}",
    "promised.append(promised.pop(0))",
    "table *= -1",
    "part[0] += {n}",
    "nested['waits'][0].append({n})",
    "drawn = rng.random({n})",
    "np.set_printoptions(precision={n})",
    "promised = [p + {n} for p in promised]",
    "minutes.reverse(); 1 / 0",
]
SHOWN = "print(minutes, promised, table, nested, rng.integers(99))"
ANSWERS = {
    "exercise-rmse": ["np.sqrt(np.mean((y_true - y_pred) ** 2))", "np.mean(y_true - y_pred)"],
    "exercise-r2": ["1 - my_rmse(y_true, y_pred) ** 2 / y_true.var()", "ev.r2(y_true, y_pred)"],
}
EDITED = ["setup", "metrics", "r2", "experiment-flip", "experiment-units", *ANSWERS]
WATCHED = [*EDITED[1:], "report"]
STEPS = {"edit": 6, "edit and run": 12, "run": 6, "update": 3, "reset": 4, "undo": 3, "stop": 1}
NEW_PYTHON = """import contextlib, io, json, sys
names, printed = {}, {}
for key, source in json.loads(sys.argv[1]).items():
    with contextlib.redirect_stdout(io.StringIO()) as out:
        try:
            exec(source, names)
        except Exception as error:
            print("FAILED", type(error).__name__)
    printed[key] = out.getvalue()
print(json.dumps(printed))"""


@cache
def from_a_fresh_start(sources):
    return json.loads(subprocess.check_output([sys.executable, "-c", NEW_PYTHON, sources]))


def agree(shown, wanted):
    printed, _, error = wanted.partition("FAILED ")
    return shown.split("this cell, line")[0].split() == printed.split() and error.strip() in shown


def an_edit(key, rng):
    if key in ANSWERS:
        return BOOK[key].replace("...", rng.choice(ANSWERS[key]))
    change = rng.choice(CHANGES).format(n=rng.randrange(1, 6))
    return "\n".join([BOOK[key], *([MADE] if key == "setup" else [SHOWN]), change])


@pytest.mark.parametrize("seed", range(4))
def test_no_output_is_wrong_or_lost_without_saying_so(page, book, seed):
    page.goto(f"{book}/{NAME}.html")
    rng, sources, undone, compared = random.Random(seed), dict(BOOK), defaultdict(list), 0
    cells = {key: Cell(page, key) for key in BOOK}
    steps = [*rng.choices([*STEPS], [*STEPS.values()], k=30), "stop", "reload", "reload"]
    rng.shuffle(steps)
    start = [("edit", "setup"), *(("edit and run", key) for key in ANSWERS)]

    for step, key in [*start, *((step, rng.choice(EDITED)) for step in steps)]:
        cell = cells[key]
        ticks = {each: cells[each].showing for each in ANSWERS}
        unmarked = {each for each in WATCHED if not cells[each].stale}
        mine = [sources[key]] * (sources[key] != BOOK[key])
        others = [text for text in undone[key] if text != sources[key]]
        if "edit" in step:
            sources[key] = an_edit(key, rng)
            cell.type(sources[key])
        if "run" in step:
            cell.run()
            assert not cell.stale
        elif step == "update" and cell.stale:
            cell.box.get_by_role("button", name="Update the page").click()
            cell.wait()
            assert page.locator("[data-stale]").count() == 0
        elif step == "reset" and mine:
            undone[key], sources[key] = mine + others, BOOK[key]
            cell.press("reset")
        elif step == "undo" and others:
            sources[key], *undone[key] = others + mine + others[:1]
            cell.press("undo")
        elif step == "stop":
            cell.type("print('started')\nwhile True: pass")
            cell.press("run")
            expect(cell.output).to_have_text("started")
            cell.press("stop")
            cell.wait()
            assert cell.stale
            cell.type(sources[key])
        elif step == "reload":
            page.reload()
            assert not any(cells[each].stale for each in unmarked)
            assert all(cells[each].showing == tick for each, tick in ticks.items() if "✓" in tick)
        cell.wait()

        wanted, handed_in = from_a_fresh_start(json.dumps(sources)), downloaded(page)
        assert {each: handed_in[each].source for each in BOOK} == sources
        for each in WATCHED:
            shown, saved = cells[each].showing, stored_text(handed_in[each])
            mark, _, rest = saved.partition("\n")
            assert cells[each].stale == mark.startswith("Out of date"), (step, key, each)
            assert (rest if cells[each].stale else saved).split() == shown.split()
            if not cells[each].stale:
                assert agree(shown, wanted[each]), (step, key, each, shown, wanted[each])
                compared += 1
    assert compared > 60
