"""The built book, and a browser that can reach nothing else."""

import os
import re
import subprocess
import sys

import pytest

from benchmarks.drivers import NoBrowser, chromium, serve

from .book import ROOT


def needs_site(item):
    return "site" in getattr(item, "fixturenames", ())


def pytest_collection_modifyitems(items):
    items.sort(key=needs_site)  # the other tests run while the site builds


@pytest.fixture(scope="session", autouse=True)
def build(request, tmp_path_factory):
    """Starts a fresh build in a folder of its own, so that a running `make serve` is left alone."""
    if not any(map(needs_site, request.session.items)):
        yield
        return
    out = tmp_path_factory.mktemp("book")
    command = [sys.executable, "-m", "booksite.build", out / "html"]
    with (out / "build.log").open("w") as log:
        process = subprocess.Popen(command, cwd=ROOT, stdout=log, stderr=log)
    yield process, out
    process.kill()
    process.wait()


@pytest.fixture(scope="session")
def site(build):
    process, out = build
    assert process.wait() == 0, (out / "build.log").read_text()
    return out / "html"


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


@pytest.fixture(params=["chapters", "zh/chapters"])
def edition(request, book):
    """The address of the chapters in each language."""
    return book.replace("chapters", request.param)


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
