"""The page's Python session. Each cell starts from the names that the cell above it left."""

import ast
import io
import linecache
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from evalcore._support.tables import Shown
from evalcore._support.words import _

OUTPUT_LIMIT = 20_000
Send = Callable[[str, str], None]

_names: dict[str, Any] = {}  # always this one, as it is the globals of every cell's functions
_names_after: dict[int, dict[str, Any]] = {}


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
                self.send("notice", _("Output cut after {n:,} characters.", n=OUTPUT_LIMIT))
        return len(text)


def _no_input(prompt: str = "") -> str:
    raise NotImplementedError("input() does not work in the page.")


def _execute(source: str, name: str) -> Any:
    """Run the cell, and give the value of its last line, as a notebook does."""
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    tree = ast.parse(source, name)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        return exec(compile(tree, name, "exec"), _names)
    exec(compile(ast.Module(tree.body[:-1], []), name, "exec"), _names)
    return eval(compile(ast.Expression(last.value), name, "eval"), _names)


def _show(value: Any, output: _Output) -> None:
    if isinstance(value, Shown) and len(repr(value)) < output.room:
        output.send("html", value.shown().html())
    elif type(value).__module__.startswith(("evalcore.plots", "evalcore.labs")):
        output.send("html", value.html())
    elif value is not None:
        output.write(repr(value))


def _report(error: BaseException, name: str, send: Send) -> None:
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith("cell ")
    ]
    where = [
        f"{'this cell' if f.filename == name else 'an earlier cell'}, line {f.lineno}: {f.line}\n"
        for f in frames[-4:]
    ]
    send("error", "".join([*where, *traceback.format_exception_only(error)])[:OUTPUT_LIMIT])
    magic = isinstance(error, SyntaxError) and (error.text or "").lstrip().startswith(("%", "!"))
    if magic or isinstance(error, ModuleNotFoundError | NotImplementedError):
        send(
            "notice",
            _(
                "This page has only Python, numpy and evalcore. For more, download the notebook "
                "at the foot of the page and open it in Jupyter."
            ),
        )


def run(send: Send, source: str, index: int, above: int) -> bool:
    """Run cell `index` after cell `above`, which is −1 at the top. Gives whether it succeeded."""
    _names.clear()
    _names.update(_names_after.get(above, {"__name__": "__main__", "input": _no_input}))
    output, name = _Output(send), f"cell {index + 1}"
    try:
        with redirect_stdout(output), redirect_stderr(output):
            _show(_execute(source, name), output)
    except BaseException as error:
        _report(error, name, send)
        return False
    _names_after[index] = dict(_names)
    return True
