"""The built book, and a browser that can reach nothing else."""

import os
import re
import subprocess
import sys

import pytest

from .book import ROOT
from .browser.drivers import NoBrowser, chromium, serve


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A fresh build, in a folder of its own, so that a running `make serve` is left alone."""
    out = tmp_path_factory.mktemp("book")
    build = "from jupyter_book.cli.main import main; main()"
    options = ["--warningiserror", "--keep-going", "--quiet", "--path-output", out]
    subprocess.run([sys.executable, "-c", build, "build", ROOT, *options], check=True)
    return out / "_build/html"


@pytest.fixture(scope="session")
def browser():
    try:
        with chromium() as launched:
            yield launched
    except NoBrowser as reason:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(reason))


@pytest.fixture(scope="session")
def book(browser, site):
    """The address of the chapters, served under a sub-path."""
    with serve(site.parent) as address:
        yield f"{address}/html/chapters"


@pytest.fixture
def new_page(browser):
    """Opens pages. The test fails on any script error or any request to another host."""
    contexts, problems = [], []

    def refuse(route):
        problems.append(route.request.url)
        route.abort()

    def open_page(**options):
        contexts.append(browser.new_context(reduced_motion="reduce", **options))
        contexts[-1].route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
        contexts[-1].on("weberror", lambda error: problems.append(error.error))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def page(new_page):
    return new_page()
