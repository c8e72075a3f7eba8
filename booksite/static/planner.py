"""Which earlier cells does a cell need? Decided from the names that each one uses."""

import ast
import symtable
from functools import cache
from typing import NamedTuple


class Names(NamedTuple):
    needs: set[str]  # read before the cell has given them a value
    assigns: set[str]
    imports: set[str]
    changes: set[str]  # as in `sealed.score(...)`
    affects_all: bool  # `import *`, or seeding a module's random numbers


def _reads(table: symtable.SymbolTable) -> set[str]:
    own = {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
    return own.union(*map(_reads, table.get_children()))


@cache
def _names(source: str) -> Names:
    names = Names(set(), set(), set(), set(), "import *" in source or ".seed(" in source)
    settled: set[str] = set()
    for statement in ast.parse(source).body:
        table = symtable.symtable(ast.unparse(statement), "cell", "exec")
        bound = {s.get_name() for s in table.get_symbols() if s.is_local()}
        names.needs.update(_reads(table) - settled)
        names.assigns.update(bound)
        match statement:
            case ast.Import() | ast.ImportFrom():
                names.imports.update(bound)
                settled |= bound
            case ast.Assign() | ast.FunctionDef():
                settled |= bound
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner)))):
                names.changes.add(owner)
            case _:  # `x += 1` reads x, and a loop or an `if` may leave it as it was
                names.needs.update(bound - settled)
    return names


def plan(sources: list[str], originals: list[str]) -> list[int]:
    """The earlier cells that the last one needs, directly or through one another."""
    cells = []
    for source, original in zip(sources, originals, strict=True):
        try:
            cells.append(_names(source))
        except SyntaxError:  # a half-made edit matters only if its cell is needed
            cells.append(_names(original))
    *earlier, target = cells
    modules = set().union(*(cell.imports for cell in earlier))
    needs, chosen = set(target.needs), set[int]()

    def matters(index: int, cell: Names) -> bool:
        # A reader's code may change any object that it mentions.
        changes = cell.needs if sources[index] != originals[index] else cell.changes
        return cell.affects_all or bool(needs & (cell.assigns | (changes - modules)))

    while more := {i for i, cell in enumerate(earlier) if matters(i, cell)} - chosen:
        chosen |= more
        for index in more:
            needs |= earlier[index].needs | (earlier[index].assigns - modules)
    return sorted(chosen)
