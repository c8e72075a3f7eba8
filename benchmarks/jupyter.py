"""Each lab in JupyterLab, beside the same panels redrawn under `ipywidgets.interact`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets
import matplotlib.pyplot as plt
import nbformat
import numpy as np
from IPython.display import display

import evalcore
from evalcore.labs import Lab
from evalcore.labs.engine import widget
from evalcore.plots.panel import Panel
from tests.book import LABS
from tests.browser.drivers import chromium, jupyter_lab

from .timing import ROOT, Rows, beside, ms

WINDOW: Any = {"width": 1300, "height": 1000}


def with_interact(make: Any) -> None:
    """The usual way: on each move, make a new pyplot figure and draw everything on it."""
    lab: Lab = make()
    panels = [part for part in lab.stage if isinstance(part, Panel)]

    def redraw(**moved: Any) -> None:
        state = lab.state(**moved)
        _, axes = plt.subplots(1, len(panels), figsize=(4.7 * len(panels), 3.3), squeeze=False)
        for ax, panel in zip(axes.flat, panels, strict=True):
            _copy_background(panel, ax)
            for layer in (layer for layer in lab.layers if layer.panel is panel):
                layer.function(ax, **{each.name: state[each.name] for each in layer.controls})
        plt.show()
        print(lab.text(**moved))

    display(ipywidgets.interactive(redraw, **widget.inputs(lab)).add_class("peer"))


def empty() -> Lab:
    """A lab with next to nothing to draw, to show what JupyterLab's own round trip costs."""
    lab = Lab("empty", "One number")
    lab.slider("n", "Number", range(20), 0)
    lab.draws(lab.panel("One dot", xlim=(0, 20), xticks=[], yticks=[]))(
        lambda ax, n: ax.plot(n, 0.5, "o")
    )
    return lab


def _copy_background(panel: Panel, ax: Any) -> None:
    names = ["xscale", "xticks", "yticks", "xlim", "ylim", "xlabel", "ylabel"]
    for name in names:
        ax.set(**{name: getattr(panel.ax, f"get_{name}")()})
    ax.set_title(panel.title)
    for line in panel.ax.lines:
        ax.plot(
            *line.get_data(),
            ls=line.get_linestyle(),
            marker=line.get_marker(),
            ms=line.get_markersize(),
        )


# Arms a timer that runs from the next key press until the picture has changed and been painted.
WATCH = """(box) => {
  const picture = () => (box.querySelector(".ev-stage, img") ?? {}).outerHTML;
  const before = picture();
  window.moved = new Promise((done) => {
    let start;
    addEventListener("keydown", (event) => (start = event.timeStamp), true);
    const watcher = new MutationObserver(async () => {
      if (!picture() || picture() === before) return;
      watcher.disconnect();
      await new Promise(requestAnimationFrame);
      await scheduler.postTask(() => {}, { priority: "user-blocking" });
      done((performance.now() - start) / 1000);
    });
    watcher.observe(box, { childList: true, subtree: true, attributes: true });
  });
}"""


def _time_moves(page: Any, box: Any, lab: Lab) -> float:
    """The median over moves of the first control, each to a state not drawn before."""
    control = next(iter(lab.controls.values()))
    at = control.values.index(control.start)
    ahead = len(control.values) - 1 - at
    times = []
    for step in range(1, min(max(at, ahead), 8) + 1):
        if control.is_slider:
            box.get_by_role("slider").first.focus()
        else:
            box.locator("button").nth(step).focus()
        box.evaluate(WATCH)
        arrow = "ArrowRight" if ahead >= at else "ArrowLeft"
        page.keyboard.press(arrow if control.is_slider else "Enter")
        times.append(page.evaluate("window.moved"))
        page.wait_for_timeout(250)
    return float(np.median(times))


def _settling_time(page: Any, box: Any) -> float:
    """Drag the first slider across in 60 quick steps: how long does the picture go on changing?"""
    track = box.locator(".noUi-target").first.bounding_box()
    box.evaluate("""(box) => {
      addEventListener("mouseup", () => (window.released = performance.now()), true);
      new MutationObserver(() => (window.changed = performance.now()))
        .observe(box.lastElementChild, { childList: true, subtree: true });
    }""")
    box.get_by_role("slider").first.hover()
    page.mouse.down()
    for end in (0, 1):
        page.mouse.move(track["x"] + end * track["width"], track["y"], steps=30)
    page.mouse.up()
    page.wait_for_timeout(1500)
    return max(0, page.evaluate("changed - released") / 1000)


def labs() -> Rows:
    """Labs in JupyterLab: key press to painted picture (median), and lag after a fast drag"""
    yield ["lab", "times faster than interact", "lag after a drag"]
    with chromium() as browser, TemporaryDirectory() as folder:
        path = Path(folder, "bench.ipynb")
        setup = f"import sys; sys.path.append({str(ROOT)!r})\nimport evalcore as ev\n"
        setup += "from benchmarks.jupyter import empty, with_interact\n"
        for name in [*LABS, "empty"]:
            make = name if name == "empty" else f"ev.labs.{name}"
            sources = [setup, f"{make}()", f"with_interact({make})"]
            notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
            notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(notebook, path)
            lab, page = getattr(evalcore.labs, name, empty)(), browser.new_page(viewport=WINDOW)
            with jupyter_lab(page, path):
                ours, theirs = page.locator(".ev-lab"), page.locator(".peer")
                theirs.locator("img").wait_for(timeout=60_000)
                page.wait_for_timeout(1500)
                ratio = beside(_time_moves(page, ours, lab), _time_moves(page, theirs, lab))
                has_slider = ours.get_by_role("slider").count()
                yield [name, ratio, ms(_settling_time(page, ours)) if has_slider else "no slider"]
            page.close()
