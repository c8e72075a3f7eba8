// The page's Python: one worker, started when it is first needed.
const python = {
  scripts: new URL(".", document.currentScript.src),
  DOWNLOADS: 8, // seven files, then Python starts
  worker: null,
  pending: null,

  place(name) {
    return book.places[name] && new URL(book.places[name], new URL(`${book.site}_static/runtime/`, location)).href;
  },

  // Calls a function of the page's module. Resolves with its result; rejects with a sentence for the reader.
  call(name, values, listen) {
    if (location.protocol === "file:") return Promise.reject(book.words.fromDisk);
    this.worker ??= new Worker(new URL(`worker.js${book.version}`, this.scripts), { type: "module" });
    return new Promise((resolve, reject) => {
      this.pending = reject;
      this.worker.onerror = () => this.failed();
      this.worker.onmessage = ({ data: { kind, text } }) => {
        if (kind === "done") resolve(text);
        else if (kind === "failed") this.failed();
        else if (kind === "crashed") this.stop(book.words.crashed);
        else listen(kind, text);
      };
      const places = Object.fromEntries(Object.keys(book.places).map((key) => [key, this.place(key)]));
      this.worker.postMessage({ places, language: document.documentElement.lang.slice(0, 2), module: book.module, name, values });
    });
  },

  async failed() {
    const reject = this.pending;
    this.pending = null;
    this.stop();
    const files = [new URL("worker.js", this.scripts), `${this.place("pyodide")}pyodide.mjs`];
    const replies = await Promise.all(files.map((file) => fetch(file, { method: "HEAD" }).catch(() => null)));
    const mislabelled = replies.some((reply) => reply?.ok && !/javascript|html/.test(reply.headers.get("content-type")));
    reject?.(mislabelled ? book.words.wrongType : book.words.notDownloaded);
  },

  stop(reason = book.words.stopped) {
    if (!this.worker) return;
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    this.worker = null;
    this.pending?.(reason);
  },
};

function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
