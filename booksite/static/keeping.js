// A reader's work outlives the page: edits whose cells have gone, and the notebook with their edits.
function strayEdits() {
  const prefix = `evalcore-edit:${book.page}:`;
  let keys = [];
  try {
    keys = Object.keys(localStorage);
  } catch {}
  const stray = keys.filter((key) => key.startsWith(prefix) && !cells.some((cell) => cell.key("edit") === key));
  return stray.sort().map((key) => [key, storage("getItem", key)]);
}

if (strayEdits().length) {
  const section = Object.assign(element("section", "ev-stray"), { id: "earlier-edits" });
  section.append(element("h2", "", words.strayTitle), element("p", "", words.strayWhy));
  for (const [key, source] of strayEdits()) {
    const box = section.appendChild(element("div"));
    box.appendChild(element("pre", "", source)).tabIndex = 0;
    box.appendChild(element("button", "", words.forget)).onclick = () => {
      if (!confirm(words.forgetSure)) return;
      storage("removeItem", key);
      box.remove();
    };
  }
  const notice = element("p", "ev-notice");
  notice.appendChild(element("a", "", words.strayNotice)).href = "#earlier-edits";
  document.querySelector("article h1").after(notice);
  document.querySelector("article").append(section);
}

function withEdits(notebook) {
  for (const each of notebook.cells) {
    const cell = cells.find(({ id }) => id === each.id);
    each.source = cell?.source ?? each.source.join("").replaceAll(book.siteMark, new URL(book.site, location).href);
    if (cell && (cell.shown || cell.stale)) {
      const text = cell.stale || cell.role === "picture" ? "" : cell.output.innerText;
      each.outputs = text ? [{ output_type: "stream", name: "stdout", text }] : [];
    }
  }
  strayEdits().forEach(([, source], index) => {
    notebook.cells.push({ cell_type: "raw", id: `earlier-edit-${index}`, metadata: {}, source });
  });
  return notebook;
}

// From a folder on disk there is no address to install from, and the link is left as it is.
if (location.protocol !== "file:") {
  document.querySelector(".ev-download a").onclick = async (event) => {
    event.preventDefault();
    const notebook = withEdits(await (await fetch(event.target.href)).json());
    download(`${book.page}.ipynb`, JSON.stringify(notebook, null, 1), "application/x-ipynb+json");
  };
}
