"""Re-run the chapters and store their outputs: `python -m booksite.refresh [notebook ...]`."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

CHAPTERS = Path(__file__).parent.parent / "chapters"
WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook, store_widget_state=False, record_timing=False, coalesce_streams=True
    ).execute()
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        # A stored widget would be dead. Its still is kept.
        cell.outputs = [each for each in cell.outputs if WIDGET not in each.get("data", {})]
    notebook.metadata.language_info.pop("version")
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or sorted(map(str, CHAPTERS.glob("*.ipynb")))):
        refresh(path)
        print("refreshed", path.name)
