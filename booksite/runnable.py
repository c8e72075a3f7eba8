"""Which cells the page's Python can run. It has the standard library, numpy and evalcore."""

import ast
import dis
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from .contents import tags_of

MODULES = {"numpy", "evalcore", *sys.stdlib_module_names}
NAMES = {"get_ipython": "magic commands", "display": "Jupyter's display"}
METHODS = {"to_frame": "pandas", "panel": "matplotlib"}
ONLY_DRAWS = {"lab", "picture"}
SHARED_RANDOM = re.compile(r"\brandom\.(?!default_rng|Random)")
JUPYTERS_SETUP = re.compile(
    r"get_ipython\(\)\.(system|run_line_magic\('(matplotlib|pip|config)')"
    r"|(plt|mpl|matplotlib)\.(rc|style)|sns\.set|pd\.(set_option|options)"
)
IMPORT = ast.Import | ast.ImportFrom


class LeftOut(NamedTuple):
    """`unseen` is the part of the cell that the page still runs, for the cells below."""

    lacks: str
    unseen: str = ""


def left_to_jupyter(cells: list[Any], folder: Path) -> dict[str, LeftOut]:
    """The cells that it cannot run, by id. `folder` holds the notebook.

    There is no telling what a cell that is left out changes, so those below it are left out too.
    If it only sets up a library, or is tagged as only drawing, they lack just what it set or may
    have changed, such as a random generator that it drew from.
    """
    found, lost, imported, barrier = {}, set[str](), set[str](), list[str]()
    for number, cell in enumerate((cell for cell in cells if cell.cell_type == "code"), 1):
        tags = tags_of(cell)
        if "skip-execution" in tags:
            continue
        code = _statements(cell.source)
        setup = [each for each in code if _is_jupyters_setup(each)]
        rest = [each for each in code if each not in setup]
        lost |= _names_set(setup)
        causes = [*barrier, *_lacking(code, folder, lost)]
        reached = not barrier and "lab" not in tags
        runs_the_rest = reached and not any(_lacking(rest, folder, lost))
        imports: list[ast.stmt] = [each for each in rest if reached and isinstance(each, IMPORT)]
        ran = rest if runs_the_rest else imports
        lost, imported = lost - _names_set(ran), imported | _names_set(imports)
        if causes and "lab" not in tags:
            found[cell.id] = LeftOut(causes[0], ast.unparse(ast.Module(ran, [])))
        if runs_the_rest or barrier:
            continue
        lost |= (_names_set(rest) | _names_touched(rest)) - imported
        if not tags & ONLY_DRAWS:
            barrier = [f"code cell {number}. If that only draws or prints, tag it picture"]
        elif SHARED_RANDOM.search(cell.source):
            barrier = [f"code cell {number}. It draws from the random numbers that all cells share"]
    return found


def _statements(source: str) -> list[ast.stmt]:
    try:
        code = ast.parse(TransformerManager().transform_cell(source)).body
        _compiled(code)
    except SyntaxError:  # which the page reports as Jupyter does
        return []
    return code


def _compiled(code: list[ast.stmt]) -> CodeType:
    return compile(ast.Module(code, []), "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)


def _nodes(code: list[ast.stmt]) -> list[ast.AST]:
    return [node for statement in code for node in ast.walk(statement)]


def _is_jupyters_setup(statement: ast.stmt) -> bool:
    if isinstance(statement, IMPORT):
        return bool(_packages([statement]) - MODULES)
    return bool(JUPYTERS_SETUP.match(ast.unparse(statement)))


def _lacking(code: list[ast.stmt], folder: Path, lost: set[str]) -> Iterator[str]:
    nodes, needed = _nodes(code), _names_needed(_compiled(code))
    yield from sorted(_packages(code) - MODULES)
    yield from (NAMES[name] for name in NAMES if name in needed)
    yield from (
        METHODS[n.attr] for n in nodes if isinstance(n, ast.Attribute) and n.attr in METHODS
    )
    texts = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    yield from (text for text in texts if (folder / text).is_file())
    yield from (f"{name}, from a cell that has none" for name in sorted(needed & lost))


def _packages(code: list[ast.stmt]) -> set[str]:
    imports = [node for node in _nodes(code) if isinstance(node, IMPORT)]
    return {(getattr(n, "module", None) or a.name).split(".")[0] for n in imports for a in n.names}


def _names_needed(code: CodeType) -> set[str]:
    """Those that it reads before it sets them, as `x += 1` does. Bytecode is in running order."""
    needed, own = set[str](), set[str]()
    for step in dis.get_instructions(code):
        if step.opname == "STORE_NAME":
            own.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL", "DELETE_NAME"):
            needed |= {step.argval} - own
    functions = [each for each in code.co_consts if isinstance(each, CodeType)]
    return needed.union(*(_names_needed(each) - own for each in functions))


def _names_set(code: list[ast.stmt]) -> set[str]:
    steps = dis.get_instructions(_compiled(code))
    return {step.argval for step in steps if step.opname in ("STORE_NAME", "STORE_GLOBAL")}


def _names_touched(code: list[ast.stmt]) -> set[str]:
    """As `x.sort()`, `x[0] = 1` and `rng.shuffle(x)` touch `x`. Drawing it does not."""
    nodes = _nodes(code)
    calls = [n for n in nodes if isinstance(n, ast.Call)]
    stores = [n for n in nodes if isinstance(getattr(n, "ctx", None), ast.Store)]
    parts = [*(call.func for call in calls), *stores]
    owners = [n.value for n in parts if isinstance(n, ast.Attribute | ast.Subscript)]
    owners += [
        x for call in calls if getattr(call.func, "attr", "") == "shuffle" for x in call.args
    ]
    return {n.id for owner in owners for n in ast.walk(owner) if isinstance(n, ast.Name)}
