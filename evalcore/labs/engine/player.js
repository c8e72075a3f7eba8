// The address holds the state of every lab on the page, as ?<lab>.<control>=<value>.
// A reload, Back, a link and the other language all read it there.
var labAddress = {
  read() {
    this.timer = clearTimeout(this.timer);
    this.url = new URL(location);
    const [, lab] = location.hash.match(/^#lab-(.+)/) ?? [];
    if (lab) this.claim(lab, [...this.url.searchParams.keys()].filter((key) => !key.includes(".")));
  },

  // A link may leave the lab's name out, and say ?<control>=<value>#lab-<lab>.
  claim(lab, controls) {
    const query = this.url.searchParams;
    const given = controls.filter((name) => query.has(name));
    for (const name of given) query.set(`${lab}.${name}`, query.get(name));
    for (const name of given) query.delete(name);
    if (given.length) this.write();
  },

  // With no state, the lab is back at its start.
  set(lab, controls, state) {
    for (const name of controls) state ? this.url.searchParams.set(`${lab}.${name}`, state[name]) : this.url.searchParams.delete(`${lab}.${name}`);
    this.url.hash = `lab-${lab}`;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.write(), 200); // browsers limit how often the address may change
  },

  write() {
    this.timer = clearTimeout(this.timer);
    try {
      history.replaceState(history.state, "", this.url);
    } catch {} // a page in a preview has no address of its own
  },
};

{
  const everyLab = (action) => () => document.querySelectorAll("[data-lab]").forEach((lab) => lab[action]?.());
  labAddress.read();
  addEventListener("popstate", () => labAddress.read());
  addEventListener("popstate", everyLab("followAddress"));
  // Whatever the reader does next must find the address up to date.
  for (const type of ["pointerup", "keyup", "click"]) addEventListener(type, () => labAddress.timer && labAddress.write(), true);
  addEventListener("beforeprint", everyLab("toPaper"));
  addEventListener("afterprint", everyLab("fromPaper"));
}

// Calls `move` for a mouse at once. A finger may be scrolling, so it must tap, or go clearly sideways.
function followDrags(area, move) {
  let from, dragging;
  area.onmousedown = (event) => event.preventDefault(); // which would take the focus away
  area.onpointerdown = (event) => {
    if (event.button !== 0 || event.ctrlKey || !event.isPrimary) return;
    [from, dragging] = [event, event.pointerType === "mouse"];
    area.setPointerCapture(event.pointerId);
    area.onpointermove(event);
  };
  area.onpointermove = (event) => {
    if (event.pointerId !== from?.pointerId) return;
    const across = Math.abs(event.clientX - from.clientX);
    dragging ||= across > 10 && across > 2 * Math.abs(event.clientY - from.clientY);
    if (dragging) move(event.clientX);
  };
  area.onpointerup = area.onpointercancel = () => (from = null);
  area.onclick = (event) => dragging || move(event.clientX);
}

// A frame is HTML, or a whole figure and its drags' stops. An image that is given a new address
// keeps its old picture until the new one is ready, so it does not flicker as a new element would.
function showFrame(slot, frame) {
  if (typeof frame === "string") slot.innerHTML = frame;
  else [slot.href.baseVal, slot.dataset.stops] = frame;
}

// Each shape glides from where its forerunner was. The frame is already in place, so no number waits.
function travel(slot, before) {
  const shapeOf = (path) => path?.getAttribute("d").replace(/[-\d.]+/g, "");
  slot.querySelectorAll("path").forEach((path, index) => {
    const old = before[index];
    if (shapeOf(old) !== shapeOf(path)) return;
    const glide = path.appendChild(document.createElementNS(path.namespaceURI, "animate"));
    const values = [old, path].map((each) => each.getAttribute("d")).join(";");
    const settings = { attributeName: "d", values, dur: "0.5s", begin: "indefinite", calcMode: "spline", keyTimes: "0;1", keySplines: "0.3 0 0.2 1" };
    for (const name in settings) glide.setAttribute(name, settings[name]);
    glide.beginElement();
    if (old.style.opacity !== path.style.opacity) path.animate({ opacity: [old, path].map((each) => each.style.opacity || 1) }, 500);
  });
}

// Where each stop of a drag lies, in the picture's pixels.
function stopsOf(area) {
  const figure = area.parentNode.querySelector("image:last-of-type");
  return figure ? JSON.parse(figure.dataset.stops)[area.dataset.drag] : JSON.parse(area.dataset.stops);
}

// Plays a baked lab. It swaps frames that Python drew, and knows nothing about what they show.
function playLab(script, { controls, layers, paper, words }) {
  const lab = script.closest("[data-lab]");
  const [id, names] = [lab.dataset.lab, Object.keys(controls)];
  const field = (name) => lab.elements.namedItem(name);
  const stop = (name) => Number(field(name).value);
  const button = (action) => lab.querySelector(`[data-action="${action}"]`);
  const slots = layers.map((_, index) => lab.querySelector(`[data-layer="${index}"]`));
  const linkable = !lab.closest("[data-unlinked]"); // no address leads back to a reader's own file
  const frameOf = (layer) =>
    layer.order[layer.controls.reduce((n, name) => n * controls[name].keys.length + stop(name), 0)];
  const showing = layers.map(frameOf);
  const stops = () => Object.fromEntries(names.map((name) => [name, stop(name)]));
  const state = () => Object.fromEntries(names.map((name) => [name, controls[name].keys[stop(name)]]));
  const start = stops();
  const atStart = () => names.every((name) => stop(name) === start[name]);
  const nearest = (gaps) => gaps.indexOf(Math.min(...gaps.filter((gap) => !isNaN(gap))));

  function draw(to = {}, gliding = false) {
    for (const name in to) field(name).value = to[name];
    layers.forEach((layer, index) => {
      const frame = frameOf(layer);
      if (showing[index] === frame) return;
      const before = gliding && slots[index].matches(".ev-travels") && [...slots[index].querySelectorAll("path")];
      showFrame(slots[index], layer.frames[frame]);
      if (before) travel(slots[index], before);
      showing[index] = frame;
    });
    for (const label of lab.querySelectorAll("[data-shows]")) {
      const name = label.dataset.shows;
      label.textContent = controls[name].shown[stop(name)];
      field(name).setAttribute("aria-valuetext", label.textContent);
    }
  }

  function move(to) {
    draw(to, matchMedia("(prefers-reduced-motion: no-preference)").matches);
    if (to === start || !atStart()) lab.classList.toggle("ev-touched", to !== start);
    lab.dispatchEvent(new CustomEvent("moved", { bubbles: true, detail: state() }));
    if (linkable) labAddress.set(id, names, to === start ? null : state());
  }

  function followAddress() {
    if (!linkable) return;
    const asked = { ...start };
    for (const name of names) {
      const value = labAddress.url.searchParams.get(`${id}.${name}`) || NaN;
      const found = nearest(controls[name].keys.map((key) => (key === value ? -1 : Math.abs(key - value))));
      if (found >= 0) asked[name] = found;
    }
    draw(asked);
    if (!atStart()) lab.classList.add("ev-touched");
  }

  // A lab that is still at its start prints at the state that shows its lesson.
  let lent = false;
  function toPaper() {
    lent ||= atStart();
    if (lent) draw(paper);
  }
  function fromPaper() {
    if (lent) draw(start);
    lent = false;
  }

  // `gaps(x)` gives each stop's distance from the pointer.
  function dragWith(area, name, gaps) {
    followDrags(area, (x) => {
      field(name).focus?.({ preventScroll: true }); // for the arrow keys
      move({ [name]: nearest(gaps(x)) });
    });
  }
  for (const area of lab.querySelectorAll("[data-drag]")) {
    dragWith(area, area.dataset.drag, (pointer) => {
      const { left, width } = area.getBoundingClientRect();
      const x = ((pointer - left) / width) * area.width.baseVal.value;
      return stopsOf(area).map((position) => Math.abs(position - x));
    });
  }
  // A browser's own slider jumps at the first touch, so on a touch screen this cover takes the finger.
  for (const cover of lab.querySelectorAll("[data-covers]")) {
    const { keys } = controls[cover.dataset.covers];
    dragWith(cover, cover.dataset.covers, (pointer) => {
      const { left, width } = cover.getBoundingClientRect();
      return keys.map((_, index) => Math.abs(left + 8 + ((width - 16) * index) / (keys.length - 1) - pointer));
    });
  }

  const [copy, full] = [button("link").textContent, button("full").textContent];
  button("reset").onclick = () => {
    move(start);
    if (linkable) labAddress.write();
  };
  button("link").onclick = async () => {
    move();
    labAddress.write();
    try {
      await navigator.clipboard.writeText(labAddress.url.href);
      button("link").textContent = words.copied;
    } catch {
      button("link").textContent = words.notCopied;
    }
    setTimeout(() => (button("link").textContent = copy), 2000);
  };
  if (!linkable) button("link").style.display = "none";
  button("full").onclick = () => (document.fullscreenElement ? document.exitFullscreen() : lab.requestFullscreen());
  button("full").hidden = !document.fullscreenEnabled;
  lab.onfullscreenchange = () => (button("full").textContent = document.fullscreenElement ? words.leave : full);
  lab.oninput = () => move();
  lab.onsubmit = (event) => event.preventDefault();
  for (const element of lab.elements) element.disabled = false;
  if (linkable && !location.hash) labAddress.claim(id, names);
  followAddress();
  Object.assign(lab, { stops: controls, followAddress, toPaper, fromPaper });
}
