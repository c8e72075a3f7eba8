"""Start a browser, the book's server and JupyterLab, for the tests and the benchmarks."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from booksite.serve import server

BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
PHONE: Any = {"width": 375, "height": 700}

expect.set_options(timeout=30_000)


class NoBrowser(Exception):
    pass


@contextmanager
def chromium() -> Iterator[Any]:
    with sync_playwright() as playwright:
        names = [*BROWSERS, playwright.chromium.executable_path]
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            raise NoBrowser(
                "The browser tests need Chromium: put it on PATH, "
                "or run `.venv/bin/playwright install chromium`."
            )
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@contextmanager
def serve(folder: Path) -> Iterator[str]:
    running = server(folder, "127.0.0.1", 0)
    Thread(target=running.run, daemon=True).start()
    yield f"http://127.0.0.1:{running.effective_port}"


def _wait_until_listening(process: Any, port: Any) -> None:
    """JupyterLab prints its address a moment before it opens the port."""
    while process.poll() is None:
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.05)


@contextmanager
def jupyter_lab(
    folder: Path, python: str = sys.executable, module: str = "booksite.lab"
) -> Iterator[str]:
    """A private JupyterLab on this folder. Gives its address, with `{}` for a file's name."""
    with TemporaryDirectory() as home:
        Path(home, "labconfig").mkdir()  # version 3 ignores the flag for this
        Path(home, "labconfig/page_config.json").write_text('{"exposeAppInBrowser": true}')
        token = secrets.token_hex()
        folders = {"JUPYTER_CONFIG_DIR": home, "JUPYTER_DATA_DIR": str(folder / ".data")}
        options = [
            "--no-browser",
            *["--allow-root"] * (module != "booksite.lab"),
            "--ip=127.0.0.1",
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        with subprocess.Popen(
            [python, "-m", module, *options],
            cwd=folder,
            env=os.environ | folders | {"JUPYTER_TOKEN": token},
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                log: Any = process.stderr
                found = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in log)
                address = next(filter(None, found))[0]
                Thread(target=log.read, daemon=True).start()
                _wait_until_listening(process, urlsplit(address).port)
                yield f"{address}/lab/tree/{{}}?token={token}"
            finally:
                process.kill()  # a polite stop can hang; the kernel ends when its parent does


def command(page: Any, name: str, **arguments: Any) -> None:
    page.evaluate(
        "([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})",
        [name, arguments],
    )


def open_notebook(page: Any, address: str) -> None:
    page.goto(address)
    wait_for_kernel(page)


def wait_for_kernel(page: Any) -> None:
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'", timeout=90_000)
    page.evaluate(f"{kernel}.info")
