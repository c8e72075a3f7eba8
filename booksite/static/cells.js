// A cell on the page. One rule: an output with no mark is what the code down to it gives from a
// fresh start. So a result carries a stamp of that code, and is marked once the stamp is different.
const { words } = book;

class Cell {
  // { stamp, parts, same, otherNumbers, looked, printed }. `same` and `otherNumbers` compare it with the book's.
  // `looked`: it met a sealed test set. `printed`: a digest of what each cell down to here gave on that run.
  result;

  constructor(tools) {
    const { cell, source, role, version } = tools.dataset;
    Object.assign(this, { id: cell, role, version, original: source, box: tools.closest(".cell") });
    this.input = this.box.querySelector(".cell_input");
    this.listing = this.input.firstElementChild;
    this.books = this.box.querySelector(".cell_output");
    this.output = element("div", "cell_output ev-output");
    this.buttons = Object.fromEntries([...tools.querySelectorAll("button")].map((b) => [b.name, b]));
    for (const name in this.buttons) {
      Object.assign(this.buttons[name], { disabled: false, onclick: (click) => this.press(name, click) });
    }
    this.status = tools.querySelector(".ev-status");
    this.progress = Object.assign(tools.querySelector("progress"), { max: python.DOWNLOADS });
    this.kept = element("p", "ev-kept");
    this.mark = element("p", "ev-stale", `${words.stale} `);
    this.mark.append(button(words.update, () => request(this, { from: 0 })));
    this.note = element("p", "ev-books");
    tools.after(this.kept);
    this.books ? this.books.before(this.mark) : this.box.append(this.mark);
    (this.books ?? this.mark).after(this.output, this.note); // inside whatever folds the output away
  }

  // The second half of a double click may land on a button that has just taken the first one's place.
  press(name, { detail: clicks }) {
    if (clicks > 1 && name !== this.pressed) return;
    this.pressed = name;
    this[name]();
  }

  get mayFail() { return this.box.matches(".tag_raises-exception"); }
  get edited() { return this.source !== this.original; }
  get downToHere() { return cells.slice(0, cells.indexOf(this) + 1); }
  get untouched() { return !this.downToHere.some((cell) => cell.edited); }
  get stamp() { return this.stampWith((cell) => cell.source); }

  stampWith(codeOf) {
    const edited = this.downToHere.filter((cell) => codeOf(cell) !== cell.original);
    return JSON.stringify([this.version, ...edited.map((cell) => [cell.id, codeOf(cell)])]);
  }

  // The result that shows, if any. With no edit, the book's own output is right again, unless it would unsay a look.
  get showing() {
    const { stamp, looked, same } = this.result ?? {};
    return stamp === this.stamp || !this.untouched || (looked && !same) ? this.result : undefined;
  }
  get stale() { return this.showing ? this.showing.stamp !== this.stamp || this.overtaken : !this.untouched; }

  // With unseeded numbers the same code gives something else, and a cell above may now show another draw.
  // A bare tick holds whatever was drawn.
  get overtaken() {
    const { printed } = this.result;
    if (!printed || (this.role === "exercise" && /^✓.*\s*$/.test(this.output.textContent))) return false;
    const differs = ({ result }, index) => result?.printed && !result.looked && result.printed[index] !== printed[index];
    return this.downToHere.some((cell, index) => differs(cell, index) && cell.result.stamp === cell.stamp);
  }

  load() {
    const { edit, result, madeFrom } = store.read(this.id);
    this.source = edit ?? this.original;
    this.madeFrom = madeFrom ?? this.original; // the book's code, when the edit was begun
    this.list();
    this.show(result);
    if (!this.edited) return;
    this.unfold(this.input);
    this.box.classList.remove("ev-no-code"); // the edit is older than the tag that hides its cell
  }

  unfold(part) {
    part.closest(".cell details")?.setAttribute("open", "");
  }

  list() {
    if (!this.editor) this.input.replaceChildren(this.edited ? element("pre", "ev-saved", this.source) : this.listing);
    else if (this.editor.value !== this.source) this.editor.setOptions({ value: this.source });
  }

  // `other` is a cell that the reader may want to go to.
  say(text, other) {
    this.status.replaceChildren(text);
    if (other) this.status.append(" ", button(words.goThere, () => other.buttons.run.focus()));
  }

  show(result) {
    this.result = result;
    this.output.replaceChildren();
    result?.parts?.forEach((part) => this.append(...part));
  }

  append(kind, text) {
    const last = this.output.lastElementChild;
    const returned = text.includes("\r") || last?.lastChild?.data?.endsWith("\r");
    if (kind === "text" && last?.className === "ev-text") last.append(text);
    // evalcore escapes the reader's text. A fragment, unlike innerHTML, starts a lab's script.
    else if (kind === "html") this.output.append(document.createRange().createContextualFragment(text));
    else if (kind !== "svg") this.output.append(element(kind === "notice" ? "p" : "pre", `ev-${kind}`, text));
    // After a carriage return, as a progress count prints, the line starts again.
    const shown = this.output.lastElementChild;
    if (kind === "text" && returned) shown.textContent = shown.textContent.replace(/(?<![^\n])[^\n]*\r(?=[^\n])/g, "");
  }

  // What is stored of a result: that it is the book's, or else its parts. Looks end with the page.
  // A lab or a huge picture would take the room that edits need.
  get storable() {
    const { stamp, parts, same, looked, printed } = this.result ?? {};
    if (same) return { stamp, same, printed };
    if (parts && !looked && `${parts}`.length < 100_000 && !this.output.querySelector("script")) return { stamp, parts, printed };
  }

  paint() {
    const { showing, stale, edited } = this;
    this.output.hidden = !showing?.parts;
    if (this.books) this.books.hidden = !this.output.hidden;
    const hasOutput = this.output.hidden ? this.books !== null : this.output.hasChildNodes();
    this.box.toggleAttribute("data-stale", stale && hasOutput);
    const differs = this.untouched && showing?.otherNumbers && !showing.looked && !this.mayFail;
    const leavesText = this.role !== "exercise" && lessonEdited(this.downToHere) && (edited || (hasOutput && !stale && !showing?.same));
    Object.assign(this.note, { hidden: !differs && !leavesText, textContent: differs ? words.differs : words.booksText });
    this.buttons.stop.hidden = jobs[0]?.cell !== this;
    this.buttons.reset.hidden = !edited;
    this.buttons.undo.hidden = !this.undone.length;
    this.buttons.undo.textContent = edited ? words.earlier : words.undo;
    this.kept.hidden = !edited;
    const warning = this.id in store.unsaved ? words.notSaved : this.madeFrom === this.original ? words.kept : words.bookChanged;
    if (edited && this.kept.firstChild?.data !== warning) this.kept.replaceChildren(warning, " ", button(words.save, saveNotebook));
  }

  changed(source, more) {
    if (source === this.source) return;
    this.source = source;
    if (!this.edited) this.madeFrom = this.original;
    store.write(this.id, { edit: this.edited ? source : undefined, madeFrom: this.edited ? this.madeFrom : undefined, ...more });
    store.asked ??= navigator.storage?.persist?.().catch(() => {});
    for (const job of jobs) job.from = Infinity; // what it would bring up to date has changed again
    clearStatuses();
    if (this.editor) this.say(words.keys);
    paintAll();
  }

  // The texts that Undo can bring back, and the one that Reset would add to them.
  get undone() { return store.undone(this.id).filter(({ undo }) => undo !== this.source && undo !== this.original); }
  get putAway() {
    const { result } = store.read(this.id);
    const drawn = result?.parts?.some(([kind]) => kind === "svg"); // too large to keep one for each Reset
    return this.edited ? [{ undo: this.source, undoResult: drawn ? undefined : result }] : [];
  }

  // Reset and Undo put a text and its result away, and bring them back, together.
  swap(source, result, undone) {
    if (running === this) python.stop();
    if (!this.result?.looked) this.show(result);
    this.changed(source, { result, ...store.asUndone(undone) });
    this.list();
    this.say("");
    if (python.worker && this.role && running !== this) request(this, { from: cells.indexOf(this) + 1 });
  }

  reset() {
    this.swap(this.original, undefined, [...this.putAway, ...this.undone]);
    this.buttons.undo.focus();
  }

  // Both texts go to the back, so that pressing on comes round to them again.
  undo() {
    const [next, ...older] = this.undone;
    this.swap(next.undo, next.undoResult, [...older, ...this.putAway, next]);
    if (this.buttons.undo.hidden) this.buttons.run.focus();
    else this.buttons.undo.scrollIntoView({ block: "nearest" });
  }

  async edit() {
    if (location.protocol === "file:") return this.say(words.fromDisk);
    try {
      const { openEditor } = await import(new URL(`editor.js${book.version}`, python.scripts));
      this.editor ??= await openEditor(python.place("editor"), this);
    } catch {
      return this.say(words.noEditor);
    }
    this.editor.textarea.focus();
    this.say(words.keys);
  }

  // An experiment or an exercise seldom changes what is below it, so that is checked unasked.
  run() {
    this.unfold(this.output);
    request(this, { pressed: true, from: this.role ? cells.indexOf(this) + 1 : Infinity });
  }

  stop() {
    python.stop();
  }
}

function button(text, onclick) {
  return Object.assign(element("button", "", text), { onclick });
}

// The prose and the labs follow the cells that have no tag.
const lessonEdited = (these) => these.some((cell) => cell.edited && !cell.role);

const cells = [...document.querySelectorAll("[data-cell]")].map((tools) => new Cell(tools));

const cellsAbove = (box) => cells.filter((cell) => cell.box.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING);

// A lab runs none of the page's code, and says so once any above it has been edited.
const labNotes = [...document.querySelectorAll(".cell.tag_lab")].map((box) => [
  box.insertBefore(element("p", "ev-books", words.booksLab), box.firstChild),
  cellsAbove(box),
]);

// So does the output of a cell that is left to Jupyter.
const outputNotes = [...document.querySelectorAll("[data-left-out]")].flatMap((mark) => {
  const box = mark.closest(".cell");
  if (!box.querySelector(".cell_output:not(.ev-output)")) return [];
  return { id: mark.dataset.leftOut, note: box.appendChild(element("p", "ev-books", words.booksOutput)), above: cellsAbove(box) };
});

function paintAll() {
  for (const cell of cells) cell.paint();
  for (const [note, above] of labNotes) note.hidden = !lessonEdited(above);
  for (const { note, above } of outputNotes) note.hidden = !above.some((cell) => cell.edited);
}
