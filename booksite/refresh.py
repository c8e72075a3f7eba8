"""Re-run the chapters and store their outputs: `python -m booksite.refresh [notebook ...]`."""

import os
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from evalcore.plots.export import chinese_fonts

from .contents import Book

FONTS = {"font.family": ["sans-serif", *chinese_fonts()]}
QUIET = "__import__('logging').getLogger('matplotlib.font_manager').setLevel('ERROR')"
KERNEL_OPTIONS = (  # not a list, which nbclient would add to
    "--IPKernelApp.log_level=ERROR",  # or it warns that its local socket is not encrypted
    "--InteractiveShell.colors=nocolor",  # colour garbles tracebacks
    f"--InlineBackend.rc={FONTS}",  # for a teacher's own matplotlib
    f"--IPKernelApp.exec_lines={QUIET}",  # or a missing font, as SimHei is, logs a line a label
)
WIDGET = "application/vnd.jupyter.widget-view+json"


def store_outputs(notebook: Any, page: Path, allow_errors: bool = False) -> None:
    """Run it as Jupyter would, even from a build of the site."""
    environment = {name: value for name, value in os.environ.items() if name != "EVALCORE_WEB"}
    NotebookClient(
        notebook,
        allow_errors=allow_errors,
        extra_arguments=KERNEL_OPTIONS,
        store_widget_state=False,
        record_timing=False,
        coalesce_streams=True,
    ).execute(env=environment, cwd=page.parent)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        # A stored widget would be dead. Its still is kept.
        cell.outputs = [each for each in cell.outputs if WIDGET not in each.get("data", {})]
    notebook.metadata.language_info.pop("version")


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or (str(p) for p in Book().pages if p.suffix == ".ipynb")):
        store_outputs(notebook := nbformat.read(path, as_version=4), path)
        nbformat.write(notebook, path)
        print("refreshed", path.name)
