"""All that a cell can leave behind, and a fingerprint that changes when any of it does.

Nothing is copied, because a copy of an array would part from its slices. If the fingerprint shows
that something was changed in place, the cells are run again from the top. After code that reaches
further than this can see, such as into `sys`, the page starts a new Python.
"""

import ast
import builtins
import decimal
import os
import pickle
import random
import re
import sys
import warnings
from contextlib import chdir
from contextvars import Context
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

from . import integers

MISSING = object()
# Modules that keep no settings, or whose settings are in the fingerprint
KNOWN = set(
    "bisect collections copy dataclasses datetime decimal evalcore fractions functools heapq "  # noqa: SIM905
    "inspect itertools json math numpy operator os pathlib pprint random re statistics string "
    "enum io textwrap time typing warnings".split()
)
ELSEWHERE = re.compile(r"/\w|\.\./")  # a path outside the working folder


def _no_input(prompt: str = "") -> str:
    raise NotImplementedError("input() does not work in the page.")


def _generators() -> list[Any]:
    """The random generators that all code shares."""
    return [random, *filter(None, [sys.modules.get("numpy.random")])]


def _reaches_further(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str) and bool(ELSEWHERE.match(node.value))
    names = [each.name for each in node.names] if isinstance(node, ast.Import) else []
    names += [node.module or ""] if isinstance(node, ast.ImportFrom) else []
    return any(name.split(".")[0] in sys.stdlib_module_names - KNOWN for name in names)


class _Contents(pickle.Pickler):
    """Also looks inside functions and the reader's classes, of which pickle takes only the name."""

    def reducer_override(self, value: Any) -> Any:
        inside: Any = None
        if isinstance(value, FunctionType):
            held = [cell.cell_contents for cell in value.__closure__ or ()]
            inside = held, value.__defaults__, value.__kwdefaults__, vars(value)
        elif isinstance(value, type) and value.__module__ == "__main__":
            inside = {k: v for k, v in vars(value).items() if k not in ("__dict__", "__weakref__")}
        elif not isinstance(value, ModuleType):
            return NotImplemented
        return int, (id(value),), inside


class _WatchAttributes(ast.NodeTransformer):
    """Turns `np.mean = 3` into `__watch__(np, "mean").mean = 3`."""

    def visit_Attribute(self, node: ast.Attribute) -> ast.Attribute:
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            arguments = [node.value, ast.Constant(node.attr)]
            node.value = ast.Call(ast.Name("__watch__", ast.Load()), arguments, [])
        return node


class Memory:
    """Starts as a new Python would. `close` puts back what the cells changed outside it."""

    def __init__(self) -> None:
        self.replaced: dict[tuple[Any, str], Any] = {}  # attributes of modules and classes
        self.given: dict[str, Any] = {
            "__name__": "__main__",
            "__builtins__": builtins,
            "__watch__": self._watch,
            "setattr": lambda owner, name, value: setattr(self._watch(owner, name), name, value),
            "input": _no_input,
            **integers.NAMES,
        }
        self.module = ModuleType("__main__")
        self.names = vars(self.module)
        self.names |= self.given
        self.reached_further = False
        self.context = Context()  # numpy keeps its print and error options here
        self.context.run(decimal.getcontext)  # or the first table to round a number would add it
        self.folder = TemporaryDirectory()
        self.environment, self.filters = dict(os.environ), list(warnings.filters)
        for generator in _generators():
            generator.seed()

    @property
    def is_whole(self) -> bool:
        """False once a cell may have changed something not kept here, or written a module."""
        return not self.reached_further and not any(Path(self.folder.name).rglob("*.py"))

    def _watch(self, owner: Any, name: str) -> Any:
        if isinstance(owner, ModuleType | type):
            self.replaced.setdefault((owner, name), vars(owner).get(name, MISSING))
        return owner

    def close(self) -> None:
        for (owner, name), value in self.replaced.items():
            if vars(owner).get(name, MISSING) is not value:
                delattr(owner, name) if value is MISSING else setattr(owner, name, value)
        os.environ.clear()
        os.environ.update(self.environment)
        warnings.resetwarnings()
        warnings.filters[:] = self.filters  # type: ignore[index]
        self.folder.cleanup()

    def execute(self, source: str, name: str) -> Any:
        """Run a cell, and give the value of its last line, as a notebook does."""
        tree = _WatchAttributes().visit(integers.Widen().visit(ast.parse(source, name)))
        ast.fix_missing_locations(tree)
        self.reached_further |= any(map(_reaches_further, ast.walk(tree)))
        last = ast.Expression(ast.Constant(None))
        if tree.body and isinstance(tree.body[-1], ast.Expr) and not source.rstrip().endswith(";"):
            last = ast.Expression(tree.body.pop().value)
        # pickle and doctest look there for the reader's classes and functions.
        main, sys.modules["__main__"] = sys.modules["__main__"], self.module
        try:
            with chdir(self.folder.name):
                exec(compile(tree, name, "exec"), self.names)
                return eval(compile(ast.fix_missing_locations(last), name, "eval"), self.names)
        finally:
            sys.modules["__main__"] = main

    def fingerprint(self, names: dict[str, Any]) -> bytes | None:
        """None if something cannot be looked into, such as a generator expression."""
        digest = sha256()
        file: Any = SimpleNamespace(write=digest.update)
        try:
            _Contents(file, protocol=5).dump(
                [
                    {key: each for key, each in names.items() if each is not self.given.get(key)},
                    [(name, vars(owner).get(name)) for owner, name in self.replaced],
                    [getattr(each, "get_state", random.getstate)() for each in _generators()],
                    repr([*self.context.values(), os.environ, warnings.filters]),
                    {p: p.is_file() and p.read_bytes() for p in Path(self.folder.name).rglob("*")},
                ]
            )
        except Exception:
            return None
        return digest.digest()
