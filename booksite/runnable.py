"""Which cells the page's Python can run. It has the standard library, numpy and evalcore."""

import ast
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

MODULES = {"numpy", "evalcore", *sys.stdlib_module_names}


def left_to_jupyter(
    cells: list[Any], folder: Path, is_skipped: Callable[[Any], bool]
) -> dict[str, str]:
    """For each cell that it cannot run, by id, what it lacks.

    That is a library, a magic command, a file in `folder`, or a name that was set by a cell
    which the page leaves out.
    """
    causes, lost, imported = {}, set[str](), set[str]()
    for cell in (cell for cell in cells if cell.cell_type == "code"):
        try:
            nodes = list(ast.walk(ast.parse(TransformerManager().transform_cell(cell.source))))
        except SyntaxError:
            continue  # the page reports it as Jupyter does
        modules, aliases = _imports(nodes)
        used = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        texts = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
        own = aliases | _names_set(nodes)
        lacking = [
            *sorted(modules - MODULES),
            *["magic commands"] * ("get_ipython" in used),
            *(text for text in texts if (folder / text).is_file()),
            *(f"{name}, from a cell above" for name in sorted((used - own) & lost)),
        ]
        if lacking and not is_skipped(cell):
            causes[cell.id] = lacking[0]
        if lacking or is_skipped(cell):
            lost |= own - imported
        else:
            lost, imported = lost - own, imported | aliases
    return causes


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
