"""Whole sentences for the reader, with named gaps."""

from typing import Any


def language() -> str:
    return "en"


def _(message: str, **values: Any) -> str:
    return message.format(**values)


def plural(one: str, many: str, count: int, **values: Any) -> str:
    """`{n}` is the count."""
    return (one if count == 1 else many).format(n=f"{count:,}", **values)
