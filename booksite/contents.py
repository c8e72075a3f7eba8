"""What `_config.yml` and `_toc.yml` say the book holds, and each page as a notebook."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
import yaml
from myst_nb.core.read import is_myst_markdown_notebook, read_myst_markdown_notebook
from sphinx.errors import ConfigError
from sphinx_external_toc.parsing import parse_toc_yaml

from .passages import passages

ROOT = Path(__file__).parent.parent
LANGUAGES = {"en": ("en", "English"), "zh": ("zh-CN", "中文")}  # the tag, and its own name
SUFFIXES = (".ipynb", ".md")
INCLUDE = re.compile(r"```\{include\} (.+\.md)\n```")
MOVED = yaml.safe_load(Path(__file__).with_name("moved.yml").read_text("utf-8"))
RENAMED = {row["page"]: row["to"] for row in MOVED if row.keys() == {"page", "to"}}
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


@dataclass(frozen=True)
class Book:
    root: Path = ROOT

    def _yaml(self, name: str) -> Any:
        return yaml.safe_load((self.root / name).read_text("utf-8"))

    @cached_property
    def editions(self) -> list[str]:
        """The first is at the top of the site, and the other in a folder named after it."""
        editions = self._yaml("_config.yml").get("editions", ["en"])
        editions = [editions] if isinstance(editions, str) else editions
        if editions not in (["en"], ["zh"], ["en", "zh"], ["zh", "en"]):
            raise ConfigError(f"In _config.yml, editions is {editions}. Use [en], [zh] or both.")
        return editions

    def folder_of(self, edition: str) -> str:
        return "" if edition == self.editions[0] else f"{edition}/"

    @cached_property
    def pages(self) -> list[Path]:
        """The notebooks and Markdown files in the contents."""
        contents = parse_toc_yaml(self.root / "_toc.yml")
        named = [self.root / (name + end) for name in contents for end in ("", *SUFFIXES)]
        matched = [path for each in contents.globs() for path in self.root.glob(f"{each}.*")]
        return sorted({p for p in [*named, *matched] if p.suffix in SUFFIXES and p.is_file()})

    @property
    def labels(self) -> list[str]:
        """The book's title, and the names that the contents give to parts and pages."""
        contents = parse_toc_yaml(self.root / "_toc.yml").values()
        captions = [part.caption for page in contents for part in page.subtrees]
        title = self._yaml("_config.yml").get("title")
        return [str(each) for each in (title, *captions, *(p.title for p in contents)) if each]

    def name_of(self, page: Path) -> str:
        """What a page's catalogue, and a reader's work on it, are filed under."""
        return page.relative_to(self.root).with_suffix("").as_posix().removeprefix("chapters/")

    def page_at(self, path: Path) -> Path | None:
        """The page that a link to this `.ipynb`, `.md` or `.html` means, if the book has it."""
        wanted = path.resolve().with_suffix("")
        found = (p for p in self.pages if p.resolve().with_suffix("") == wanted)
        renamed = (p for p in self.pages for old in self.former_names(p) if wanted.match(old))
        return next(chain(found, renamed), None)

    def former_names(self, page: Path) -> list[str]:
        return [old for old, new in RENAMED.items() if new == self.name_of(page)]


def is_notebook(page: Path) -> bool:
    """It may be written in Markdown, with `{code-cell}`."""
    return page.suffix == ".ipynb" or (
        page.is_file() and is_myst_markdown_notebook(page.read_text("utf-8-sig"))
    )


def read(page: Path) -> Any:
    """A page as a notebook, even if it is plain Markdown."""
    text = page.read_text("utf-8-sig")
    if page.suffix == ".ipynb":
        notebook = nbformat.reader.reads(text)  # nbformat.reads would make up new ids each time
    elif is_notebook(page):
        notebook = read_myst_markdown_notebook(text, path=page)
        for cell in notebook.cells:
            del cell["id"]  # which it has made up
    else:
        text = INCLUDE.sub(lambda found: (page.parent / found[1]).read_text("utf-8-sig"), text)
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])
    prose = (each for cell in markdown(notebook) for each in passages(cell.source))
    if is_notebook(page) and not any(each.kind == "heading" for each in prose):
        notebook.cells.insert(0, nbformat.v4.new_markdown_cell(f"# {page.stem}", id="title"))
    _give_ids(notebook)
    notebook.metadata.kernelspec = KERNEL  # the one it was saved with may not exist here
    notebook.metadata.pop("widgets", None)  # they are of a run that is over
    return notebook


def written(notebook: Any, page: Path) -> str:
    """The other way round, for Sphinx, which goes by the page's suffix."""
    for cell in markdown(notebook):  # MyST does not look among the pictures pasted into a cell
        for name, kinds in cell.pop("attachments", {}).items():
            kind, data = next(iter(kinds.items()))
            address = f"data:{kind};base64,{''.join(data.split())}"
            for spelling in (name, quote(name)):
                cell.source = cell.source.replace(f"attachment:{spelling}", address)
    if page.suffix == ".ipynb":
        return str(nbformat.writes(notebook))
    if not is_notebook(page):
        return str(notebook.cells[0].source)
    fence, parts = "`" * 9, [f"---\n{yaml.safe_dump(json.loads(json.dumps(notebook.metadata)))}---"]
    for cell in notebook.cells:
        metadata = json.dumps(cell.metadata, ensure_ascii=False)
        if cell.cell_type == "markdown":
            parts.append(f"+++ {metadata}\n{cell.source}")
        else:
            parts.append(
                f"{fence}{{{cell.cell_type}-cell}}\n---\n{metadata}\n---\n{cell.source}\n{fence}"
            )
    return "\n\n".join(parts)


def _give_ids(notebook: Any) -> None:
    """A reader's work is filed under its cell's id, so an id must be the same at every build.

    Colab keeps one in the cell's metadata. A cell with none is named after its text and the
    prose above it, since several questions may have the same stub.
    """
    notebook.nbformat_minor, seen = max(notebook.nbformat_minor, 5), Counter[str]()
    prose = ""
    for cell in notebook.cells:
        prose = cell.source if cell.cell_type == "markdown" else prose
        given = str(cell.get("id") or cell.metadata.get("id", ""))
        usable = re.fullmatch(r"[\w-]{1,64}", given, re.ASCII)
        name = given if usable else sha256((prose + cell.source).encode()).hexdigest()[:12]
        seen[name] += 1
        cell.id = name if seen[name] == 1 else f"{name[:56]}-{seen[name]}"


def markdown(notebook: Any) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "markdown"]


def tags_of(cell: Any) -> set[str]:
    """Jupyter Book also takes them with underscores."""
    return {tag.replace("_", "-") for tag in cell.metadata.get("tags", [])}
