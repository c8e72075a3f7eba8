"""The pages' Python has 32-bit default integers. It must give the answers that a desktop gives."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from booksite import runtime

from .book import ROOT
from .shapes import pages
from .test_large import figures

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="The runtime comes from npm.")
NEED_ONLY_NUMPY = ["test_metrics", "test_reports", "test_large"]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    runtime.assemble(ROOT, folder := tmp_path_factory.mktemp("runtime"))

    def in_the_page(code):
        places = [folder, ROOT, Path(pytest.__file__).parent.parent]
        command = ["node", ROOT / "tests/page_python.mjs", *places, code]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-2000:]
        return done.stdout

    return in_the_page


def test_the_tests_pass_there(run):
    options = ["-q", "--noconftest", "--disable-plugin-autoload", "--capture=sys"]
    options += ["-o", "addopts=", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    files = [f"tests/{name}.py" for name in NEED_ONLY_NUMPY]
    code = "import numpy, pytest; assert numpy.arange(1).itemsize == 4\n"
    assert " passed" in run(code + f"int(pytest.main({options + files}))")


def test_every_figure_is_the_same_there(run):
    """The tests against scipy, statsmodels and scikit-learn cannot run there. This carries them."""
    code = "import json, tests.test_large as t; print(json.dumps(t.figures()))"
    assert json.loads(run(code)) == pytest.approx(figures(), rel=1e-7)


@pytest.mark.parametrize("rows", [500, 200_000])
def test_the_own_file_page_says_the_same_there(run, rows):
    there = json.loads(run(f"import json, tests.shapes as t; print(json.dumps(t.pages({rows})))"))
    for shape, words in pages(rows).items():
        assert words[0] == "report" and there[shape] == words, shape
