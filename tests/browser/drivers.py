"""Start Chromium, a file server and JupyterLab. The benchmarks use these too."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
PHONE = {"width": 375, "height": 700}

expect.set_options(timeout=60_000)


class NoBrowser(Exception):
    pass


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        names = [*BROWSERS, playwright.chromium.executable_path]
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            raise NoBrowser(
                "The browser tests need Chromium: put it on PATH, "
                "or run `.venv/bin/playwright install chromium`."
            )
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serve(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def _wait_until_listening(server, port):
    """JupyterLab prints its address a moment before it opens the port."""
    while server.poll() is None:
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.05)


@contextmanager
def jupyter_lab(page, notebook):
    """Open the notebook file in a private JupyterLab, and run all its cells."""
    with TemporaryDirectory() as home:
        shutil.copy(notebook, home)
        token = secrets.token_hex()
        folders = {f"JUPYTER_{kind}_DIR": f"{home}/.{kind}" for kind in ("CONFIG", "DATA")}
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            "--expose-app-in-browser",
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        with subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options],
            cwd=home,
            env=os.environ | folders | {"JUPYTER_TOKEN": token},
            stderr=subprocess.PIPE,
            text=True,
        ) as server:
            try:
                found = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stderr)
                address = next(filter(None, found))[0]
                Thread(target=server.stderr.read, daemon=True).start()
                _wait_until_listening(server, urlsplit(address).port)
                page.goto(f"{address}/lab/tree/{Path(notebook).name}?token={token}")
                kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
                page.wait_for_function(
                    f"{kernel}?.connectionStatus === 'connected'", timeout=90_000
                )
                page.evaluate(f"{kernel}.info")
                page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
                yield
            finally:
                server.kill()  # a polite stop can hang; the kernel ends when its parent does
