// Edit and Run for the cells that compute. Nothing more is downloaded until one of them is used.
(() => {
  const here = document.currentScript.src;
  const runtime = new URL("runtime/", here);
  const places = JSON.parse(document.currentScript.dataset.runtime, (name, path) =>
    typeof path === "string" ? new URL(path, runtime).href : path,
  );
  const DOWNLOADS = 8; // seven files, then Python starts
  const FROM_DISK = "Editing and running need a web server: open the book with “make serve”.";
  const KEYS = "Shift+Enter runs. Esc leaves the editor.";
  const NOT_SAVED = "This browser could not save the edit. Copy it before you leave.";
  let worker = null;
  let running = null;

  function element(tag, className, text = "") {
    return Object.assign(document.createElement(tag), { className, textContent: text });
  }

  // Gives undefined where the browser refuses storage, or has no room left.
  function storage(method, ...values) {
    try {
      return localStorage[method](...values) ?? null;
    } catch {}
  }

  class Cell {
    constructor(tools) {
      this.key = `evalcore-edit:${tools.dataset.cell}`;
      this.original = this.source = tools.dataset.source;
      this.input = tools.previousElementSibling;
      this.listing = this.input.firstElementChild;
      this.stored = tools.nextElementSibling;
      this.output = element("div", "cell_output ev-output");
      this.output.setAttribute("aria-live", "polite");
      this.buttons = {};
      for (const name of ["Run", "Stop", "Edit", "Reset"]) {
        const button = (this.buttons[name] = element("button", `ev-${name.toLowerCase()}`, name));
        button.addEventListener("click", () => this[name.toLowerCase()]());
        tools.append(button);
      }
      this.progress = Object.assign(element("progress", ""), { max: DOWNLOADS, hidden: true });
      this.progress.setAttribute("aria-label", "Loading Python");
      this.status = element("span", "ev-status");
      this.status.setAttribute("role", "status");
      tools.append(this.progress, this.status);
      tools.after(this.output);
      this.restore();
    }

    say(text) {
      this.status.textContent = text;
      this.buttons.Stop.hidden = running !== this;
      this.buttons.Reset.hidden = this.source === this.original;
    }

    restore() {
      this.source = storage("getItem", this.key) ?? this.original;
      const edited = this.source !== this.original;
      if (this.editor) this.editor.setOptions({ value: this.source });
      else this.input.replaceChildren(edited ? element("pre", "ev-saved", this.source) : this.listing);
      if (this.stored) this.stored.hidden = edited;
      this.output.replaceChildren();
      this.say(edited ? "Your edit, kept in this browser." : "");
    }

    changed(source) {
      if (source === this.source) return;
      this.source = source;
      const method = source === this.original ? "removeItem" : "setItem";
      this.say(storage(method, this.key, source) === undefined ? NOT_SAVED : KEYS);
    }

    reset() {
      storage("removeItem", this.key);
      this.restore();
      this.buttons.Run.focus();
    }

    async edit() {
      if (location.protocol === "file:") return this.say(FROM_DISK);
      try {
        const { openEditor } = await import(new URL("editor.js", here));
        this.editor ??= await openEditor(places.editor, this);
      } catch {
        return this.say("The editor could not be downloaded. Reload the page to try again.");
      }
      this.editor.textarea.focus();
      this.say(KEYS);
    }

    run() {
      if (location.protocol === "file:") return this.say(FROM_DISK);
      if (running) {
        this.waiting = running !== this;
        return this.say(this.waiting ? "Waiting for another cell…" : this.status.textContent);
      }
      running = this;
      this.waiting = false;
      this.say(worker ? "Running…" : "Loading Python (about 12 MB, once)…");
      if (!worker) {
        Object.assign(this.progress, { hidden: false, value: 0 });
        worker = new Worker(new URL("worker.js", here), { type: "module" });
        worker.onmessage = ({ data }) => running?.receive(data);
        worker.onerror = () => running?.receive({ kind: "failed" });
      }
      const upToHere = cells.slice(0, cells.indexOf(this) + 1);
      worker.postMessage({
        places,
        sources: upToHere.map((cell) => cell.source),
        originals: upToHere.map((cell) => cell.original),
      });
    }

    stop(message = "Stopped.") {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
      worker = null;
      for (const cell of cells.filter((cell) => cell.waiting)) {
        cell.waiting = false;
        cell.say("");
      }
      this.finish(message);
    }

    finish(message) {
      running = null;
      this.progress.hidden = true;
      if (document.activeElement === this.buttons.Stop) this.buttons.Run.focus();
      this.say(message);
      cells.find((cell) => cell.waiting)?.run();
    }

    receive({ kind, text }) {
      const show = (tag, className, words) => this.output.appendChild(element(tag, className, words));
      const handlers = {
        progress: () => (this.progress.value += 1),
        running: () => {
          this.progress.hidden = true;
          if (this.stored) this.stored.hidden = true;
          this.output.replaceChildren();
          this.say("Running…");
        },
        text: () => {
          const last = this.output.lastElementChild;
          (last?.className === "ev-text" ? last : show("pre", "ev-text")).append(text);
        },
        table: () => (show("div", "ev-result").innerHTML = text), // evalcore escapes every cell
        notice: () => show("p", "ev-notice", text),
        error: () => show("pre", "ev-error", text),
        culprit: () => {
          const link = show("button", "ev-culprit", "Go to the earlier cell that failed");
          link.addEventListener("click", () => cells[text].buttons.Run.focus());
        },
        done: () => this.finish("Done."),
        failed: () => this.stop("Python could not be downloaded. Press Run to try again."),
        crashed: () => this.stop("Python crashed. Press Run to start it again."),
      };
      handlers[kind]();
    }
  }

  const cells = [...document.querySelectorAll("[data-cell]")].map((tools) => new Cell(tools));
  // Follow edits made in another tab, so that this one never writes over them.
  addEventListener("storage", ({ key }) => cells.find((cell) => cell.key === key)?.restore());
})();
