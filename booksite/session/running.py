"""Run the page's cells in order, as from a fresh start. running.js calls `step`."""

import linecache
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, NamedTuple

from . import looks
from .memory import Memory
from .output import Output, Send


class Done(NamedTuple):
    """A cell that has been run, and what it left."""

    source: str
    names: dict[str, Any]
    fingerprint: bytes | None


class Session:
    def __init__(self) -> None:
        self.memory = Memory()
        self.done: list[Done] = []

    def step(self, send: Send, sources: list[str], pressed: bool, looks_so_far: str) -> int:
        """Run one cell on the way to the last of `sources`, and give its index.

        `pressed` says that the reader pressed Run on that last one. −1 asks for a new Python.
        """
        same = [done.source == new for done, new in zip(self.done, sources[:-1], strict=False)]
        kept = self.done[: [*same, False].index(False)]
        if len(kept) < len(self.done):
            if not self.memory.is_whole:
                return -1
            self._go_back(kept)
        index = len(self.done)
        send("cell", str(index))
        with looks.remembered(send, looks_so_far, index, pressed and index == len(sources) - 1):
            self.memory.context.run(self._run, sources[index], f"cell {index + 1}", Output(send))
        names = dict(self.memory.names)
        self.done.append(Done(sources[index], names, self.memory.fingerprint(names)))
        return index

    def _go_back(self, kept: list[Done]) -> None:
        """Go on from these cells if nothing has changed what they left, or else start again."""
        last = kept[-1] if kept else None
        if last and last.fingerprint and last.fingerprint == self.memory.fingerprint(last.names):
            self.memory.names.clear()  # always this dict, as it is the globals of every function
            self.memory.names.update(last.names)
            self.done = kept
        else:
            self.memory.close()
            self.memory, self.done = Memory(), []

    def _run(self, source: str, name: str, output: Output) -> None:
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        try:
            with redirect_stdout(output), redirect_stderr(output):
                output.show(self.memory.execute(source, name))
        except BaseException as error:
            output.report(error, name)


step = Session().step
