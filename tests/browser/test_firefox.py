"""A short tour in Firefox."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


def test_labs_maths_edit_and_run(book, tmp_path):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if firefox is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not on PATH.")
    uv = [sys.executable, "-m", "uv", "run", "-q", "-p", sys.executable, "--script"]
    tour = Path(__file__).with_name("firefox_tour.py")
    subprocess.run([*uv, tour, firefox, book], cwd=tmp_path, check=True, timeout=300)
