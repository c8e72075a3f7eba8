// Plays a baked lab. It swaps frames that Python drew, and knows nothing about what they show.
function playLab(script, { controls, layers, words }) {
  const lab = script.closest("[data-lab]");
  const names = Object.keys(controls);
  const field = (name) => lab.elements.namedItem(name);
  const stop = (name) => Number(field(name).value);
  const button = (action) => lab.querySelector(`[data-action="${action}"]`);
  const slots = layers.map((_, index) => lab.querySelector(`[data-layer="${index}"]`));
  const id = lab.getAttribute("id");
  const linkable = !lab.closest("[data-unlinked]"); // no address leads back to a reader's own file
  const frameOf = (layer) =>
    layer.order[layer.controls.reduce((n, name) => n * controls[name].keys.length + stop(name), 0)];
  const showing = layers.map(frameOf);
  let saving;

  function draw() {
    layers.forEach((layer, index) => {
      const frame = frameOf(layer);
      if (showing[index] !== frame) slots[index].innerHTML = layer.frames[frame];
      showing[index] = frame;
    });
    for (const label of lab.querySelectorAll("[data-shows]")) {
      const name = label.dataset.shows;
      label.textContent = controls[name].shown[stop(name)];
      field(name).setAttribute("aria-valuetext", label.textContent);
    }
  }

  const state = () => Object.fromEntries(names.map((n) => [n, controls[n].keys[stop(n)]]));
  const announce = () => lab.dispatchEvent(new CustomEvent("moved", { bubbles: true, detail: state() }));
  const link = () => new URL(`?${new URLSearchParams(state())}#${id}`, location);

  // The address names the lab that moved last. The history entry keeps them all.
  function save(address = link()) {
    saving = clearTimeout(saving);
    if (linkable && location.protocol !== "about:") history.replaceState({ ...history.state, [id]: state() }, "", address);
  }

  function moved() {
    draw();
    announce();
    clearTimeout(saving);
    saving = setTimeout(save, 200); // browsers limit how often the address may change
  }

  function restore() {
    if (!linkable) return;
    const linked = [`#${id}`, ""].includes(location.hash);
    const asked = history.state?.[id] ?? (linked ? Object.fromEntries(new URLSearchParams(location.search)) : {});
    for (const name of names.filter((name) => asked[name])) {
      const gaps = controls[name].keys.map((key) => (key === asked[name] ? -1 : Math.abs(key - asked[name])));
      const nearest = gaps.indexOf(Math.min(...gaps.filter((gap) => !isNaN(gap))));
      if (nearest >= 0) field(name).value = nearest;
    }
    draw();
  }

  function listenForDrags(panel) {
    const stops = JSON.parse(panel.dataset.stops);
    let from, dragging;
    function follow(event) {
      const across = Math.abs(event.clientX - from.clientX);
      // A finger may be scrolling, so it must first go clearly sideways.
      dragging ||= across > 10 && across > 2 * Math.abs(event.clientY - from.clientY);
      if (!dragging) return;
      const { x } = new DOMPoint(event.clientX, 0).matrixTransform(panel.getScreenCTM().inverse());
      const gaps = stops.map((position) => Math.abs(position - x));
      field(panel.dataset.drag).value = gaps.indexOf(Math.min(...gaps));
      field(panel.dataset.drag).focus?.({ preventScroll: true }); // for the arrow keys
      moved();
    }
    panel.onmousedown = (event) => event.preventDefault(); // which would take the focus away
    panel.onpointerdown = (event) => {
      if (event.button !== 0 || event.ctrlKey || !event.isPrimary) return;
      [from, dragging] = [event, event.pointerType === "mouse"];
      panel.setPointerCapture(event.pointerId);
      follow(event);
    };
    panel.onpointermove = (event) => event.pointerId === from?.pointerId && follow(event);
    panel.onpointerup = panel.onpointercancel = () => (from = null);
  }

  const [copy, full] = [button("link").textContent, button("full").textContent];
  button("reset").onclick = () => {
    HTMLFormElement.prototype.reset.call(lab);
    draw();
    announce();
    save();
  };
  button("link").onclick = async () => {
    save();
    try {
      await navigator.clipboard.writeText(link().href);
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
  lab.oninput = moved;
  lab.onsubmit = (event) => event.preventDefault();
  lab.querySelectorAll("[data-drag]").forEach(listenForDrags);
  addEventListener("popstate", () => {
    restore();
    save(location.href);
  });
  // A link that is followed at once must find the address up to date.
  addEventListener("click", (event) => saving && event.target.closest?.("a") && save(), true);
  for (const element of lab.elements) element.disabled = false;
  restore();
  Object.assign(lab, { stops: controls, link });
}
