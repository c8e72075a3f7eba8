// Sphinx finds the pages. This quotes the words as typed, and opens each page where they stand.
const SPHINX_HIGHLIGHT_ENABLED = false;
const sought = (new URLSearchParams(location.search).get("q") ?? "").trim().toLowerCase();

Search.makeSearchSummary = (html, stems, anchor) => {
  const page = new DOMParser().parseFromString(html, "text/html");
  const within = page.getElementById(decodeURIComponent(anchor.slice(1))) ?? page.querySelector("article");
  const passages = [...within.querySelectorAll("p, tr, pre")].filter((each) => !each.closest("[data-lab], td, th"));
  const find = (words) => passages.find((each) => each.textContent.toLowerCase().includes(words));
  const words = [sought, ...sought.split(/\s+/), ...stems].find(find) ?? "";
  const text = (find(words) ?? within).textContent.replace(/\s+/g, " ");
  const at = text.toLowerCase().indexOf(words);
  const [summary, match] = [document.createElement("p"), document.createElement("mark")];
  match.textContent = text.slice(at, at + words.length);
  summary.append(at > 100 ? "…" : "", text.slice(Math.max(at - 100, 0), at), match);
  summary.append(text.slice(at + words.length, at + 160), text.length > at + 160 ? "…" : "");
  queueMicrotask(() => {
    const link = summary.parentElement.querySelector("a");
    if (!anchor) link.search = new URLSearchParams({ find: words });
  });
  return summary;
};
