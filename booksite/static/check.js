// The page that evaluates a reader's own file. checking.py does the work, in the page's Python.
{
  const { words } = book;
  const part = (name) => document.getElementById(`check-${name}`);
  const form = part("choices");
  const lessons = Object.fromEntries(Object.entries(book.lessons).map(([term, page]) => [term, new URL(page, location).href]));
  let file, classes, saved;
  let opened = null; // the file that the present Python has read
  let turn = 0;

  function say(text, busy = false, error = false) {
    part("status").textContent = error ? "" : text;
    part("error").textContent = error ? text : "";
    part("stop").hidden = part("progress").hidden = !busy;
    part("progress").removeAttribute("value");
  }

  async function ask(name, values, doing) {
    say(python.worker ? doing : words.loading, true);
    const reply = JSON.parse(await python.call(name, values, (kind, text) => {
      if (kind === "started") say(doing, true);
      if (kind === "step") [part("progress").value, part("progress").max] = text.split("/").map(Number);
    }));
    if (reply.error) throw reply.error;
    return reply;
  }

  function offer(select, options, chosen = select.value) {
    select.replaceChildren(new Option(words.none, ""), ...options.map((name) => new Option(name, name)));
    select.value = options.includes(chosen) ? chosen : "";
  }

  // Which choices apply depends on the truth's column.
  function arrange(positive) {
    const found = classes[form.truth.value] ?? [];
    offer(form.positive, found, positive ?? (found.length === 2 ? found[0] : ""));
    form.positive.disabled = form.kind.value === "numbers";
    form.score.disabled = form.positive.disabled || !form.positive.value;
  }

  let work = Promise.resolve();
  // One piece of work at a time. If more is asked for meanwhile, only the latest is done.
  function update(propose) {
    const mine = ++turn;
    part("result").replaceChildren();
    part("save").hidden = true;
    say(words.reading, true);
    if (propose) Object.assign(form, { hidden: true }).dataset.proposed = "";
    work = work.then(async () => {
      if (mine !== turn) return;
      const current = file;
      if (opened !== current || !python.worker) {
        opened = null;
        const content = new Uint8Array(await current.arrayBuffer().catch(() => Promise.reject(words.unreadable)));
        const table = await ask("open_table", [current.name, content], words.reading);
        if (current !== file) return;
        opened = current;
        if (!form.dataset.proposed) {
          classes = table.classes;
          part("preview").innerHTML = table.preview; // evalcore escapes the reader's text
          part("preview").firstChild.tabIndex = 0;
          for (const name of ["truth", "prediction", "score", "rival"]) offer(form[name], table.columns, table.choices[name]);
          form.kind.value = table.choices.kind;
          arrange(table.choices.positive);
          Object.assign(form, { hidden: false }).dataset.proposed = "yes";
        }
      }
      const choices = { positive: "", score: "", ...Object.fromEntries(new FormData(form)) };
      const { html, page } = await ask("evaluate", [choices, lessons], words.evaluating);
      if (mine !== turn) return;
      saved = page;
      part("result").append(document.createRange().createContextualFragment(html));
      part("save").hidden = false;
      say(words.done);
    }).catch((reason) => mine === turn && say(reason, false, reason !== words.stopped));
  }

  function take(chosen) {
    if (!chosen) return;
    if (chosen.size > book.mostBytes) {
      turn++;
      part("result").replaceChildren();
      form.hidden = part("save").hidden = true;
      return say(words.tooLarge, false, true);
    }
    file = chosen;
    update(true);
  }

  const takeText = (text, name) => take(new File([text], name));
  part("file").onchange = ({ target }) => {
    take(target.files[0]);
    target.value = ""; // so that the same file, once mended, can be chosen again
  };
  part("paste").onclick = () => takeText(part("text").value, "pasted.csv");
  for (const button of document.querySelectorAll("[data-sample]")) {
    button.onclick = () => takeText(button.dataset.text, button.dataset.sample);
  }
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
  form.onchange = ({ target }) => {
    arrange(target === form.truth ? undefined : form.positive.value);
    update(false);
  };
  part("stop").onclick = () => python.stop();
  part("save").onclick = () => download(`${file.name.replace(/\.\w+$/, "")}-report.html`, saved, "text/html");
}
