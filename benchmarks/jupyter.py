"""Each lab in JupyterLab, beside the same panels redrawn under `ipywidgets.interact`."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import nbformat
import numpy as np

import evalcore
from evalcore.labs import Lab

from .drivers import chromium, command, jupyter_lab, open_notebook
from .timing import ROOT, Rows, beside

WINDOW: Any = {"width": 1300, "height": 1200}
MOVES = 6  # for each control
REST = 400  # milliseconds between moves, which is time enough for the peer to answer
Moves = Iterator[Callable[[], None]]

# Arms a timer that runs from the next key or button press until the picture has changed and been
# painted. `window.timing` holds the time of the last such change.
WATCH = """(box) => {
  const picture = () => box.querySelector(".ev-layout, img")?.parentElement.innerHTML;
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

COUNT_PICTURES = """(box) => {
  let shown;
  const run = (window.run = {});
  window.pictures = 0;
  (function look() {
    const picture = box.querySelector(".ev-layout, img");
    if (picture && picture !== shown) [shown, pictures] = [picture, pictures + 1];
    if (window.run === run) requestAnimationFrame(look);
  })();
}"""


def _steps(page: Any, box: Any, lab: Lab) -> Moves:
    """Key presses that move each control one stop at a time, turning round at an end."""
    fields = box.locator(".widget-slider, .widget-toggle-buttons").all()
    for control, field in zip(lab.movable, fields, strict=True):
        at, step = control.stop(lab.start[control.name]), 1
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
    box.get_by_role("slider").first.hover()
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


def _pictures_a_second(page: Any, box: Any) -> float:
    """Drag the first slider across and back, a step every sixtieth of a second."""
    box.get_by_role("slider").first.hover()
    track = box.locator(".noUi-target").first.bounding_box()
    page.mouse.down()
    box.evaluate(COUNT_PICTURES)
    start, touch = perf_counter(), page.context.new_cdp_session(page)
    while (time := perf_counter() - start) < 3:
        x = track["x"] + abs(time / 1.5 - 1) * track["width"]
        move = {"type": "mouseMoved", "x": x, "y": track["y"], "button": "left", "buttons": 1}
        touch.send("Input.dispatchMouseEvent", move)  # which returns with the next frame
    pictures = page.evaluate("pictures")
    page.mouse.up()
    page.wait_for_timeout(3000)
    return pictures / 3


def _write_notebook(path: Path, name: str) -> None:
    setup = f"import sys; sys.path.append({str(ROOT)!r})\nimport evalcore as ev\n"
    setup += "from benchmarks.interact import with_interact"
    sources = [setup, f"ev.labs.{name}()", f"with_interact(ev.labs.{name}())"]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def _opened(browser: Any, address: str, folder: str, name: str) -> Any:
    _write_notebook(Path(folder, f"{name}.ipynb"), name)
    page = browser.new_page(viewport=WINDOW)
    open_notebook(page, address.format(f"{name}.ipynb") + "&reset")
    command(page, "notebook:run-all-cells")
    page.locator(".peer img").wait_for(timeout=60_000)
    page.wait_for_timeout(1500)
    return page


def labs() -> Rows:
    """Labs in JupyterLab: times faster than interact, from input to painted picture (median)"""
    yield ["lab", "key press", "click on a slider"]
    with (
        chromium() as browser,
        TemporaryDirectory() as folder,
        jupyter_lab(Path(folder)) as address,
    ):
        for name in sorted(set(evalcore.labs.__all__) - {"Lab"}):
            lab, page = getattr(evalcore.labs, name)(), _opened(browser, address, folder, name)
            sliders = any(control.is_slider for control in lab.movable)
            yield [
                name,
                _compared(page, lab, _steps),
                _compared(page, lab, _jumps) if sliders else "",
            ]
            page.close()


def drag() -> Rows:
    """Dragging `threshold` in JupyterLab: pictures a second"""
    yield ["started by", "the lab", "interact"]
    for module in ("booksite.lab", "jupyterlab"):
        with (
            chromium() as browser,
            TemporaryDirectory() as folder,
            jupyter_lab(Path(folder), module=module) as address,
        ):
            page = _opened(browser, address, folder, "threshold")
            rates = [_pictures_a_second(page, page.locator(box)) for box in (".ev-lab", ".peer")]
            yield [module, *(f"{rate:.0f}" for rate in rates)]
