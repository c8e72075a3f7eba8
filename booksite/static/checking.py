"""The Python behind check.js. Each function gives JSON, with "error" if the input is refused."""

import json
from collections.abc import Callable
from functools import wraps
from html import escape
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import evalcore as ev
from evalcore._support.files import Columns
from evalcore._support.tables import Shown, Table
from evalcore._support.words import _
from evalcore._support.writing import shortened
from evalcore.checking.program import program
from evalcore.checking.proposal import Choices, classes_of, propose
from evalcore.labs.engine.page import standalone
from evalcore.reports.result import Report, title

Send = Callable[[str, str], None]
_open: dict[str, Any] = {}


def _answers(function: Callable[..., Any]) -> Callable[..., str]:
    @wraps(function)
    def answer(*values: Any) -> str:
        try:
            return json.dumps(function(*values))
        except ValueError as error:
            return json.dumps({"error": str(error)})

    return answer


def _read(name: str, content: Any) -> Columns:
    _open.clear()
    path = Path(mkdtemp(), "table")
    path.write_bytes(content)
    try:
        _open.update(name=name, table=ev.read_table(path))
    finally:
        path.unlink()
    return _open["table"]


@_answers
def open_table(send: Send, name: str, content: Any) -> dict[str, Any]:
    table = _read(name, content)
    columns = [values[:5].tolist() for values in table.values()]
    rows = [[shortened(str(cell), 30) for cell in row] for row in zip(*columns, strict=True)]
    size = _("{n:,} rows in {name}", n=len(next(iter(table.values()))), name=name)
    classes = {
        name: classes_of(values)
        for name, values in table.items()
        if len(set(values[:3000].tolist())) <= 200
    }
    preview = Table(list(table), rows, [size]).html()
    return {
        "columns": list(table),
        "classes": classes,
        "preview": preview,
        "choices": propose(table),
    }


@_answers
def evaluate(send: Send, choices: Choices, lessons: dict[str, str]) -> dict[str, Any]:
    """`lessons` gives the address where each term is taught."""
    setup, results, notes = program(_open["name"], _open["table"], choices)
    names = {"table": _open["table"]}
    exec("\n".join(line for line in setup if not line.startswith("table =")), names)
    html = "".join(f"<p>{escape(note)}</p>" for note in notes)
    for done, (heading, expression) in enumerate(results):
        send("step", f"{done}/{len(results)}")
        html += f"<h2>{escape(heading)}</h2>" * bool(heading) + _html(
            eval(expression, names), lessons
        )
    code = "\n".join([*setup, "", *(f"display({expression})" for _heading, expression in results)])
    html += f'<h2>{_("The same in Jupyter")}</h2><pre tabindex="0">{escape(code)}</pre>'
    heading = _("Is {name} any good?", name=_open["name"])
    return {"html": html, "page": standalone(heading, f"<h1>{escape(heading)}</h1>{html}")}


def _html(result: Any, lessons: dict[str, str]) -> str:
    if not isinstance(result, Shown):
        return result.html()
    keys = result.estimates if isinstance(result, Report) else []
    links = {title(key): lessons[key.partition(" of ")[0]] for key in keys}
    links |= {_("95% interval"): lessons["interval"], _("baseline"): lessons["baseline"]}
    return result.shown().html(links).replace("<div ", '<div tabindex="0" ', 1)
