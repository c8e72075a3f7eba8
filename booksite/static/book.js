// The page's furniture: the menu, the theme, the other language, and the labs that load late.
{
  // While Chinese is being typed, Escape, Enter and Tab belong to the input method. Safari tells so by 229.
  addEventListener("keydown", (event) => (event.isComposing || event.keyCode === 229) && event.stopImmediatePropagation(), true);

  const root = document.documentElement;
  const [menu, contents] = [document.querySelector(".ev-menu"), document.getElementById("ev-contents")];
  const open = (state) => menu.setAttribute("aria-expanded", contents.classList.toggle("ev-open", state));
  addEventListener("click", ({ target }) => {
    if (target === menu) open();
    else if (!contents.contains(target) || target.closest("a")) open(false);
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && open(false));

  document.querySelector(".ev-theme").onclick = () => {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = dark ? "light" : "dark";
    try {
      localStorage.setItem("mode", root.dataset.theme);
    } catch {}
  };

  // The other language opens at the same lab or section, with the same query.
  const other = document.querySelector(".ev-language");
  const otherPage = other?.href;
  if (other) other.onpointerdown = other.onfocus = other.onclick = () => {
    const top = (each) => each.getBoundingClientRect().top;
    const lab = [...document.querySelectorAll("[data-lab]:not([hidden] *)")].find((each) => top(each) > -150 && top(each) < innerHeight / 2);
    const place = lab ?? [...document.querySelectorAll("section section[id]")].findLast((each) => top(each) < 120);
    other.href = otherPage + location.search + (place ? `#${place.getAttribute("id")}` : "");
  };

  // An old link follows what has moved: see moved.yml.
  const asked = (control) => Number(new URLSearchParams(location.search).get(control) ?? NaN);
  const anchor = location.hash.slice(1);
  const moved = book.movedAway.find(({ anchors = {}, state, state_not: not }) =>
    Object.hasOwn(anchors, anchor) || (state && asked(state[0]) === state[1]) || (not && Math.abs(asked(not[0]) - not[1]) > 0));
  if (moved) location.replace(moved.to + location.search + (moved.anchors?.[anchor] ? `#${moved.anchors[anchor]}` : location.hash));

  for (const script of document.querySelectorAll("script[data-frames-at]")) {
    script.after(Object.assign(document.createElement("script"), { src: script.dataset.framesAt }));
  }

  // The contents mark the section that is being read.
  const reading = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) {
      const link = contents.querySelector(`.current [href="#${CSS.escape(target.id)}"]`);
      if (link) link.ariaCurrent = isIntersecting ? "location" : null;
    }
  }, { rootMargin: "-30% 0px -69%" });
  for (const section of document.querySelectorAll("article > section > section")) reading.observe(section);

  // A search result may be inside a closed answer.
  document.querySelector(":target")?.closest("details")?.setAttribute("open", "");

  // Whatever can scroll sideways must be reachable by keyboard.
  const watcher = new ResizeObserver((boxes) => {
    for (const { target } of boxes) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  });
  for (const box of document.querySelectorAll("article :is(pre, table, .ev-table, .ev-maths)")) watcher.observe(box);
}
