// A reader's work on a page, in localStorage. Each copy of the book on a host has its own.
const BOOK_KEY = `evalcore:${new URL(book.site, location).pathname}:`;
const OLD_KINDS = ["edit", "undo", "answer"];
const storeOf = (page) => ({
  page,
  prefix: `${BOOK_KEY}${page}:`,

  // Gives undefined where the browser refuses storage, or has no room left.
  try(action) {
    try {
      return action(localStorage) ?? null;
    } catch {}
  },

  // A cell's record: { edit, madeFrom, result, undo, undoResult, older, taken }, any of which may be missing.
  read(id) {
    return this.unsaved[id] ?? this.try((all) => JSON.parse(all.getItem(this.prefix + id))) ?? {};
  },
  unsaved: {}, // what the browser would not take lasts as long as the page

  // Gives whether the browser took it.
  write(id, changes) {
    const record = (this.unsaved[id] = { ...this.read(id), ...changes });
    const [key, text] = [this.prefix + id, JSON.stringify(record)];
    const saved = this.try((all) => (text === "{}" ? all.removeItem(key) : all.setItem(key, text))) !== undefined;
    return saved && delete this.unsaved[id];
  },

  // What Reset has put away, the latest first. Each is { undo, undoResult }: a text and its result.
  undone(id) {
    const { undo, undoResult, older = [] } = this.read(id);
    return [{ undo, undoResult }, ...older].filter((each) => each.undo !== undefined);
  },

  // The changes to a record that make it hold this list.
  asUndone([{ undo, undoResult } = {}, ...older]) {
    return { undo, undoResult, older: older.length ? older : undefined };
  },

  keys(prefix) {
    return (this.try(Object.keys) ?? []).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  },

  ids() {
    return [...new Set([...this.keys(this.prefix), ...Object.keys(this.unsaved)])].sort();
  },

  // Formats 1 and 2 named no copy of the book, so each copy takes what it finds, and leaves it there.
  // `taken` says what it has had. What changes after that is put beside the reader's work, not over it.
  migrate(resultFrom) {
    for (const kind of OLD_KINDS) {
      const old = `evalcore-${kind}:${page}:`;
      for (const id of this.keys(old)) {
        const [text, record] = [localStorage.getItem(old + id), this.read(id)];
        if (record.taken?.[kind] === text) continue;
        const [field, value] = (kind === "answer" && this.try(() => resultFrom(id, JSON.parse(text)))) || [kind, text];
        const free = record.taken?.[kind] === undefined && record[field] === undefined;
        if (this.write(free ? id : `${id}.earlier`, { [field]: value })) {
          this.write(id, { taken: { ...record.taken, [kind]: text } });
        }
      }
    }
  },

  // Moves another page's work here: all of it, or that of these cells. None that is here is written over.
  adopt(other, ids = other.ids()) {
    for (const id of ids) {
      const { taken, ...work } = other.read(id);
      if (!Object.keys(work).length) continue;
      let place = id;
      while (Object.keys(this.read(place)).some((field) => field !== "taken")) place += ".earlier";
      if (this.write(place, work)) other.write(id, Object.fromEntries(Object.keys(work).map((field) => [field, undefined])));
    }
  },
});
const store = storeOf(book.page);

// Every page that the browser holds work for, in any format.
function pagesWithWork() {
  const keys = [BOOK_KEY, ...OLD_KINDS.map((kind) => `evalcore-${kind}:`)].flatMap((prefix) => store.keys(prefix));
  return [...new Set(keys.map((key) => key.split(":")[0]))];
}
