"""Which cells the page's Python can run. It has the standard library, numpy and evalcore."""

import ast
import re
import sys
from pathlib import Path
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

MODULES = {"numpy", "evalcore", *sys.stdlib_module_names}
NAMES = {"get_ipython": "magic commands", "display": "Jupyter's display"}
METHODS = {"to_frame": "pandas", "panel": "matplotlib"}
ONLY_DRAWS = {"lab", "picture"}
SHARED_RANDOM = re.compile(r"\brandom\.(?!default_rng|Random)")
SETUP = re.compile(r"\s*(import |from |%matplotlib|%pip|%config|!|#|$)")


def left_to_jupyter(cells: list[Any], folder: Path) -> dict[str, str]:
    """For each cell that it cannot run, by id, what it lacks. `folder` holds the notebook.

    There is no telling what a cell that is left out changes, so those below it are left out too.
    If it only imports, or is tagged as only drawing, they lack just what it set or may have
    changed, such as a random generator that it drew from.
    """
    causes, lost, imported, barrier = {}, set[str](), set[str](), list[str]()
    for number, cell in enumerate((cell for cell in cells if cell.cell_type == "code"), 1):
        tags = set(cell.metadata.get("tags", []))
        nodes = [] if "skip-execution" in tags else _nodes(cell.source)
        modules, aliases = _imports(nodes)
        own = aliases | _names_set(nodes)
        used = {n.id for n in nodes if isinstance(n, ast.Name)} - own
        texts = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
        lacking = [
            *barrier,
            *sorted(modules - MODULES),
            *(NAMES[name] for name in NAMES if name in used),
            *(METHODS[n.attr] for n in nodes if isinstance(n, ast.Attribute) and n.attr in METHODS),
            *(text for text in texts if (folder / text).is_file()),
            *(f"{name}, from a cell that has none" for name in sorted(used & lost)),
        ]
        if not lacking and "lab" not in tags:
            lost, imported = lost - own, imported | aliases
            continue
        lost |= (own | _names_touched(nodes)) - imported
        if "lab" not in tags:
            causes[cell.id] = lacking[0]
        if barrier or all(map(SETUP.match, cell.source.splitlines())):
            continue
        if not tags & ONLY_DRAWS:
            barrier = [f"code cell {number}. If that only draws or prints, tag it picture"]
        elif SHARED_RANDOM.search(cell.source):
            barrier = [f"code cell {number}. It draws from the random numbers that all cells share"]
    return causes


def _nodes(source: str) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(TransformerManager().transform_cell(source))))
    except SyntaxError:  # which the page reports as Jupyter does
        return []


def _imports(nodes: list[ast.AST]) -> tuple[set[str], set[str]]:
    """The packages, and the names that they are imported under."""
    packages, names = set(), set()
    for node in (each for each in nodes if isinstance(each, ast.Import | ast.ImportFrom)):
        for alias in node.names:
            packages.add((getattr(node, "module", None) or alias.name).split(".")[0])
            names.add(alias.asname or alias.name.split(".")[0])
    return packages, names


def _names_set(nodes: list[ast.AST]) -> set[str]:
    defined = {n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    return defined | {
        n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    }


def _names_touched(nodes: list[ast.AST]) -> set[str]:
    """As `x.sort()` and `x[0] = 1` touch `x`."""
    calls = [n.func for n in nodes if isinstance(n, ast.Call)]
    stores = [n for n in nodes if isinstance(getattr(n, "ctx", None), ast.Store)]
    owners = [n.value for n in calls + stores if isinstance(n, ast.Attribute | ast.Subscript)]
    return {n.id for owner in owners for n in ast.walk(owner) if isinstance(n, ast.Name)}
