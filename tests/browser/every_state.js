// Visit every state of a lab. Gives what is wrong: clipped or colliding labels, or a changing height.
(lab) => {
  const controls = lab.stops ?? {};
  const states = Object.entries(controls).reduce(
    (states, [name, { keys }]) => states.flatMap((s) => keys.map((_, i) => ({ ...s, [name]: i }))),
    [{}],
  );
  const problems = new Set();
  const heights = new Set();
  for (const state of states) {
    for (const name in state) lab.elements[name].value = state[name];
    lab.dispatchEvent(new Event("input"));
    heights.add(Math.round(lab.getBoundingClientRect().height));
    for (const box of lab.querySelectorAll(".ev-readout, td, .ev-formula, .ev-slider")) {
      if (box.scrollWidth > box.clientWidth + 1) problems.add(`overflows: ${box.textContent}`);
    }
    for (const panel of lab.querySelectorAll("svg")) {
      const edge = panel.getBoundingClientRect();
      const labels = [...panel.querySelectorAll("text")].map((t) => [t.textContent, t.getBoundingClientRect()]).filter(([, box]) => box.width);
      labels.forEach(([text, a], index) => {
        const out = Math.max(edge.left - a.left, a.right - edge.right, edge.top - a.top, a.bottom - edge.bottom);
        if (out > 1) problems.add(`clipped: ${text}`);
        for (const [other, b] of labels.slice(index + 1)) {
          const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
          const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
          if (across > 0 && down > 2) problems.add(`overlap: ${text} / ${other}`);
        }
      });
    }
  }
  if (heights.size > 1) problems.add(`height jumps: ${[...heights]}`);
  return [...problems].slice(0, 8);
}
