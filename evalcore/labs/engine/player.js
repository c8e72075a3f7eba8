// Plays baked labs. It swaps frames that Python drew, and knows nothing about what they show.
(() => {
  function play(lab) {
    const { controls, layers } = JSON.parse(lab.querySelector("script").textContent);
    const names = Object.keys(controls);
    const input = (name) => lab.elements.namedItem(name);
    const stop = (name) => Number(input(name).value);
    const slots = layers.map((_, index) => lab.querySelector(`[data-layer="${index}"]`));
    const showing = [];

    function draw() {
      layers.forEach((layer, index) => {
        const state = layer.controls.reduce((n, c) => n * controls[c].keys.length + stop(c), 0);
        const frame = layer.order[state];
        if (showing[index] !== frame) slots[index].innerHTML = layer.frames[frame];
        showing[index] = frame;
      });
      for (const label of lab.querySelectorAll("[data-shows]")) {
        const name = label.dataset.shows;
        label.textContent = controls[name].shown[stop(name)];
        input(name).setAttribute("aria-valuetext", label.textContent);
      }
    }

    function dragTo(panel, event) {
      const { x } = new DOMPoint(event.clientX, 0).matrixTransform(panel.getScreenCTM().inverse());
      const gaps = JSON.parse(panel.dataset.stops).map((position) => Math.abs(position - x));
      input(panel.dataset.drag).value = gaps.indexOf(Math.min(...gaps));
      draw();
    }

    const actions = {
      reset() {
        HTMLFormElement.prototype.reset.call(lab);
        draw();
      },
      async link(button) {
        const url = new URL(location);
        const state = names.map((name) => [name, controls[name].keys[stop(name)]]);
        url.search = new URLSearchParams(state);
        url.hash = lab.id;
        history.replaceState(null, "", url);
        try {
          await navigator.clipboard.writeText(url.href);
          button.textContent = "Copied";
        } catch {
          button.textContent = "See address bar";
        }
        setTimeout(() => (button.textContent = "Copy link"), 2000);
      },
      full() {
        if (document.fullscreenElement) document.exitFullscreen();
        else lab.requestFullscreen();
      },
    };

    function restore() {
      if (location.hash !== `#${lab.id}`) return;
      const asked = new URLSearchParams(location.search);
      for (const name of names) {
        const index = controls[name].keys.indexOf(asked.get(name));
        if (index >= 0) input(name).value = index;
      }
    }

    for (const element of lab.elements) element.disabled = false;
    lab.addEventListener("input", draw);
    lab.addEventListener("submit", (event) => event.preventDefault());
    for (const button of lab.querySelectorAll("[data-action]")) {
      button.addEventListener("click", () => actions[button.dataset.action](button));
    }
    const full = lab.querySelector('[data-action="full"]');
    full.hidden = !document.fullscreenEnabled;
    lab.addEventListener("fullscreenchange", () => {
      full.textContent = document.fullscreenElement ? "Leave full screen" : "Full screen";
    });
    for (const panel of lab.querySelectorAll("[data-drag]")) {
      panel.addEventListener("pointerdown", (event) => {
        panel.setPointerCapture(event.pointerId);
        if (event.pointerType === "mouse") dragTo(panel, event); // a finger may be scrolling
      });
      for (const type of ["pointermove", "pointerup"]) {
        panel.addEventListener(type, (event) => {
          if (panel.hasPointerCapture(event.pointerId)) dragTo(panel, event);
        });
      }
    }
    restore();
    draw();
  }

  addEventListener("DOMContentLoaded", () => document.querySelectorAll("[data-lab]").forEach(play));
})();
