"""Whole numbers as wide as a desktop's, where that changes an answer.

The page's numpy gives them 32 bits, and overflows in silence: the square of an error of 70,000 does
not fit. So the reader's code multiplies in 64 bits, and an array of large numbers that a call
gives is widened before anything can square it or add it up.
"""

import ast
from typing import Any

import numpy as np


def wide(value: Any) -> Any:
    narrow = isinstance(value, (np.ndarray, np.integer)) and value.dtype == np.int32
    return value.astype(np.int64) if narrow else value


def wide_if_large(value: Any) -> Any:
    """A view is left as it is, because a copy would part from its array."""
    if type(value) is not np.ndarray or value.dtype != np.int32 or value.base is not None:
        return value
    return wide(value) if np.square(2.0 * value).sum() >= 2**31 else value


NAMES = {"__wide__": wide, "__wide_if_large__": wide_if_large}


def _through(name: str, node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [node], []), node)


class Widen(ast.NodeTransformer):
    """Turns `f(a * b)` into `__wide_if_large__(f(__wide__(a) * __wide__(b)))`."""

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        return _through("__wide_if_large__", node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Mult | ast.Pow | ast.MatMult):
            node.left, node.right = (_through("__wide__", each) for each in (node.left, node.right))
        return node
