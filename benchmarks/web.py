"""The built site in Chromium. Run `make book` first."""

from time import perf_counter

import numpy as np

from tests.book import LAB_PAGE, ROOT
from tests.browser.drivers import chromium, serve

from .timing import Rows, ms

SITE = ROOT / "_build/html"

# Each move is made as a frame starts, and timed until that frame has been laid out and painted.
MOVE_AT_RANDOM = """async (lab) => {
  const { controls } = JSON.parse(lab.querySelector("script").textContent);
  const names = Object.keys(controls), times = [];
  for (let move = 0; move < 100; move++) {
    await new Promise(requestAnimationFrame);
    const name = names[move % names.length], stops = controls[name].keys.length;
    const start = performance.now(), input = lab.elements[name];
    input.value = (Number(input.value) + 1 + Math.floor(Math.random() * (stops - 1))) % stops;
    lab.dispatchEvent(new Event("input"));
    await scheduler.postTask(() => {}, { priority: "user-blocking" });
    times.push((performance.now() - start) / 1000);
  }
  return times;
}"""

BARE_PYODIDE = """async (runtime) => {
  const script = `const { loadPyodide } = await import("${runtime.folder}pyodide/pyodide.mjs");
    const python = await loadPyodide({ packages: ["${runtime.folder}${runtime.numpy}"] });
    python.runPython("import numpy");
    postMessage("ready");`;
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  await new Promise((done) => (new Worker(url, { type: "module" }).onmessage = done));
}"""

RUN = """(tools) => new Promise((done) => {
  const status = tools.querySelector(".ev-status");
  const look = () => status.textContent === "Done." && done();
  new MutationObserver(look).observe(status, { childList: true });
  tools.querySelector(".ev-run").click();
})"""


def labs() -> Rows:
    """Labs on the web: input to painted frame, 95th percentile of 100 random moves"""
    yield ["lab", "normal", "CPU slowed 4×"]
    with chromium() as browser:
        for name, chapter in LAB_PAGE.items():
            page = browser.new_page(viewport={"width": 1300, "height": 1000})
            page.goto((SITE / f"chapters/{chapter}.html").as_uri() + f"#lab-{name}")
            page.wait_for_timeout(1000)
            cells = []
            for rate in (1, 4):
                session = page.context.new_cdp_session(page)
                session.send("Emulation.setCPUThrottlingRate", {"rate": rate})
                times = page.locator(f"#lab-{name}").evaluate(MOVE_AT_RANDOM)
                cells.append(ms(float(np.percentile(times, 95))))
            page.close()
            yield [name, *cells]


def python() -> Rows:
    """Python in the page, with an empty cache (median of 5)"""
    bare, first, again = [], [], []
    numpy = next(SITE.glob("_static/runtime/numpy-*.whl")).name
    with chromium() as browser, serve(SITE) as address:
        for ours in [False, True] * 5:
            page = browser.new_page()
            page.goto(f"{address}/chapters/2-four-outcomes.html", wait_until="networkidle")
            start = perf_counter()
            if ours:
                page.locator('[data-cell$=":metrics"]').evaluate(RUN)
                first.append((middle := perf_counter()) - start)
                page.locator('[data-cell$=":metrics"]').evaluate(RUN)
                again.append(perf_counter() - middle)
            else:
                page.evaluate(
                    BARE_PYODIDE, {"folder": f"{address}/_static/runtime/", "numpy": numpy}
                )
                bare.append(perf_counter() - start)
            page.close()
    theirs, mine, rerun = (float(np.median(times)) for times in (bare, first, again))
    yield ["bare Pyodide and numpy", ms(theirs)]
    yield ["first result", f"{ms(mine)}, {mine / theirs:.2f}× bare"]
    yield ["rerun", ms(rerun)]
