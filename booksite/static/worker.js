// Python, off the page's thread, so that labs stay live and Stop can always end a run.
const send = (kind, text = "") => postMessage({ kind, text });

// Pyodide waits for ever on a download that failed or has the wrong type, so see to both here.
const plainFetch = fetch;
self.fetch = async (request, options) => {
  try {
    const reply = await plainFetch(request, options);
    if (!reply.ok) throw new Error(reply.status);
    reply.clone().blob().then(() => send("progress"), () => send("failed"));
    const mislabelled = reply.url.endsWith(".wasm") && reply.headers.get("content-type") !== "application/wasm";
    return mislabelled ? new Response(reply.body, { headers: { "content-type": "application/wasm" } }) : reply;
  } catch {
    send("failed");
    return new Promise(() => {}); // the page ends this worker
  }
};

async function start({ places, language, script }) {
  const env = { EVALCORE_WEB: "1", EVALCORE_LANGUAGE: language };
  const [python, source, ...wheels] = await Promise.all([
    import(`${places.pyodide}pyodide.mjs`).then(({ loadPyodide }) =>
      loadPyodide({ packages: [places.numpy ?? "numpy"], env }),
    ),
    fetch(script + location.search).then((reply) => reply.text()),
    ...[places.evalcore, places.decoder, places.own_file].filter(Boolean).map((file) => fetch(file).then((reply) => reply.arrayBuffer())),
  ]);
  for (const wheel of wheels) python.unpackArchive(wheel, "zip");
  python.runPython(source);
  return python;
}

let started;
onmessage = async ({ data }) => {
  const python = await (started ??= start(data)).catch(() => send("failed"));
  if (!python) return;
  send("started");
  try {
    send("done", python.globals.get(data.name)(send, ...data.values.map((value) => python.toPy(value))));
  } catch {
    send("crashed");
  }
};
