"""The shape of the package, and the code and commands in the docs."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from inspect import signature
from textwrap import dedent

import pytest
from IPython.core.interactiveshell import InteractiveShell

import evalcore

from .book import NOTEBOOKS, ROOT, code_blocks

# A module may import from its own level and from those above it in this list.
LEVELS = [
    "text",
    "_support",
    "files",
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
    files = {
        ".".join(p.relative_to(ROOT).with_suffix("").parts): p
        for p in ROOT.glob("evalcore/**/*.py")
    }
    del files["evalcore.__init__"]
    needs = {}
    for module, path in files.items():
        own = module.split(".")[1]
        allowed = {"numpy", "charset_normalizer", *sys.stdlib_module_names}
        allowed |= {"matplotlib", "ipywidgets", "IPython"} if own in ("plots", "labs") else set()
        for name in imports(path):
            top, *rest = name.split(".")
            assert LEVEL[rest[0]] <= LEVEL[own] if top == "evalcore" else top in allowed, module
        needs[module] = {
            m for name in imports(path) for m in (name, name.rpartition(".")[0]) if m in files
        }
    TopologicalSorter(
        needs
    ).prepare()  # raises at a circle, even one that only types or a function make


def test_benchmarks_do_not_import_the_tests():
    assert not any(
        name.startswith("tests") for p in ROOT.glob("benchmarks/*.py") for name in imports(p)
    )


@pytest.mark.parametrize(
    ("function", "idea"),
    [
        (evalcore.precision, "c.tp, c.tp + c.fp"),
        (evalcore.recall, "c.tp, c.tp + c.fn"),
        (evalcore.specificity, "c.tn, c.tn + c.fp"),
        (evalcore.f1, "2 * c.tp + c.fp + c.fn"),
        (evalcore.roc_auc, "pairs_won"),
        (evalcore.r2, "1 - "),
        (evalcore.holdout, "permutation"),
        (evalcore.cross_validate, "for train, test in"),
        (evalcore.per_class([0], [0]).macro, "return mean("),
    ],
)
def test_two_question_marks_show_the_idea_under_the_real_signature(function, idea):
    source = InteractiveShell.instance().inspector.info(function, detail_level=1)["source"]
    written = [
        node.arg
        for node in ast.walk(ast.parse(dedent(source)).body[0].args)
        if isinstance(node, ast.arg)
    ]
    assert idea in source
    assert [name for name in written if name != "self"] == [*signature(function).parameters]


def test_the_site_uses_only_the_packages_public_names():
    names = [name for path in ROOT.glob("booksite/**/*.py") for name in imports(path)]
    assert [name for name in names if re.match(r"evalcore.*\._\w", name)] == []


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
