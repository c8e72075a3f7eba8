"""Which cells the page's Python can run. It has the standard library, numpy and evalcore."""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from .contents import tags_of
from .statements import (
    IMPORT,
    Code,
    definitions,
    is_only_a_definition,
    names_needed,
    names_set,
    names_touched,
    nodes,
    packages,
    statements,
    text_of,
    with_what_it_calls,
)

MODULES = {"numpy", "evalcore", *sys.stdlib_module_names}
NAMES = {"get_ipython": "magic commands", "display": "Jupyter's display"}
METHODS = {"to_frame": "pandas", "panel": "matplotlib"}
ONLY_DRAWS = {"lab", "picture"}
SHARED_RANDOM = re.compile(r"\brandom\.(?!default_rng|Random)")
JUPYTERS_SETUP = re.compile(
    r"get_ipython\(\)\.(system|run_line_magic\('(matplotlib|pip|config)')"
    r"|(plt|mpl|matplotlib)\.(rc|style)|sns\.set|pd\.(set_option|options)"
)


class LeftOut(NamedTuple):
    """`unseen` is the part of the cell that the page still runs, for the cells below.

    A lab lacks nothing: it needs no Python.
    """

    lacks: str
    unseen: str


def left_to_jupyter(cells: list[Any], folder: Path) -> dict[str, LeftOut]:
    """The cells that it does not run, by id. `folder` holds the notebook."""
    numbered = enumerate((cell for cell in cells if cell.cell_type == "code"), 1)
    run = [
        (n, cell, tags) for n, cell in numbered if "skip-execution" not in (tags := tags_of(cell))
    ]
    code = {number: statements(cell.source) for number, cell, _tags in run}
    wanted, later = {}, set[str]()  # the names that the cells below each one count on
    for number, _cell, tags in reversed(run):
        wanted[number] = later
        if "lab" not in tags:
            later = (later - names_set(code[number])) | names_needed(code[number])
    page = _Page(folder)
    met = {cell.id: page.meet(n, code[n], tags, wanted[n]) for n, cell, tags in run}
    return {cell_id: left_out for cell_id, left_out in met.items() if left_out}


class _Page:
    """What the page's Python has and lacks, on its way down a notebook.

    There is no telling what a cell that is left out changes, so those below it are left out too.
    If it only sets up a library, defines a function, or is tagged as only drawing, they lack just
    what it set or may have changed, such as a random generator that it drew from.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.imported, self.libraries = set[str](), set[str]()
        self.lost: dict[str, int] = {}  # each name that is missing or wrong, and the cell to blame
        self.defined: dict[str, ast.stmt] = {}
        self.barrier, self.seeded = "", False

    def meet(self, number: int, code: Code, tags: set[str], wanted: set[str]) -> LeftOut | None:
        is_lab = "lab" in tags
        if self.barrier:
            return LeftOut("" if is_lab else self.barrier, "")
        setup = [each for each in code if _is_jupyters_setup(each)]
        self.lost |= dict.fromkeys(names_set(setup), number)
        self.libraries |= packages(code) - MODULES
        lacks = "" if is_lab else next(self._lacking(code), "")
        for each in code:
            if lacks and is_only_a_definition(each) and any(self._lacking([each])):
                setup.append(each)
                self.lost |= dict.fromkeys(names_set([each]), number)
                self.defined |= definitions([each])
        rest = [each for each in code if each not in setup]
        if is_lab or any(self._lacking(rest)):
            imports: Code = [each for each in rest if isinstance(each, IMPORT)]
            ran = [each for each in imports if names_set([each]) & (wanted - self.imported)]
            self._run(ran)
            self._leave_out(number, rest, only_draws=bool(tags & ONLY_DRAWS))
        else:
            self._run(ran := rest)
        return LeftOut(lacks, text_of(ran)) if lacks or is_lab else None

    def _lacking(self, code: Code) -> Iterator[str]:
        called = [each for each in with_what_it_calls(code, self.defined) if each not in code]
        needed = names_needed(code).union(*(names_needed([each]) for each in called))
        yield from sorted(packages(code) - MODULES)
        yield from (NAMES[name] for name in NAMES if name in needed)
        for node in nodes(code):
            match node:
                case ast.Attribute(attr=method) if method in METHODS:
                    yield METHODS[method]
                case ast.Constant(value=str(text)) if (self.folder / text).is_file():
                    yield text
        for name in sorted(needed & self.lost.keys()):
            yield f"{name}, which code cell {self.lost[name]} sets or may change"

    def _run(self, code: Code) -> None:
        for name in names_set(code):
            self.lost.pop(name, None)
        self.imported |= names_set([each for each in code if isinstance(each, IMPORT)])
        self.defined |= definitions(code)
        self.seeded |= "random.seed(" in text_of(code)

    def _leave_out(self, number: int, own: Code, only_draws: bool) -> None:
        text = text_of(code := with_what_it_calls(own, self.defined))
        changed = (names_set(own) | names_touched(code)) - self.imported
        self.lost = dict.fromkeys(changed, number) | self.lost
        # pandas and scikit-learn draw from numpy's shared generator, unless they are given a seed.
        may_draw = SHARED_RANDOM.search(text) or self.libraries - {"matplotlib"}
        if not only_draws:
            self.barrier = f"code cell {number}. If that only draws or prints, tag it picture"
        elif may_draw and (self.seeded or "random.seed(" in text):
            self.barrier = (
                f"code cell {number}. It may draw from the random numbers that random.seed set. "
                "Use a generator of your own, such as np.random.default_rng(0)"
            )


def _is_jupyters_setup(statement: ast.stmt) -> bool:
    if isinstance(statement, IMPORT):
        return bool(packages([statement]) - MODULES) and statement.names[0].name != "*"
    return bool(JUPYTERS_SETUP.match(ast.unparse(statement)))
