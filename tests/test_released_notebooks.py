"""Readers have kept the notebooks of versions 1 and 2, so their code must still run."""

import json
import sys
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell

NOTEBOOKS = json.loads(Path(__file__).with_name("released_notebooks.json").read_text("utf-8"))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_cell_runs_and_shows_its_result(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    shell = InteractiveShell.instance()
    shell.reset()
    for source in NOTEBOOKS[name]:
        shell.run_cell(source).raise_error()
    shown = capsys.readouterr()
    assert shown.out and "Traceback" not in shown.out + shown.err  # as a failed display prints
