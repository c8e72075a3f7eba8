// Run and Update. Python runs one cell at a step, and chooses which: see booksite/session.
const jobs = []; // the first is in hand
let running; // the cell that Python is in
const printed = []; // a digest of the output of each cell that Python has been through
let looks = "{}"; // at sealed test sets. Kept here, they outlast Stop.

// The same for two outputs that a reader could not tell apart.
function gist(output) {
  const parts = [...(output?.querySelectorAll("pre, .ev-table > *, svg.ev-panel") ?? [])];
  return parts.map((part) => (part.matches("pre") ? part.textContent.replace(/^\n+|\s+$/g, "") : part.innerHTML)).join("\n");
}

// IPython lays some values out in its own way, so their text can differ where their numbers do not.
function numbers(output) {
  const parts = [...(output?.querySelectorAll("pre:not(.stderr *), .ev-table :is(p, td)") ?? [])];
  return `${parts.flatMap((part) => part.textContent.match(/(?<!\w)-?\d[\d.]*|True|False/g) ?? [])}`;
}

function finished(cell, result) {
  if (cell.result !== result) cell.show(result);
  const shown = gist(cell.output);
  printed.splice(cells.indexOf(cell), Infinity, [...shown].reduce((digest, letter) => (31 * digest + letter.codePointAt()) | 0, 0));
  Object.assign(result, { same: shown === gist(cell.books), otherNumbers: numbers(cell.output) !== numbers(cell.books), printed: [...printed] });
  store.write(cell.id, { result: cell.untouched ? undefined : cell.storable });
}

// Runs one cell on the way to cell number `goal`, and gives that cell's number.
async function step(job, goal, pressed) {
  const result = { stamp: null, parts: [] };
  let slow;
  const print = (text, kind) => {
    const last = result.parts.at(-1);
    if (kind === "text" && last?.[0] === "text") last[1] += text;
    else result.parts.push([kind, text]);
    if (running.result === result) running.append(kind, text);
  };
  const told = {
    progress: () => (job.cell.progress.value += 1),
    looks: (text) => ([looks, result.looked] = [text, true]),
    started() {
      if (!job.cell.progress.hidden) job.cell.say(words.running);
      job.cell.progress.hidden = true;
    },
    cell(number) {
      running = cells[number];
      // Only the cell that the reader is watching shows, and is read out, as it prints.
      const watched = pressed && running === job.cell;
      running.output.ariaLive = watched ? "polite" : "off";
      if (watched) {
        running.show(Object.assign(result, { stamp: job.stamps[number] }));
        running.say(words.running);
      } else if (running !== job.cell) slow = setTimeout(() => job.cell.say(pressed ? words.waiting : words.updating, running), 2000);
      paintAll();
    },
  };
  let index;
  try {
    index = await python.call("step", [job.sources.slice(0, goal + 1), pressed, looks], (kind, text) => (told[kind] ?? print)(text, kind));
  } catch (reason) {
    result.stamp = null;
    throw reason;
  } finally {
    clearTimeout(slow);
  }
  if (index < 0) {
    python.stop(); // only a new Python can give a fresh start
    return index;
  }
  finished(running, Object.assign(result, { stamp: job.stamps[index] }));
  running = undefined;
  paintAll();
  return index;
}

// A status tells of one press, and may be untrue after the next press or edit.
function clearStatuses() {
  for (const cell of cells) if (!jobs.some((job) => job.cell === cell)) cell.say("");
}

// What to say at `cell`, when `these` have been run.
function outcome(cell, these) {
  const failed = (each) => !each.mayFail && each.showing?.parts?.some(([kind]) => kind === "error");
  const other = these.find((each) => each !== cell && failed(each));
  if (other) return [failed(cell) ? words.failedToo : words.doneBut, other];
  return [failed(cell) ? words.failed : words.done];
}

// Runs the cell if it was pressed, and then the marked cells from number `job.from` on.
async function work(job) {
  const { cell, pressed } = job;
  const own = cells.indexOf(cell);
  while (pressed && (await step(job, own, true)) < own);
  job.ran = true;
  for (const [index, each] of cells.entries()) {
    const wanted = () => index >= job.from && jobs.length === 1 && each.stale;
    if (wanted() && cell.status.textContent !== words.updating && python.worker) cell.say(words.updating);
    while (wanted() && (await step(job, index, false)) < index);
  }
  if (jobs[1]) jobs[1].from = Math.min(jobs[1].from, job.from); // the next job goes first, and takes these over
  const updated = job.from === 0 && !jobs[1];
  cell.say(...(pressed || updated ? outcome(cell, updated ? cells : cell.downToHere) : [""]));
}

async function request(cell, asked) {
  // The code is taken as it is now, so that typing on does not change what runs.
  const job = { cell, ...asked, sources: cells.map((each) => each.source), stamps: cells.map((each) => each.stamp) };
  if (jobs.some((each) => each.cell === cell && each.pressed && !each.ran && `${each.stamps}` === `${job.stamps}`)) return;
  if (jobs.push(job) > 1) return cell.say(words.waiting, running === cell ? undefined : running);
  for (; jobs.length; jobs.shift()) {
    const { cell } = jobs[0];
    if (jobs[0] === job) clearStatuses();
    cell.say(python.worker ? words.running : words.loading);
    Object.assign(cell.progress, { hidden: python.worker !== null, value: 0 });
    paintAll();
    try {
      await work(jobs[0]);
    } catch (reason) {
      for (const waiting of jobs.splice(1)) waiting.cell.say("");
      const elsewhere = running && running !== cell;
      cell.say(elsewhere ? words.elsewhere.replace("{reason}", reason) : reason, elsewhere && running);
      running = undefined;
    }
    cell.progress.hidden = true;
    if (document.activeElement === cell.buttons.stop) cell.buttons.run.focus();
  }
  paintAll();
}
