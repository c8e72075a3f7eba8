"""Whole sentences for the reader, in their language. `EVALCORE_LANGUAGE=zh` gives Chinese."""

import gettext
import os
from functools import cache
from pathlib import Path
from typing import Any

LOCALE = Path(__file__).parent.parent / "locale"


def language() -> str:
    return os.environ.get("EVALCORE_LANGUAGE") or "en"


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("evalcore", LOCALE, [language], fallback=True)


def translated(text: str) -> str:
    return _catalogue(language()).gettext(text) if text else text


def _(message: str, **values: Any) -> str:
    return translated(message).format(**values)


def plural(one: str, many: str, count: int, **values: Any) -> str:
    """`{n}` is the count."""
    return _catalogue(language()).ngettext(one, many, count).format(n=f"{count:,}", **values)
