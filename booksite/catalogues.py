"""Bring the Chinese catalogues up to date with the English: `python -m booksite.catalogues`."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import write_po

from evalcore.text.words import LOCALE

from .contents import ROOT, Book, read
from .translation import LABELS, STAY_ENGLISH, catalogue, catalogue_path, to_translate

WORDS = LOCALE / "zh/LC_MESSAGES/evalcore.po"
KEYWORDS: Any = {
    "_": None,
    "plural": (1, 2),
    "ratio": (3,),
    "Undefined": (1,),
    "no_interval": (1,),
    "mean": (2,),
}


def _calls(
    file: Any, keywords: Any, *_: Any, **__: Any
) -> Iterator[tuple[int, str, Any, list[str]]]:
    """An extractor for Babel. Its own misses calls inside f-strings, on some Pythons."""
    calls = (node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if (name := getattr(call.func, "id", "")) in keywords:
            texts = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
            yield call.lineno, name, tuple(texts), []


def templates() -> dict[Path, Catalog]:
    """For each catalogue, the messages that it should hold."""
    book = Book()
    texts = {LABELS: book.labels}
    for page in (page for page in book.pages if page.stem not in STAY_ENGLISH):
        texts[book.name_of(page)] = to_translate(read(page))
    found = {WORDS: Catalog("zh")}
    for name, english in texts.items():
        found[catalogue_path(book, name)] = template = Catalog("zh")
        for text in english:
            template.add(text)
    for folder in ("evalcore", "booksite"):
        # By default Babel would pass over _support.
        methods: Any = [("**.py", _calls)]
        messages = extract_from_dir(
            ROOT / folder, methods, keywords=KEYWORDS, directory_filter=bool
        )
        for file, _line, message, *_ in messages:
            found[WORDS].add(message, locations=[(f"{folder}/{file}", 0)])
    return found


def save(path: Path, messages: Catalog) -> None:
    for message in messages:  # Babel takes "2% of" for a format, and a formula's braces too
        message.flags -= {"python-format", "python-brace-format"}
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, messages, width=0, ignore_obsolete=True, include_lineno=False)
    if path == WORDS:
        with path.with_suffix(".mo").open("wb") as file:
            write_mo(file, messages)


if __name__ == "__main__":
    for path, template in templates().items():
        (messages := catalogue(path)).update(template, update_creation_date=False)
        messages.fuzzy, messages.project, messages.version = False, "Is It Any Good?", ""
        messages.header_comment = "# Model-made, and not reviewed by a person."
        messages.last_translator = messages.language_team = messages.msgid_bugs_address = ""
        save(path, messages)
        if left := sum(
            1 for each in messages if each.id and (each.fuzzy or not any(each.string or ""))
        ):
            print(f"{left} to translate in {path.relative_to(ROOT)}")
