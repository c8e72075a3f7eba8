"""The Chinese edition. `python -m booksite.translation` brings the catalogues up to date.

Each line of the pages' Markdown is one message, in a catalogue for its page. The same function
translates a page for the site and for Jupyter, so both have one set of code cells.
"""

import ast
import re
from collections.abc import Callable, Iterator
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import nbformat
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from evalcore.text.words import LOCALE, language

ROOT = Path(__file__).parent.parent
CHAPTERS = ROOT / "chapters"
WORDS = LOCALE / "zh/LC_MESSAGES/evalcore.po"
KEYWORDS: Any = {
    "_": None,
    "plural": (1, 2),
    "ratio": (3,),
    "Undefined": (1,),
    "no_interval": (1,),
    "mean": (2,),
}
INCLUDE = re.compile(r"```\{include\} (.+)\n```")
PASSAGE = re.compile(  # what is passed over, or else a line less its markup
    r"^```.*?^```|^</?(?:details|div)[^\n]*|^<!--[^\n]*"
    r"|^(?:#+ |- |<summary>)?(?P<words>[^\n]*?[A-Za-z]{2}[^\n]*?)(?:</summary>)?$",
    re.S | re.M,
)


def sources() -> list[Path]:
    """The pages that are translated. The API reference stays English."""
    pages = sorted([*CHAPTERS.glob("*.ipynb"), *CHAPTERS.glob("*.md")])
    return [path for path in pages if path.stem != "api"]


def english(path: Path) -> Any:
    """A page as a notebook, even if it is Markdown."""
    if path.suffix == ".ipynb":
        return nbformat.read(path, as_version=4)
    text = path.read_text("utf-8")
    text = INCLUDE.sub(lambda found: (path.parent / found[1]).read_text("utf-8"), text)
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}  # or Jupyter asks
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)], metadata=kernel)


def markdown(notebook: Any) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "markdown"]


def passages(notebook: Any) -> Iterator[str]:
    for cell in markdown(notebook):
        yield from filter(None, (found["words"] for found in PASSAGE.finditer(cell.source)))


def catalogue_path(page: Path) -> Path:
    return CHAPTERS / "zh" / f"{page.stem}.po"


@cache
def catalogue(path: Path) -> Catalog:
    return read_po(BytesIO(path.read_bytes())) if path.exists() else Catalog("zh")


def translator(page: Path) -> Callable[[str], str]:
    """A passage with no translation, or whose English has changed since, stays English."""

    def translate(words: str) -> str:
        message = catalogue(catalogue_path(page)).get(words) if language() == "zh" else None
        return str(message.string) if message and message.string and not message.fuzzy else words

    return translate


def read(path: Path) -> Any:
    """A page as a notebook in the present language."""
    return translated(english(path), path)


def translated(notebook: Any, page: Path) -> Any:
    translate = translator(page)

    def line(found: re.Match[str]) -> str:
        return (
            found[0].replace(found["words"], translate(found["words"]))
            if found["words"]
            else found[0]
        )

    for cell in markdown(notebook):
        cell.source = PASSAGE.sub(line, cell.source)
    return notebook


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
    found = {path: Catalog("zh") for path in [WORDS, *map(catalogue_path, sources())]}
    for page in sources():
        for words in passages(english(page)):
            found[catalogue_path(page)].add(words)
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
