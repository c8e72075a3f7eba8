"""Each lab in JupyterLab, beside the same panels redrawn under `ipywidgets.interact`."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import numpy as np

import evalcore
from evalcore.labs import Lab
from tests.book import LABS, ROOT
from tests.browser.drivers import chromium, jupyter_lab

from .timing import Rows, beside, ms

WINDOW: Any = {"width": 1300, "height": 1000}
MOVES = 6  # for each control
REST = 500  # milliseconds between moves, which is time enough for the peer to answer
Moves = Iterator[Callable[[], None]]

# Arms a timer that runs from the next key or button press until the picture has changed and been
# painted. `window.timing` holds the time of the last such change.
WATCH = """(box) => {
  const picture = () => box.querySelector(".ev-stage, img")?.parentElement.innerHTML;
  let shown = picture(), start;
  window.timing = null;
  window.watcher?.disconnect();
  for (const type of ["keydown", "mousedown"]) {
    addEventListener(type, (event) => (start = event.timeStamp), { capture: true, once: true });
  }
  window.watcher = new MutationObserver(async () => {
    if (!picture() || picture() === shown) return;
    shown = picture();
    await new Promise(requestAnimationFrame);
    await scheduler.postTask(() => {}, { priority: "user-blocking" });
    window.timing = (performance.now() - start) / 1000;
  });
  watcher.observe(box, { childList: true, subtree: true, attributes: true });
}"""


def _steps(page: Any, box: Any, lab: Lab) -> Moves:
    """Key presses that move each control one stop at a time, turning round at an end."""
    fields = box.locator(".widget-slider, .widget-toggle-buttons").all()
    for control, field in zip(lab.movable, fields, strict=True):
        at, step = control.values.index(control.start), 1
        for _ in range(MOVES):
            step = step if 0 <= at + step < len(control.values) else -step
            at += step
            if control.is_slider:
                field.get_by_role("slider").focus()
                yield partial(page.keyboard.press, "ArrowRight" if step > 0 else "ArrowLeft")
            else:
                field.locator("button").nth(at).focus()
                yield partial(page.keyboard.press, "Enter")


def _jumps(page: Any, box: Any, lab: Lab) -> Moves:
    """Clicks on far-apart places on the first slider's track."""
    track = box.locator(".noUi-target").first.bounding_box()
    for share in (0.02, 0.85, 0.15, 0.98, 0.3, 0.7):
        yield partial(page.mouse.click, track["x"] + share * track["width"], track["y"] + 2)


def _median_time(page: Any, box: Any, moves: Moves) -> float:
    """A move that changes nothing in the picture is left out."""
    box.scroll_into_view_if_needed()
    times = []
    for move in moves:
        box.evaluate(WATCH)
        move()
        page.wait_for_timeout(REST)
        times.append(page.evaluate("timing"))
    return float(np.median([time for time in times if time]))


def _compared(page: Any, lab: Lab, moves: Callable[[Any, Any, Lab], Moves]) -> str:
    ours, theirs = page.locator(".ev-lab"), page.locator(".peer")
    return beside(*(_median_time(page, box, moves(page, box, lab)) for box in (ours, theirs)))


def _settling_time(page: Any) -> float:
    """Drag the first slider across in 60 quick steps: how long does the picture go on changing?"""
    box = page.locator(".ev-lab")
    box.get_by_role("slider").first.hover()
    track = box.locator(".noUi-target").first.bounding_box()
    box.evaluate("""(box) => {
      addEventListener("mouseup", () => (window.released = performance.now()), true);
      new MutationObserver(() => (window.changed = performance.now()))
        .observe(box.lastElementChild, { childList: true, subtree: true });
    }""")
    page.mouse.down()
    for end in (0, 1):
        page.mouse.move(track["x"] + end * track["width"], track["y"], steps=30)
    page.mouse.up()
    page.wait_for_timeout(1500)
    return max(0, page.evaluate("changed - released") / 1000)


def _write_notebook(path: Path, name: str) -> None:
    setup = f"import sys; sys.path.append({str(ROOT)!r})\nimport evalcore as ev\n"
    setup += "from benchmarks.interact import with_interact"
    sources = [setup, f"ev.labs.{name}()", f"with_interact(ev.labs.{name}())"]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def labs() -> Rows:
    """Labs in JupyterLab: times faster than interact, from input to painted picture (median)"""
    yield ["lab", "key press", "jump", "lag after a drag"]
    with chromium() as browser, TemporaryDirectory() as folder:
        for name in LABS:
            _write_notebook(path := Path(folder, "bench.ipynb"), name)
            lab, page = getattr(evalcore.labs, name)(), browser.new_page(viewport=WINDOW)
            with jupyter_lab(page, path):
                page.locator(".peer img").wait_for(timeout=60_000)
                page.wait_for_timeout(1500)
                row = [name, _compared(page, lab, _steps), "", ""]
                if any(control.is_slider for control in lab.movable):
                    row[2:] = _compared(page, lab, _jumps), ms(_settling_time(page))
                yield row
            page.close()
