// Python, off the page's thread, so that labs stay live and Stop can always end a run.
const send = (kind, text = "") => postMessage({ kind, text });

// Pyodide waits for ever on a download that failed, or is not what it asked for, so see to both here.
const fail = () => new Promise(() => send("failed")); // the page ends this worker
const [plainFetch, { instantiateStreaming }] = [fetch, WebAssembly];
self.fetch = async (request, options) => {
  const reply = await plainFetch(request, options).catch(fail);
  if (!reply.ok) await fail();
  reply.clone().blob().then(() => send("progress"), fail);
  return reply;
};
onunhandledrejection = (event) => (event.preventDefault(), send("failed"));
const headers = { "content-type": "application/wasm" }; // whatever the server said
WebAssembly.instantiateStreaming = async (reply, imports) =>
  instantiateStreaming(new Response((await reply).body, { headers }), imports).catch(fail);

async function start({ places: { pyodide, numpy, editor, ...archives }, language, module }) {
  const env = { EVALCORE_WEB: "1", EVALCORE_LANGUAGE: language };
  const [python, ...files] = await Promise.all([
    import(`${pyodide}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ packages: [numpy ?? "numpy"], env })),
    ...Object.values(archives).map((file) => fetch(file).then((reply) => reply.arrayBuffer())),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const file of files) python.unpackArchive(file, "zip", { extractDir });
  return [python, python.pyimport(module)];
}

let started;
onmessage = async ({ data }) => {
  const [python, module] = await (started ??= start(data)).catch(fail);
  onunhandledrejection = null;
  send("started");
  try {
    send("done", module[data.name](send, ...data.values.map((value) => python.toPy(value))));
  } catch {
    send("crashed");
  }
};
