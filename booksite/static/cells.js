// Edit and Run. The cells form one chain, as in a notebook; exercises and experiments are leaves
// that hang from it. Every output remembers the code that made it, and says when that has changed.
const { words } = book;

// Gives undefined where the browser refuses storage, or has no room left.
function storage(method, ...values) {
  try {
    return localStorage[method](...values) ?? null;
  } catch {}
}

class Cell {
  ran = null; // the stamp with which the present session last ran this cell, if it succeeded
  shown = null; // the stamp of a live output; null while the book's own is showing

  constructor(tools) {
    const { cell, source, role } = tools.dataset;
    Object.assign(this, { id: cell, role, original: source, box: tools.closest(".cell") });
    this.input = this.box.querySelector(".cell_input");
    this.listing = this.input.firstElementChild;
    this.stored = this.box.querySelector(".cell_output");
    this.output = element("div", "cell_output ev-output");
    this.output.setAttribute("aria-live", "polite");
    this.buttons = Object.fromEntries([...tools.querySelectorAll("button")].map((b) => [b.name, b]));
    for (const name in this.buttons) {
      Object.assign(this.buttons[name], { disabled: false, onclick: () => this[name]() });
    }
    this.status = tools.querySelector(".ev-status");
    this.progress = Object.assign(tools.querySelector("progress"), { max: python.DOWNLOADS });
    this.warning = element("p", "ev-stale", `${words.stale} `);
    const update = this.warning.appendChild(element("button", "", words.update));
    update.onclick = () => request(cells.filter((cell) => cell === this || cell.updatesUnasked), this);
    const last = this.stored ?? tools;
    last.after(this.output);
    (this.stored ?? this.output).before(this.warning);
    this.load();
  }

  key = (kind) => `evalcore-${kind}:${book.page}:${this.id}`;
  get edited() { return this.source !== this.original; }
  get above() { return cells.slice(0, cells.indexOf(this)).filter((cell) => cell.role === "chain"); }
  get stamp() { return JSON.stringify([...this.above, this].map((cell) => cell.source)); }
  get untouched() { return ![...this.above, this].some((cell) => cell.edited); }
  get stale() { return this.shown ? this.shown !== this.stamp : !this.untouched; }
  // A reader's own experiment or answer may never end, so only they start it.
  get updatesUnasked() { return this.stale && (this.role === "chain" || !this.edited); }

  load() {
    this.source = storage("getItem", this.key("edit")) ?? this.original;
    this.undone = storage("getItem", this.key("undo"));
    this.list();
    this.say(this.edited ? words.kept : "");
    const answer = JSON.parse(storage("getItem", this.key("answer")) ?? "null");
    if (answer) {
      this.shown = answer.stamp;
      this.output.replaceChildren(element("pre", "ev-text", answer.text));
    }
  }

  list() {
    if (this.editor) this.editor.setOptions({ value: this.source });
    else this.input.replaceChildren(this.edited ? element("pre", "ev-saved", this.source) : this.listing);
  }

  say(text) {
    this.status.textContent = text;
  }

  paint() {
    if (this.stale && this.untouched) this.shown = null; // the book's output is right again
    if (this.stored) this.stored.hidden = this.shown !== null;
    if (!this.shown) this.output.replaceChildren();
    const hasOutput = this.shown ? this.output.hasChildNodes() : this.stored !== null;
    this.box.toggleAttribute("data-stale", this.stale && hasOutput);
    this.buttons.stop.hidden = asker !== this;
    this.buttons.reset.hidden = !this.edited;
    this.buttons.undo.hidden = this.edited || !this.undone;
  }

  changed(source) {
    if (source === this.source) return;
    this.source = source;
    const saved = storage(this.edited ? "setItem" : "removeItem", this.key("edit"), source);
    this.say(saved === undefined ? words.notSaved : words.keys);
    paintAll();
  }

  reset() {
    if (asker) python.stop();
    storage("setItem", this.key("undo"), (this.undone = this.source));
    this.changed(this.original);
    this.list();
    for (const cell of cells) cell.ran = null; // the edit may have changed the data above it
    this.say("");
    this.buttons.undo.focus();
  }

  undo() {
    this.changed(this.undone);
    this.list();
    this.buttons.run.focus();
  }

  async edit() {
    if (location.protocol === "file:") return this.say(words.fromDisk);
    try {
      const { openEditor } = await import(new URL(`editor.js${python.version}`, python.scripts));
      this.editor ??= await openEditor(python.place("editor"), this);
    } catch {
      return this.say(words.noEditor);
    }
    this.editor.textarea.focus();
    this.say(words.keys);
  }

  run() {
    request([this], this);
  }

  stop() {
    python.stop();
  }

  // Runs this cell alone. `progress` hears of Python's loading.
  async execute(progress) {
    const [stamp, index] = [this.stamp, cells.indexOf(this)];
    const above = cells.indexOf(this.above.at(-1));
    const succeeded = await python.call("run", [this.source, index, above], (kind, text) => {
      if (kind === "progress") return progress(true);
      if (kind !== "started") return this.receive(kind, text);
      progress(false);
      for (const cell of this.role === "chain" ? cells.slice(index) : [this]) {
        cell.ran = null;
        cell.shown &&= "an earlier run";
      }
      this.shown = stamp;
      this.output.replaceChildren();
      paintAll();
    }).catch((reason) => {
      if (this.shown === stamp && this.ran !== stamp) this.shown = "an unfinished run";
      throw reason;
    });
    if (succeeded) this.ran = stamp;
    if (this.role === "exercise") {
      storage("setItem", this.key("answer"), JSON.stringify({ stamp, text: this.output.innerText }));
    }
    return succeeded;
  }

  receive(kind, text) {
    const last = this.output.lastElementChild;
    if (kind === "text" && last?.className === "ev-text") last.append(text);
    // evalcore escapes the reader's text. A fragment, unlike innerHTML, starts a lab's script.
    else if (kind === "html") this.output.append(document.createRange().createContextualFragment(text));
    else this.output.append(element(kind === "notice" ? "p" : "pre", `ev-${kind}`, text));
  }
}

const cells = [];
const queue = [];
let asker = null; // the cell whose button started the present run
const paintAll = () => cells.forEach((cell) => cell.paint());

// Runs each target, after whichever cells above it are not up to date. Gives the cell that failed.
async function bringUpToDate(targets, progress) {
  for (const target of targets) {
    for (let next; (next = target.above.find((cell) => cell.ran !== cell.stamp)); ) {
      if (!(await next.execute(progress))) return next;
    }
    if (!(await target.execute(progress)) && target.role === "chain") return target;
  }
}

async function request(targets, cell) {
  if (asker) {
    if (asker === cell || queue.some(([, waiting]) => waiting === cell)) return;
    cell.say(words.waiting);
    return queue.push([targets, cell]);
  }
  asker = cell;
  cell.say(python.worker ? words.running : words.loading);
  Object.assign(cell.progress, { hidden: python.worker !== null, value: 0 });
  paintAll();
  try {
    const failed = await bringUpToDate(targets, (loading) => {
      cell.progress.value += 1;
      cell.progress.hidden = !loading;
      if (!loading) cell.say(words.running);
    });
    cell.say(failed && failed !== cell ? "" : words.done);
    if (failed && failed !== cell) {
      cell.status.appendChild(element("button", "ev-culprit", words.culprit)).onclick = () => failed.buttons.run.focus();
    }
  } catch (reason) {
    for (const each of cells) each.ran = null;
    for (const [, waiting] of queue.splice(0)) waiting.say("");
    cell.say(reason);
  }
  cell.progress.hidden = true;
  if (document.activeElement === cell.buttons.stop) cell.buttons.run.focus();
  asker = null;
  paintAll();
  if (queue.length) request(...queue.shift());
}

for (const tools of document.querySelectorAll("[data-cell]")) cells.push(new Cell(tools));
paintAll();

// Follow edits made in another tab, so that this one never writes over them.
addEventListener("storage", ({ key }) => {
  cells.find((cell) => cell.key("edit") === key)?.load();
  paintAll();
});
