// Guesses and self-tests are plain <details>, as in Jupyter. Here they are also kept, and counted.
// A question's record is { chosen, settled }: the choices made, in order, and whether a guess has met what happened.
{
  const { words } = book;
  const say = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
  const after = (node, selector) =>
    [...document.querySelectorAll(selector)].find((each) => node.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING);
  const paragraph = (className) => Object.assign(document.createElement("p"), { className });
  const chosenIn = (from, id) => from.read(id).chosen ?? [];

  function keep(id, changes) {
    store.write(id, changes);
    paintProgress();
  }

  // Each choice that has been opened stays open, and the first one counts.
  function selfTest({ id }, choices) {
    choices.forEach((choice, index) => {
      choice.firstElementChild.onclick = () => keep(id, { chosen: [...new Set([...chosenIn(store, id), index])] });
    });
    return () => choices.forEach((choice, index) => (choice.open = chosenIn(store, id).includes(index)));
  }

  // The first guess stands, since it lifts the veil. It never locks the lab.
  function guess(box, choices) {
    const [lab, outcome] = [after(box, ".ev-lab"), after(box, "details.happened")];
    const verdict = paragraph("ev-guess");
    outcome?.firstElementChild.after(verdict);
    const mine = () => choices[chosenIn(store, box.id)[0]];
    function paint() {
      const { settled } = store.read(box.id);
      for (const choice of choices) choice.open = choice === mine();
      if (outcome && box.matches(".ev-settled") !== !!settled) outcome.open = !!settled;
      box.classList.toggle("ev-settled", !!settled);
      lab?.classList.toggle("ev-guessed", !!mine());
      const right = mine()?.matches(".happens");
      verdict.hidden = !mine();
      verdict.classList.toggle("ev-right", !!right);
      verdict.textContent = say(right ? words.guessedRight : words.guessedWrong, { guess: mine()?.firstElementChild.textContent });
    }
    function settle() {
      if (outcome?.open && mine()) keep(box.id, { settled: true });
      paint();
    }
    choices.forEach((choice, index) => {
      choice.firstElementChild.onclick = (click) => {
        click.preventDefault();
        if (!mine()) keep(box.id, { chosen: [index] });
        settle();
      };
    });
    outcome?.addEventListener("toggle", settle);
    return paint;
  }

  const boxes = [...document.querySelectorAll("article .question[id]")];
  const choicesOf = (box) => [...box.querySelectorAll(":scope > details")];
  const painters = boxes.map((box) => (box.matches(".predict") ? guess : selfTest)(box, choicesOf(box)));

  const tally = paragraph("ev-tally");
  const clear = Object.assign(document.createElement("button"), { textContent: words.clearAnswers });
  document.getElementById("you-can-stop-here")?.append(tally);
  clear.onclick = () => {
    if (!confirm(words.clearSure)) return;
    for (const from of [store, ...pagesWithWork().map(storeOf)]) {
      for (const id of from.ids()) if (from.read(id).chosen) from.write(id, { chosen: undefined, settled: undefined });
    }
    paint();
  };

  function paintProgress() {
    const links = [...document.querySelectorAll("#ev-contents .toctree-l1 > a")];
    for (const { page, address, ids } of book.questions) {
      const here = page === book.page;
      const answered = ids.filter((id) => chosenIn(here ? store : storeOf(page), id).length);
      const counts = { n: answered.length, all: ids.length };
      const link = links.find(({ pathname }) => pathname === new URL(address, location).pathname);
      link?.style.setProperty("--done", `${(100 * answered.length) / ids.length}%`);
      link?.setAttribute("data-done", answered.length === ids.length ? "✓" : "");
      link?.setAttribute("title", say(words.answered, counts));
      if (!here) continue;
      const right = answered.filter((id) => choicesOf(document.getElementById(id))[chosenIn(store, id)[0]]?.matches(".right, .happens"));
      tally.replaceChildren(say(words.answered, counts), " ", answered.length ? say(words.rightFirst, { n: right.length }) : "", " ", clear);
    }
  }

  function paint() {
    for (const painter of painters) painter();
    paintProgress();
  }
  paint();
  // Another tab may have answered, and Back may show this page as it was left.
  addEventListener("storage", ({ key }) => (boxes.some(({ id }) => store.prefix + id === key) ? paint() : paintProgress()));
  addEventListener("pageshow", paint);
}
