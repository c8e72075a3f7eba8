// The page's furniture: the menu, the theme, search matches, and the labs that load late.
{
  const root = document.documentElement;
  const [menu, contents] = [document.querySelector(".ev-menu"), document.getElementById("contents")];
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

  // The other language opens at the same section, or at the lab that is in view, in its state.
  const other = document.querySelector(".ev-language");
  const otherPage = other.href;
  other.onpointerdown = other.onfocus = other.onclick = () => {
    const top = (each) => each.getBoundingClientRect().top;
    const lab = [...document.querySelectorAll("[data-lab]")].find((each) => top(each) > -150 && top(each) < innerHeight / 2);
    const section = [...document.querySelectorAll("section section[id]")].findLast((each) => top(each) < 120);
    const place = lab?.link?.() ?? { search: book.page === "search" ? location.search : "", hash: section ? `#${section.id}` : "" };
    other.href = otherPage + place.search + place.hash;
  };

  const asked = new URLSearchParams(location.search);
  if (asked.get("find")) {
    const passages = [...document.querySelectorAll("article :is(p, tr, pre):not([data-lab] *, td *, th *)")];
    const match = passages.find((each) => each.textContent.toLowerCase().includes(asked.get("find")));
    match?.classList.add("ev-found");
    match?.closest("details")?.setAttribute("open", "");
    match?.scrollIntoView({ block: "center" });
  }

  // The opening lab of version 1 also had a threshold and a 0.5% stop. Chapter 3's still has.
  const onlyInChapter3 = Number(asked.get("threshold") ?? 0.5) !== 0.5 || Number(asked.get("percent")) === 0.5;
  if (book.page === "0-start" && location.hash === "#lab-class_ratio" && onlyInChapter3) {
    location.replace(`3-when-accuracy-lies.html${location.search}${location.hash}`);
  }

  for (const script of document.querySelectorAll("script[data-frames-at]")) {
    script.after(Object.assign(document.createElement("script"), { src: script.dataset.framesAt }));
  }

  // Whatever can scroll sideways must be reachable by keyboard.
  const watcher = new ResizeObserver((boxes) => {
    for (const { target } of boxes) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  });
  for (const box of document.querySelectorAll("article :is(pre, table, .ev-table, .ev-maths)")) watcher.observe(box);
}
