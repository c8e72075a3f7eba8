// The search page. First come the glossary's terms that the query names, and then what Pagefind finds.
(async () => {
  const query = (new URLSearchParams(location.search).get("q") ?? "").trim().slice(0, 100);
  const [list, status, more] = ["results", "status", "more"].map((name) => document.getElementById(`search-${name}`));
  for (const box of document.querySelectorAll("[name=q]")) box.value = query;
  if (!query) return;

  // Gives the paragraph, for the caller to fill.
  function add(href, title, page) {
    const item = list.appendChild(document.createElement("li"));
    const part = (tag, textContent) => item.appendChild(Object.assign(document.createElement(tag), { textContent }));
    part("a", title).href = href;
    if (page !== title) part("small", ` · ${page}`);
    return part("p", "");
  }

  const plain = (name) => name.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "").replace(/(..)s$/, "$1");
  // The terms in the query, longest name first. In a question, a short everyday word such as "error" is no name.
  const words = query.match(/\p{Script=Han}|[^\s\p{Script=Han}]+/gu);
  const known = terms.flatMap((term) => term.names.map((name) => [plain(name), /^([a-z]{1,6}|.)$/.test(name), term]));
  const named = [];
  for (let from = 0, to; from < words.length; from = Math.max(to, from + 1)) {
    for (to = words.length; to > from; to--) {
      const [part, whole] = [plain(words.slice(from, to).join("")), to - from === words.length];
      const [, , term] = known.find(([name, everyday]) => name === part && (whole || !everyday)) ?? [];
      if (term && !named.includes(term)) named.push(term);
      if (term) break;
    }
  }
  for (const { address, title, page, meaning } of named) add(address, title, page).textContent = meaning;

  try {
    const pagefind = await import(new URL("_static/pagefind/pagefind.js", location));
    const find = async (text) => (await pagefind.search(text)).results;
    // The words as typed come first. Apart, a lone letter as in "type I error" would match any word that it starts.
    const together = await find(`"${query.replaceAll('"', "")}"`);
    const apart = query.replace(/(^|\s)[a-z](?=\s|$)/gi, "");
    let others = apart === query || !(together.length || named.length) ? await find(apart) : [];
    // Pagefind shortens a word until it matches, which mends "precison" but finds "x" for "xgboost".
    const best = await others[0]?.data();
    const text = `${best?.meta.title} ${best?.meta.page} ${best?.content}`.toLowerCase();
    if (apart.toLowerCase().match(/[a-z]{4,}/g)?.some((word) => !text.includes(word.slice(0, 3)))) others = [];
    const among = (found) => (result) => found.some(({ id }) => id === result.id);
    const results = [...others, ...together.filter((each) => !among(others)(each))];
    results.sort((a, b) => among(together)(b) - among(together)(a));
    const count = named.length + results.length;
    more.onclick = async () => {
      for (const { meta, sub_results, ...whole } of await Promise.all(results.splice(0, 10).map((each) => each.data()))) {
        const worth = (passage) => new Set(passage.excerpt.toLowerCase().match(/<mark>.*?</g)).size;
        const { anchor, excerpt } = sub_results.sort((a, b) => worth(b) - worth(a))[0] ?? whole;
        add(`${meta.file}#${(anchor ?? whole.anchors[0]).id}`, meta.title, meta.page).innerHTML = excerpt; // which Pagefind has escaped
      }
      more.hidden = !results.length;
    };
    await more.onclick();
    status.textContent = count ? book.words.found.replace("{n}", count) : book.words.notFound;
  } catch {
    status.textContent = book.words.noSearch;
  }
})();
