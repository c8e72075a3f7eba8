"""Whole numbers as wide as a desktop's, where that changes an answer.

The page's numpy gives them 32 bits, and overflows in silence: the square of an error of 70,000 does
not fit. So the reader's code multiplies and adds up in 64 bits. Only what goes into such a step is
widened, so the reader's own arrays keep their type, and their ties to their slices.
"""

import ast
from typing import Any

import numpy as np

GROWING = {"sum", "cumsum", "prod", "cumprod", "square", "power", "multiply", "dot", "matmul"}
GROWING |= {"outer", "inner", "vdot", "tensordot", "kron", "nansum", "nanprod", "trace"}


def wide(value: Any) -> Any:
    narrow = isinstance(value, (np.ndarray, np.integer)) and value.dtype == np.int32
    return value.astype(np.int64) if narrow else value


def widening(function: Any, name: str) -> Any:
    """`function` with its first input widened, if it is numpy's, an array's or Python's `sum`."""
    if isinstance(owner := getattr(function, "__self__", None), np.ndarray):
        return getattr(wide(owner), function.__name__)
    if function is not sum and function is not getattr(np, name):
        return function

    def call(*values: Any, **keywords: Any) -> Any:
        first = [*values[:1]]
        if first and function is not sum and isinstance(first[0], (int, list, tuple, range)):
            first = [np.asarray(first[0])]
        return function(*map(wide, first), *values[1:], **keywords)

    return call


NAMES = {"__wide__": wide, "__widening__": widening}


def _through(name: str, node: ast.expr, *more: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [node, *more], []), node)


class Widen(ast.NodeTransformer):
    """Turns `np.sum(a * b)` into `__widening__(np.sum, "sum")(__wide__(a) * __wide__(b))`."""

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        match node.func:
            case ast.Name(id=name) | ast.Attribute(attr=name) if name in GROWING:
                node.func = _through("__widening__", node.func, ast.Constant(name))
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.BinOp:
        self.generic_visit(node)
        if isinstance(node.op, ast.Mult | ast.Pow | ast.MatMult):
            node.left, node.right = (_through("__wide__", each) for each in (node.left, node.right))
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AugAssign:
        """For a running total."""
        self.generic_visit(node)
        node.value = _through("__wide__", node.value)
        return node
