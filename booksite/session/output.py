"""What a cell prints, shows or raises, sent to the page as it happens."""

import io
import traceback
from collections.abc import Callable
from typing import Any

from evalcore.text.words import _

LIMIT = 20_000
Send = Callable[[str, str], None]


class Output(io.StringIO):
    """Passes text on as it is printed, up to the limit."""

    def __init__(self, send: Send) -> None:
        super().__init__()
        self.send, self.room = send, LIMIT

    def write(self, text: str) -> int:
        if self.room >= 0:
            self.send("text", text[: self.room])
            self.room -= len(text)
            if self.room < 0:
                self.send("notice", _("Output cut after {n:,} characters.", n=LIMIT))
        return len(text)

    def show(self, value: Any) -> None:
        home = type(value).__module__
        if (
            home.startswith("evalcore.")
            and hasattr(value, "table")
            and len(repr(value)) < self.room
        ):
            self.send("html", value.shown().html())
        elif home.startswith(("evalcore.plots", "evalcore.labs")):
            self.send("html", value.html())
            if hasattr(value, "svg"):
                self.send("svg", value.svg())  # for the download, which lacks the page's styles
        elif value is not None:
            self.write(repr(value))

    def report(self, error: BaseException, cell: str) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        where = [
            f"{'this' if f.filename == cell else 'an earlier'} cell, line {f.lineno}: {f.line}\n"
            for f in frames
            if f.filename.startswith("cell ")
        ]
        message = "".join(
            traceback.TracebackException.from_exception(error).format_exception_only()
        )
        message = message.replace(f'  File "{cell}", line', "this cell, line")  # of a syntax error
        self.send("error", "".join([*where[-4:], message])[:LIMIT])
        line = (error.text or "") if isinstance(error, SyntaxError) else ""
        magic = line.lstrip().startswith(("%", "!"))
        if magic or isinstance(error, ModuleNotFoundError | NotImplementedError):
            self.send(
                "notice",
                _(
                    "This page has only Python, numpy and evalcore. For more, download the "
                    "notebook at the foot of the page and open it in Jupyter."
                ),
            )
