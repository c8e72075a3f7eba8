// A reader's work outlives the page: it is loaded from the store, kept when its cell has gone, and downloaded.

// Format 2 stamped an exercise's result with its own code and that of the cells above that had no tag.
store.migrate((id, { stamp, text }) => {
  const { edit, undo } = store.read(id);
  const undone = edit === undefined && JSON.parse(stamp).at(-1) === undo;
  const cell = cells.find((each) => each.id === id);
  const codeOf = (each) => (undone && each === cell ? undo : (store.read(each.id).edit ?? each.original));
  const stamped = cell?.downToHere.filter((each) => each === cell || !each.box.matches(".tag_picture, .tag_exercise, .tag_experiment"));
  const current = stamp === JSON.stringify(stamped?.map(codeOf));
  return [undone ? "undoResult" : "result", { stamp: current ? cell.stampWith(codeOf) : null, parts: [["text", text]] }];
});

// The result of an old exercise on another page cannot be checked against the code, so it is marked.
function storeElsewhere(page) {
  const other = storeOf(page);
  other.migrate((_, { text }) => ["result", { stamp: null, parts: [["text", text]] }]);
  return other;
}
for (const { page, cells } of book.movedHere) store.adopt(storeElsewhere(page), cells);
const gonePages = pagesWithWork().filter((page) => book.pages && !book.pages.includes(page)).map(storeElsewhere);

for (const cell of cells) cell.load();
paintAll();

// Follow edits made in another tab, so that this one never writes over them.
addEventListener("storage", ({ key }) => {
  const cell = cells.find(({ id }) => store.prefix + id === key);
  if (!cell) return;
  const { edit = cell.original, result } = store.read(cell.id);
  const changed = edit !== cell.source;
  if (changed || (cell.stale && result?.stamp === cell.stamp)) cell.load();
  if (changed) clearStatuses();
  paintAll();
});

// Each record that belongs to no cell: its store, its id and its texts.
function strays() {
  // A result goes with its code, unless its stamp says that it came from other code.
  const withResult = (code, { stamp, parts = [] } = {}) =>
    stamp && JSON.parse(stamp).at(-1)[1] !== code ? [code] : [code, parts.map(asText).join("")];
  const asText = ([kind, text]) => (kind === "svg" ? "" : kind === "html" ? portable(text)["text/plain"] : text);
  const texts = (from, id) => {
    const { edit, result } = from.read(id);
    const others = from.undone(id).filter(({ undo }) => undo !== edit);
    return [withResult(edit, result), ...others.map(({ undo, undoResult }) => withResult(undo, undoResult))].flat();
  };
  const records = [store, ...gonePages].flatMap((from) => from.ids().map((id) => [from, id, texts(from, id).filter(Boolean)]));
  const placed = [...cells.map((cell) => cell.id), ...book.movedAway.flatMap((row) => row.cells ?? [])]; // here, or on another page
  return records.filter(([from, id, found]) => found.length && !(from === store && placed.includes(id)));
}

const lost = strays();
if (lost.length) {
  const section = Object.assign(element("section", "ev-stray"), { id: "earlier-edits" });
  section.append(element("h2", "", words.strayTitle), element("p", "", words.strayWhy));
  for (const [from, id, texts] of lost) {
    const box = section.appendChild(element("div"));
    const forget = () => {
      if (!confirm(words.forgetSure)) return;
      from.write(id, { edit: undefined, madeFrom: undefined, result: undefined, ...from.asUndone([]) });
      box.remove();
    };
    if (from !== store) box.append(element("code", "", from.page));
    box.append(...texts.map((text) => Object.assign(element("pre", "", text), { tabIndex: 0 })), button(words.forget, forget));
  }
  const notice = element("p", "ev-notice");
  notice.appendChild(element("a", "", words.strayNotice)).href = "#earlier-edits";
  document.querySelector("article h1").after(notice);
  document.querySelector("article").append(section);
}

// The notebook shows what the page shows, marks included.
function withWork(notebook) {
  const stream = (name, text) => ({ output_type: "stream", name, text });
  const asOutput = ([kind, text], index, parts) => {
    if (kind === "svg") return [];
    if (kind !== "html") return stream(kind === "text" ? "stdout" : "stderr", text);
    const [next, svg] = parts[index + 1] ?? [];
    return { output_type: "display_data", metadata: {}, data: next === "svg" ? { "image/svg+xml": svg } : portable(text) };
  };
  for (const each of notebook.cells) {
    const cell = cells.find(({ id }) => id === each.id);
    each.source = each.source.join("").replaceAll(book.siteMark, new URL(book.site, location).href);
    const isBooks = outputNotes.some(({ id, note }) => id === each.id && !note.hidden);
    if (isBooks) each.outputs.unshift(stream("stderr", `${words.booksOutput}\n`));
    if (!cell) continue;
    each.source = (each.metadata.preamble ?? "") + cell.source;
    if (cell.showing?.parts && !(cell.showing.same && each.outputs.length)) each.outputs = cell.showing.parts.flatMap(asOutput);
    if (cell.stale && each.outputs.length) each.outputs.unshift(stream("stderr", `${words.stale}\n`));
  }
  strays().flatMap(([, , texts]) => texts).forEach((source, index) => {
    notebook.cells.push({ cell_type: "raw", id: `earlier-edit-${index}`, metadata: {}, source });
  });
  return notebook;
}

// A table as it is, with its text. A lab needs the page's styles, so only its title goes.
function portable(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  const titles = [...body.querySelectorAll("svg")].map((picture) => picture.ariaLabel);
  if (titles.length) return { "text/plain": `${titles.join("; ")}\n${words.runToDraw}` };
  const lines = [...body.querySelectorAll("p, tr")].map((line) => [...line.childNodes].map((each) => each.textContent).join("  "));
  return { "text/html": html, "text/plain": lines.join("\n") };
}

// With no network the book's text cannot be had, but the reader's work is all here.
async function saveNotebook(event) {
  event.preventDefault();
  const beside = event.target.parentElement;
  let notebook = await fetch(downloadLink.href, { signal: AbortSignal.timeout(10_000) }).then((reply) => reply.json()).catch(() => {});
  beside.querySelector("[role=alert]")?.remove();
  if (!notebook?.cells) {
    const code = ({ id, original, books }) => {
      const outputs = books?.querySelector("pre") ? [{ output_type: "stream", name: "stdout", text: books.textContent.trim() }] : [];
      return { cell_type: "code", id, metadata: {}, execution_count: null, source: [original], outputs };
    };
    notebook = { nbformat: 4, nbformat_minor: 5, metadata: {}, cells: cells.map(code) };
    beside.appendChild(element("b", "", ` ${words.codeOnly}`)).role = "alert";
  }
  download(`${book.page}.ipynb`, JSON.stringify(withWork(notebook), null, 1), "application/x-ipynb+json");
}

// From a folder on disk there is no address to install from, and the link is left as it is.
const downloadLink = document.querySelector(".ev-download a");
if (location.protocol !== "file:") downloadLink.onclick = saveNotebook;
