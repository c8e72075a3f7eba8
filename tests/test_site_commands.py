"""Building and serving, and the copies of the pages that go to Jupyter."""

import gzip
import mimetypes
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import nbformat
import pytest

from benchmarks.drivers import serve
from booksite.build import build as build_book
from booksite.notebooks import working_copies

from .book import broken_links


def test_a_failed_build_leaves_the_last_site(tmp_path):
    (source := tmp_path / "book").mkdir()
    (site := tmp_path / "html").mkdir()
    (site / "index.html").write_text("the last good site")
    (source / "_toc.yml").write_text("root: page")
    (source / "page.md").write_text("# Page\n\n[a broken link](nowhere.md)\n\n```{nonsense}\n```")
    assert not build_book(source, site)
    assert (site / "index.html").read_text() == "the last good site"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["book", "html"]


def test_the_server_compresses_and_knows_the_types_whatever_the_system_says(tmp_path, monkeypatch):
    mimetypes.init()
    types = {"a.js": "text/javascript", "a.mjs": "text/javascript", "a.wasm": "application/wasm"}
    for name in types:
        monkeypatch.setitem(mimetypes.types_map, name[1:], "text/plain")  # as some Windows do
        (tmp_path / name).write_text("x" * 9000)
    with serve(tmp_path) as address:
        for name, kind in types.items():
            headers = {"Accept-Encoding": "gzip"}
            with urlopen(Request(f"{address}/{name}", headers=headers)) as reply:
                assert reply.headers.get_content_type() == kind
                assert gzip.decompress(reply.read()) == b"x" * 9000
                headers["If-None-Match"] = reply.headers["ETag"]
            with pytest.raises(HTTPError, match="304"):
                urlopen(Request(f"{address}/{name}", headers=headers))


def test_links_between_working_copies_lead_somewhere(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / ".data"))
    working_copies(tmp_path)
    assert "Kristen Gorman" in (tmp_path / "data.ipynb").read_text("utf-8")
    assert broken_links(tmp_path) == []


def test_a_busy_port_is_said_in_words(tmp_path):
    with serve(tmp_path) as address:
        port = address.rpartition(":")[2]
        command = [sys.executable, "-m", "booksite.serve", "--port", port, "--site", tmp_path]
        said = subprocess.run(command, capture_output=True, text=True, timeout=60).stderr
    assert "make serve PORT=" in said and "Traceback" not in said


def test_this_books_own_build_has_nothing_to_notice(build, site):
    assert "Notice" not in (build[1] / "build.log").read_text()
    pages = [path.read_text("utf-8") for path in site.rglob("*.html")]
    assert not any("output stderr" in page or "thebe" in page for page in pages)


def test_pyodide_comes_with_its_licence_notice(site):
    if (site / "_static/runtime/pyodide").exists():
        assert "Mozilla Public License" in (site / "_static/runtime/NOTICE.txt").read_text()


def test_a_notebook_downloaded_from_2_0_0_can_still_install(site, tmp_path):
    with serve(site) as address:
        wheel = f"{address}/_static/runtime/is_it_any_good-2.0.0-py3-none-any.whl"
        pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", tmp_path]
        subprocess.run([*pip, wheel], check=True)
    assert (tmp_path / "evalcore/reports/leaderboard.py").exists()


def test_a_download_names_no_version_of_the_wheel(site):
    install = nbformat.read(site / "_sources/chapters/0-start.ipynb", 4).cells[0].source
    newest = (site / "_static/runtime/wheel.txt").read_text()
    assert ".whl" not in install and (site / "_static/runtime" / newest).exists()


def test_the_build_joins_a_line_that_the_kernel_sent_in_two_parts():
    program = """import booksite, nbformat.v4 as new, unittest.mock
from jupyter_cache.executors.utils import single_nb_execution  # which MyST-NB calls
booksite.setup(unittest.mock.Mock())
cell = new.new_code_cell("print('a', end='', flush=True); print('b')")
single_nb_execution(new.new_notebook(cells=[cell]), ".", 60, False)
print([output.text for output in cell.outputs])"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "['ab\\n']\n"
