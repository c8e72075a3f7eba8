"""Runs a cell in the page's Python, after the earlier cells that it needs."""

import ast
import io
import linecache
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from planner import plan

from evalcore._support.tables import Shown

OUTPUT_LIMIT = 20_000
Send = Callable[[str, str], None]
Cells = tuple[tuple[int, str], ...]

# For each cell, the sources last run for it and the names that the earlier ones left behind.
_sessions: dict[int, tuple[Cells, dict[str, Any]]] = {}
_namespace: dict[str, Any] = {}  # always this one, as it is the globals of every cell's functions


class _Output(io.StringIO):
    """Passes text on as it is printed, up to the limit."""

    def __init__(self, send: Send) -> None:
        super().__init__()
        self.send, self.room = send, OUTPUT_LIMIT

    def write(self, text: str) -> int:
        if self.room >= 0:
            self.send("text", text[: self.room])
            self.room -= len(text)
            if self.room < 0:
                self.send("notice", f"Output cut after {OUTPUT_LIMIT:,} characters.")
        return len(text)


def _execute(source: str, name: str) -> Any:
    """Run the cell, and give the value of its last line, as a notebook does."""
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    tree = ast.parse(source, name)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        return exec(compile(tree, name, "exec"), _namespace)
    exec(compile(ast.Module(tree.body[:-1], []), name, "exec"), _namespace)
    return eval(compile(ast.Expression(last.value), name, "eval"), _namespace)


def _short_traceback(error: BaseException) -> str:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.endswith("cell")]
    where = [f"{frame.filename}, line {frame.lineno}: {frame.line}\n" for frame in frames[-4:]]
    return "".join([*where, *traceback.format_exception_only(error)])[:OUTPUT_LIMIT]


def run(sources: list[str], originals: list[str], send: Send) -> None:
    """Run the last of `sources`. `send(kind, text)` receives its output."""
    target, running = len(sources) - 1, len(sources) - 1
    try:
        needed = tuple((index, sources[index]) for index in [*plan(sources, originals), target])
        _namespace.clear()
        if target not in _sessions or _sessions[target][0] != needed:
            _namespace["__name__"] = "__main__"
            with redirect_stdout(_Output(lambda *_: None)):
                for running, source in needed[:-1]:
                    _execute(source, f"#{running + 1}, an earlier cell")
            _sessions[target], running = (needed, dict(_namespace)), target
        _namespace.update(_sessions[target][1])
        output = _Output(send)
        with redirect_stdout(output), redirect_stderr(output):
            value = _execute(sources[target], "this cell")
            if isinstance(value, Shown) and len(repr(value)) < output.room:
                send("table", value.table().html())
            elif value is not None:
                output.write(repr(value))
    except BaseException as error:
        send("error", _short_traceback(error))
        if running != target:
            send("culprit", str(running))
