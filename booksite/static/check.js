// The page that evaluates a reader's own file. Python writes the page from the file and the
// reader's answers; this only collects those, and puts the sections that changed in their places.
{
  const { words } = book;
  const part = (name) => document.getElementById(`check-${name}`);
  const result = part("result");
  const lessons = Object.fromEntries(Object.entries(book.lessons).map(([term, page]) => [term, new URL(page, location).href]));
  let file, answers, view, waiting;
  let opened = null; // the file that the present Python holds
  let labIsCurrent = false;
  let turn = 0;
  let work = Promise.resolve();

  function say(text, busy = false, error = "") {
    part("status").textContent = text;
    part("error").textContent = error;
    part("stop").hidden = part("progress").hidden = !busy;
    part("again").hidden = true;
    result.ariaBusy = busy;
  }

  async function call(name, values) {
    const current = file;
    if (opened !== current || !python.worker) {
      opened = null;
      say(python.worker ? words.reading : words.loading, true);
      const content = new Uint8Array(await current.arrayBuffer().catch(() => Promise.reject(words.unreadable)));
      await python.call("take", [current.name, content], () => {});
      opened = current;
    }
    say(words.evaluating, true);
    return python.call(name, [JSON.stringify(answers), lessons, ...values], () => {});
  }

  // What the reader is using keeps its focus and its place in the window.
  function show(sections, keepLab = false) {
    const active = result.contains(document.activeElement) ? document.activeElement : null;
    const anchor = () => (keepLab ? result.querySelector("[data-lab]") : active?.id && document.getElementById(active.id));
    const top = anchor()?.getBoundingClientRect?.().top;
    const open = [...result.querySelectorAll("details[open]")].map((each) => each.id);
    for (const section of result.children) {
      const html = sections[section.dataset.section] ?? "";
      if (html === section.html || (keepLab && section.dataset.section === "lab")) continue;
      section.html = html;
      section.replaceChildren();
      section.append(document.createRange().createContextualFragment(html)); // Python has escaped the reader's text
    }
    for (const id of open) document.getElementById(id)?.setAttribute("open", "");
    if (anchor() && top !== undefined) scrollBy(0, anchor().getBoundingClientRect().top - top);
    const question = result.querySelector(".ev-question legend");
    const next = question ?? (active?.id && document.getElementById(active.id));
    if (question || (active && !active.isConnected)) (next || result.querySelector(".ev-account"))?.focus();
  }

  // One piece of work at a time. If more is asked for meanwhile, only the latest is done.
  function queue(job, delay = 0) {
    const mine = ++turn;
    const isLatest = () => mine === turn;
    say(words.evaluating, true);
    clearTimeout(waiting);
    waiting = setTimeout(() => {
      work = work.then(() => isLatest() && job(isLatest)).catch((reason) => {
        if (!isLatest()) return;
        show({});
        labIsCurrent = false;
        part("save").hidden = true;
        if (reason instanceof Error) python.stop(); // its reply was garbled, as when memory runs out
        if (reason === words.stopped) say(reason);
        else say("", false, reason instanceof Error ? words.crashed : reason);
        part("again").hidden = reason === words.unreadable;
      });
    }, delay);
  }

  function update(fromLab = false) {
    labIsCurrent &&= fromLab;
    queue(async (isLatest) => {
      const keepLab = labIsCurrent;
      const reply = JSON.parse(await call("view", [!keepLab]));
      if (!isLatest()) return;
      const isFirst = !view;
      view = reply;
      labIsCurrent = view.state === "report";
      part("save").hidden = !labIsCurrent;
      say({ report: words.done, question: words.question }[view.state] ?? "", false, view.error);
      show(view.sections, keepLab && labIsCurrent);
      if (isFirst) part("state").scrollIntoView();
    }, fromLab ? 300 : 0);
  }

  function answer(holder, value, fromLab) {
    const key = JSON.parse(holder.closest("[data-key]").dataset.key);
    if (key.startsWith("threshold ")) {
      // A threshold and a price replace each other, and neither may change which model is on show.
      const plain = key.replace(/ miss$/, "");
      delete answers[plain];
      delete answers[`${plain} miss`];
      answers.focus ??= view.focus;
    }
    answers[key] = value;
    update(fromLab);
  }

  result.addEventListener("moved", ({ target, detail }) => answer(target, Number(detail.threshold), true));
  result.onchange = ({ target }) => target.matches("select[data-key]") && answer(target, JSON.parse(target.value));
  result.onsubmit = (event) => {
    const { target: form, submitter } = event;
    event.preventDefault();
    if (!form.dataset.key) return;
    const field = form.querySelector("input, select") ?? submitter;
    const ticked = [...form.querySelectorAll("input:checked")].map((box) => JSON.parse(box.value));
    // The browser would complain in its own language, which may not be the page's.
    const wrong = field.type === "checkbox" ? !ticked.length : !field.checkValidity();
    field.setCustomValidity(!wrong ? "" : field.type !== "number" ? words.chooseOne : field.min ? words.typePrice : words.typeNumber);
    form.reportValidity();
    form.oninput = () => field.setCustomValidity("");
    if (wrong) return;
    answer(form, { checkbox: ticked, number: field.valueAsNumber }[field.type] ?? JSON.parse(field.value));
  };

  result.onclick = ({ target: button }) => {
    const { of, copy, picture } = button.dataset;
    if (!of) return;
    if (result.ariaBusy === "true") return;
    const name = `${stem()}-${of}.${picture}`;
    if (picture === "svg") download(name, view.extras[of], "image/svg+xml");
    if (picture === "png") painted(view.extras[of]).then((blob) => download(name, blob, "image/png"));
    if (copy) {
      // Unlike navigator.clipboard, this also works on a classroom's server without HTTPS.
      const fill = (event) => {
        for (const [type, text] of Object.entries(view.extras[of][copy])) event.clipboardData.setData(type, text);
        event.preventDefault();
      };
      addEventListener("copy", fill);
      const copied = document.execCommand("copy") ? words.copied : words.notCopied;
      removeEventListener("copy", fill);
      button.label ??= button.textContent;
      part("status").textContent = button.textContent = copied;
      setTimeout(() => (button.textContent = button.label), 2000);
    }
  };

  async function painted(svg) {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: 3 * image.width, height: 3 * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return new Promise((resolve) => canvas.toBlob(resolve));
  }

  const stem = () => file.name.replace(/\.\w+$/, "");
  part("save").onclick = () => result.ariaBusy === "true" || queue(async (isLatest) => {
    const name = `${stem()}-report.html`;
    download(name, await call("saved", []), "text/html");
    if (isLatest()) say(words.done);
  });
  part("stop").onclick = () => python.stop();
  part("again").onclick = () => update();

  function take(chosen, given = {}) {
    if (!chosen) return;
    show({});
    part("save").hidden = true;
    if (chosen.size > book.mostBytes) {
      turn++;
      file = null;
      python.stop();
      return say("", false, words.tooLarge);
    }
    [file, answers, view] = [chosen, given, null];
    update();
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

  // The other language takes the file and the answers with it. They are stored only on the way.
  const CARRIED = "evalcore-carried";
  const store = (use) => new Promise((resolve, reject) => {
    const request = indexedDB.open(CARRIED);
    request.onerror = reject;
    request.onupgradeneeded = () => request.result.createObjectStore(CARRIED);
    request.onsuccess = () => {
      const transaction = request.result.transaction(CARRIED, "readwrite");
      const found = use(transaction.objectStore(CARRIED));
      transaction.oncomplete = () => resolve(found.result);
      transaction.onabort = reject;
    };
  });
  let leaving = false;
  document.querySelector(".ev-language")?.addEventListener("click", async (event) => {
    if (!file || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const address = new URL(event.currentTarget.href);
    event.preventDefault();
    try {
      await store((kept) => kept.put({ file, answers }, CARRIED));
      address.hash = CARRIED;
    } catch {
      if (!confirm(words.leaveSure)) return;
    }
    leaving = true;
    location.href = address;
  });
  if (location.hash === `#${CARRIED}`) {
    history.replaceState(null, "", location.pathname);
    store((kept) => [kept.get(CARRIED), kept.clear()][0]).then((found) => take(found?.file, found?.answers));
  }
  addEventListener("pageshow", () => (leaving = false));
  addEventListener("beforeunload", (event) => file && !leaving && Object.keys(answers).length && event.preventDefault());
}
