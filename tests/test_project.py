"""The shape of the package, and the code and commands in the docs."""

import ast
import re
import shutil
import subprocess
import sys
from importlib.util import resolve_name

import nbformat
import pytest
from nbclient import NotebookClient

import evalcore

from .book import NOTEBOOKS, ROOT, code_blocks

# A module may import from its own level and from those above it in this list.
LEVELS = [
    "_support",
    "metrics splits models datasets",
    "thresholds confusion validation",
    "reports",
    "exercises plots",
    "labs",
]
LEVEL = {name: index for index, names in enumerate(LEVELS) for name in names.split()}
TEXTS = {
    **{path.name: path.read_text(encoding="utf-8") for path in ROOT.glob("chapters/*.md")},
    **{name: "\n".join(cell.source for cell in cells) for name, cells in NOTEBOOKS.items()},
    "README.md": (ROOT / "README.md").read_text(encoding="utf-8"),
}
PROGRAMS = [
    pytest.param(text, block, id=name)
    for name, text in sorted(TEXTS.items())
    for block in code_blocks(text)
    if not block.startswith("def ")  # those belong to the exercises
]


def imports(path):
    package = ".".join(path.relative_to(ROOT).parent.parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way():
    for path in set(ROOT.glob("evalcore/**/*.py")) - {ROOT / "evalcore/__init__.py"}:
        own = path.relative_to(ROOT).parts[1].removesuffix(".py")
        allowed = {"numpy", *sys.stdlib_module_names}
        allowed |= {"matplotlib", "ipywidgets"} if own in ("plots", "labs") else set()
        for name in imports(path):
            top, *rest = name.split(".")
            assert LEVEL[rest[0]] <= LEVEL[own] if top == "evalcore" else top in allowed, (
                path,
                name,
            )


def test_importing_evalcore_loads_no_drawing_library():
    code = "import sys, evalcore; print({'matplotlib', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_api_page_lists_every_public_name():
    assert sorted(re.findall(r":: evalcore\.(?!labs|plots)(\w+)\n", TEXTS["api.md"])) == sorted(
        evalcore.__all__
    )


@pytest.mark.parametrize(("text", "program"), PROGRAMS)
def test_code_block_runs(text, program, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for sample in code_blocks(text, "text"):
        (tmp_path / "predictions.csv").write_text(sample)
    exec(program, {})
    output = capsys.readouterr().out
    assert "nan" not in output and (output or list(tmp_path.glob("*.html")))


def test_a_downloaded_chapter_runs_on_the_wheel_alone(site, tmp_path, monkeypatch):
    wheel = next(site.glob("_static/runtime/is_it_any_good-*.whl"))
    shutil.unpack_archive(wheel, tmp_path / "installed", "zip")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "installed"))
    notebook = nbformat.read(site / "_sources/chapters/6-your-own-model.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("print(ev.__file__)"))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert notebook.cells[-1].outputs[0].text.startswith(str(tmp_path / "installed"))
