"""What check.js calls. Answers come, and views go, as JSON."""

import gc
import json
from typing import Any

from . import page
from .upload import Upload

_open: list[Upload] = []


def take(_send: Any, name: str, content: Any) -> None:
    _open.clear()
    gc.collect()  # columns and their file refer to each other, and this Python has only 2 GB
    _open.append(Upload(name, bytes(content)))


def view(_send: Any, answers: str, lessons: dict[str, str], with_lab: bool) -> str:
    return json.dumps(page.view(_open[0], json.loads(answers), lessons, with_lab))


def saved(_send: Any, answers: str, lessons: dict[str, str]) -> str:
    return page.saved(_open[0], json.loads(answers), lessons)
