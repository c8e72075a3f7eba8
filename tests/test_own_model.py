"""Chapter 6, as it stands, with a reader's data in its data cells."""

import re
from copy import deepcopy

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from .book import NOTEBOOKS, stored_text

START = "import numpy as np\nimport pandas as pd\nimport evalcore as ev\n"
FRAME = """
X, y = ev.two_clouds(700, distance=3)
frame = pd.DataFrame(X).assign(ill=y == 1, mass=3 * X[:, 0] + X[:, 1] / 3 + y / 10)
frame = frame.sample(frac=1, random_state=0)
frame = frame[frame[0] > -1.5]
"""


def run(setup, amounts=None, groups=None):
    """Each cell's printed output, and the kernel's peak memory."""
    cells = deepcopy(NOTEBOOKS["your-own-model"])
    by_id = {cell.id: cell for cell in cells}
    by_id["setup"].source = START + setup
    by_id["regression-data"].source = amounts or by_id["regression-data"].source
    by_id["groups"].source, by_id["regression-groups"].source = (
        f"{name} = {groups}" for name in ("groups", "sources")
    )
    probe = "import resource\nresource.getrusage(resource.RUSAGE_SELF).ru_maxrss"
    cells.append(nbformat.v4.new_code_cell(probe, id="kilobytes"))
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, timeout=600, coalesce_streams=True).execute()
    found = {cell.id: stored_text(cell) for cell in notebook.cells if cell.cell_type == "code"}
    assert not re.search(r"\b(nan|inf)\b", "\n".join(found.values()))
    return found


def score(report, metric):
    return float(re.search(rf"^{metric} +(\S+)", report, re.M)[1])


def test_lists_arrays_and_a_shuffled_filtered_frame_give_one_answer():
    arrays, lists, frame = (
        run(
            FRAME + f"X, y = frame[[0, 1]]{how}, frame['ill']{how}",
            f"features, target = frame[[0, 1]]{how}, frame['mass']{how}",
        )
        | {"kilobytes": ""}
        for how in (".to_numpy()", ".to_numpy().tolist()", "")
    )
    assert arrays == lists == frame
    assert score(frame["report"], "ROC AUC") > 0.95  # the best possible is 0.98
    assert "Chosen: a line" in frame["regression-choose-groups"]
    assert score(frame["regression-report"], "R²") > 0.99


def test_a_weak_model():
    found = run("X, y = ev.pure_noise(3000, 2, positive_share=0.02)")
    assert "flag nothing" in found["write"] and "On ROC AUC, these rows cannot" in found["report"]


def test_fifty_thousand_rows_in_under_a_gigabyte():
    pytest.importorskip("resource")
    found = run("X, y = ev.two_clouds(50_000, positive_share=0.1)")
    assert score(found["report"], "ROC AUC") == pytest.approx(0.921, abs=0.015)
    assert int(found["kilobytes"]) < 1_000_000


def test_groups_reach_the_splits_and_the_intervals():
    setup = "X, y = ev.two_clouds(100, distance=1)\nX, y = X[:, 0].repeat(10), y.repeat(10)"
    found = run(setup, "features, target = X, X[:, 0] + y", "[f'p{i // 10}' for i in range(1000)]")
    for cell in ("report", "cost-luck", "compare", "write", "regression-report"):
        assert re.search(r"in 30 groups|groups \(here 30\)", found[cell])
    assert score(found["choose-scaled"], "5 neighbours") < 0.9  # its own copies would give it 1


def test_a_missing_value_is_named_by_the_readers_own_row():
    with pytest.raises(CellExecutionError, match=r"positions: \[500\]"):
        run("X, y = ev.two_clouds(700)\nX[500, 1] = np.nan")
