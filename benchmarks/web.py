"""The built site in Chromium. Run `make book` first."""

import timeit
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd

import evalcore as ev

from .drivers import chromium, serve
from .metrics import scored
from .timing import MILLION, ROOT, Rows, ms

SITE = ROOT / "_build/html"
PAGES = sorted(path.stem for path in ROOT.glob("chapters/*.ipynb"))

# Each move is made as a frame starts, and timed until that frame has been laid out and painted.
MOVE_AT_RANDOM = """async (lab) => {
  const controls = lab.stops ?? {};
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
  tools.querySelector("[name=run]").click();
})"""

# Seconds until an edited experiment has its answer, and until the cells below it have theirs.
EXPERIMENT = """async (line) => {
  const cell = cells.find((each) => each.role === "experiment"), times = [];
  cell.changed(`${cell.original}\\n${line}`);
  const start = performance.now();
  cell.run();
  for (const busy of [() => jobs.length && !jobs[0].ran, () => jobs.length]) {
    while (busy()) await new Promise((done) => setTimeout(done));
    times.push((performance.now() - start) / 1000);
  }
  return times;
}"""


# Notes when the first lab can answer and has been painted, and how far the page has jumped.
WATCH_OPENING = """
window.jumped = 0;
new PerformanceObserver((list) => list.getEntries().forEach((each) => (jumped += each.value)))
  .observe({ type: "layout-shift", buffered: true });
window.live = new Promise((done) => (function look() {
  if (!document.querySelector("[data-lab]")?.stops) return requestAnimationFrame(look);
  scheduler.postTask(() => done(performance.now() / 1000), { priority: "user-blocking" });
})());
"""


def _on_a_slow_phone(browser: Any, address: str) -> list[float]:
    """Seconds until the first lab answers, bytes by then, bytes in all, and layout shift."""
    page = browser.new_page(viewport={"width": 390, "height": 800}, is_mobile=True)
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    speeds = dict(downloadThroughput=200_000, uploadThroughput=90_000)
    session.send("Network.emulateNetworkConditions", dict(offline=False, latency=150, **speeds))
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.add_init_script(WATCH_OPENING)
    page.goto(address, wait_until="networkidle")
    page.wait_for_function("[...document.querySelectorAll('[data-lab]')].every(lab => lab.stops)")
    live = page.evaluate("live")
    files = page.evaluate(
        "performance.getEntries().filter(e => e.transferSize).map(e => e.toJSON())"
    )
    early = sum(each["transferSize"] for each in files if each["startTime"] < 1000 * live)
    found = [live, early, sum(each["transferSize"] for each in files), page.evaluate("jumped")]
    page.close()
    return found


def opening() -> Rows:
    """Opening a page on a slow phone (median of 3)"""
    yield ["page", "first lab answers", "asked for by then", "with every lab", "layout shift"]
    with chromium() as browser, serve(SITE) as address:
        for name in (f"{edition}chapters/{page}" for edition in ("", "zh/") for page in PAGES):
            runs = [_on_a_slow_phone(browser, f"{address}/{name}.html") for _ in range(3)]
            live, early, total, jumped = np.median(runs, axis=0)
            yield [
                name,
                f"{live:.2f} s",
                f"{early / 1e3:.0f} KB",
                f"{total / 1e3:.0f} KB",
                f"{jumped:.3f}",
            ]


def labs() -> Rows:
    """Labs on the web: input to painted frame, 95th percentile of 100 random moves"""
    yield ["lab", "normal", "CPU slowed 4×"]
    with chromium() as browser:
        for chapter in PAGES:
            page = browser.new_page(viewport={"width": 1300, "height": 1000})
            page.goto((SITE / f"chapters/{chapter}.html").as_uri())
            session = page.context.new_cdp_session(page)
            for lab in page.locator("[data-lab]").all():
                lab.scroll_into_view_if_needed()
                page.wait_for_timeout(500)
                cells = []
                for rate in (1, 4):
                    session.send("Emulation.setCPUThrottlingRate", {"rate": rate})
                    cells.append(ms(float(np.percentile(lab.evaluate(MOVE_AT_RANDOM), 95))))
                yield [f"{chapter[0]}: {lab.get_attribute('data-lab')}", *cells]
            page.close()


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
                page.locator('[data-cell="ten-metrics"]').evaluate(RUN)
                first.append((middle := perf_counter()) - start)
                page.locator('[data-cell="ten-metrics"]').evaluate(RUN)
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
    with chromium() as browser, serve(SITE) as address:
        for chapter in PAGES[1:6]:
            page = browser.new_page()
            page.goto(f"{address}/chapters/{chapter}.html", wait_until="networkidle")
            page.evaluate(EXPERIMENT, "")
            for what, lines in [("", "# %d"), (", changing in place", "ev.mine = %d")]:
                times = np.median([page.evaluate(EXPERIMENT, lines % n) for n in range(5)], axis=0)
                yield [f"{chapter[0]}: first experiment{what}; the page", *map(ms, times)]
            page.close()


def check() -> Rows:
    """Check your predictions: from picking a file to the whole result, once Python has started"""
    rng = np.random.default_rng()
    with chromium() as browser, serve(SITE) as address, TemporaryDirectory() as folder:
        page, path = browser.new_page(), f"{folder}/predictions"
        page.goto(f"{address}/chapters/check.html")
        page.get_by_role("button", name="Two classes").click()
        page.get_by_text("Done.").wait_for()

        def timed() -> float:
            start = perf_counter()
            page.locator("#check-file").set_input_files(path)
            page.wait_for_function("!document.querySelector('[aria-busy=true]')", timeout=0)
            seconds = perf_counter() - start
            assert page.locator(".ev-answer").count(), page.locator("#check").inner_text()
            return seconds

        for n in (1000, 100_000, MILLION):
            tables, cells = _predictions(n, rng), []
            if n == 1000:
                yield ["rows", *tables, "JSON lines"]
            for table in tables.values():
                pd.DataFrame(table).to_csv(path, index=False)
                cells.append(ms(timed()))
            pd.DataFrame(tables["a score"]).to_json(path, orient="records", lines=True)
            yield [f"{n:,}", *cells, ms(timed())]
        pixels = rng.integers(256, size=(52_000, 784)) * (rng.random((52_000, 784)) < 0.2)
        digits = _predictions(len(pixels), rng)["ten classes"]
        wide = pd.DataFrame(pixels).add_prefix("pixel").assign(predicted=digits["predicted"])
        wide.insert(0, "truth", digits["truth"])
        wide.to_csv(path, index=False)
        reads = [
            min(timeit.repeat(call, number=1, repeat=3))
            for call in (
                lambda: ev.read_table(path, digits),
                lambda: pd.read_csv(path, usecols=digits),
                lambda: pd.read_csv(path),
            )
        ]
        yield ["786 columns, 95 MB", "the page", "read_table", "pandas, two columns", "pandas, all"]
        yield ["", ms(min(timed() for _ in range(3))), *map(ms, reads)]


def _predictions(n: int, rng: np.random.Generator) -> dict[str, dict[str, Any]]:
    y, p, risk = scored(n, 0.1)
    words, digits = np.array(["ok", "fraud"]), rng.integers(10, size=n)
    odds = np.exp(rng.normal(size=(n, 3)) + 2 * np.eye(3)[digits % 3])
    shares = (odds / odds.sum(axis=1, keepdims=True)).T
    rivals = {f"model_{at}_prob": rng.beta(1 + at * y, 2) for at in (1, 2, 3)}
    return {
        "a score": dict(truth=words[y], predicted=words[p], score=risk),
        "ten classes": dict(truth=digits, predicted=np.where(p, rng.permutation(digits), digits)),
        "numbers": dict(truth=risk, predicted=risk + rng.normal(0, 0.1, n)),
        "three probabilities": dict(truth=digits % 3) | {f"p_{at}": shares[at] for at in range(3)},
        "three models": dict(truth=y, **rivals),
        "groups": dict(patient=np.arange(n) // 10, truth=y, score=risk),
        "stacked marks": dict(model=words[np.arange(n) % 2], id=np.arange(n) // 2, correct=y == p),
    }
