// Python, off the page's thread, so that labs stay live and Stop can always end a run.
const send = (kind, text = "") => postMessage({ kind, text });

// Pyodide can wait for ever on a download that failed, so watch each one here.
const plainFetch = fetch;
self.fetch = (...request) => {
  const response = plainFetch(...request);
  response
    .then((reply) => (reply.ok ? reply.clone().blob() : Promise.reject(reply.status)))
    .then(() => send("progress"), () => send("failed"));
  return response;
};

async function start(places) {
  const text = (file) => fetch(file, { cache: "no-cache" }).then((reply) => reply.text());
  const [python, wheel, planner, runner] = await Promise.all([
    import(`${places.pyodide}pyodide.mjs`).then(({ loadPyodide }) =>
      loadPyodide({ packages: [places.numpy ?? "numpy"] }),
    ),
    fetch(places.evalcore).then((reply) => reply.arrayBuffer()),
    text("planner.py"),
    text("runner.py"),
  ]);
  python.unpackArchive(wheel, "wheel");
  python.FS.writeFile("planner.py", planner);
  python.runPython(runner);
  return (cells) =>
    python.globals.get("run")(python.toPy(cells.sources), python.toPy(cells.originals), send);
}

let started;
onmessage = async ({ data }) => {
  const run = await (started ??= start(data.places)).catch(() => send("failed"));
  if (!run) return;
  send("running");
  try {
    run(data);
    send("done");
  } catch {
    send("crashed");
  }
};
