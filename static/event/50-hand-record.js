// The hand record, from the diagrams already in the page.

const BOARDS_ON_A_PAGE = 18;

function recordOf(board) {
  const title = make("h3", {}, make("a", { href: `#${board.id}` }, `Board ${board.dataset.number}`));
  const [dealer, vulnerable] = all(".conditions span", board).map((part) => part.textContent);
  const conditions = [dealer, vulnerable.replace("vulnerable", "vul")].map((text) => make("span", {}, text));
  return make(
    "div",
    { class: "record card" },
    make("header", {}, title, conditions),
    copyOfContents(one(".deal", board)),
  );
}

function handRecord() {
  // Sections that were scored apart may have played the same deals.
  const sets = new Map();
  for (const group of all(".group")) {
    const dealt = all(".board", group).filter((board) => one(".diagram", board));
    const key = dealt.map((board) => board.dataset.number + one(".diagram", board).textContent).join();
    if (dealt.length)
      sets.set(key, { dealt, titles: [...(sets.get(key)?.titles ?? []), group.dataset.title] });
  }
  const pages = [];
  for (const { dealt, titles } of sets.values()) {
    for (let first = 0; first < dealt.length; first += BOARDS_ON_A_PAGE) {
      const heading = make(
        "h2",
        {},
        sets.size > 1 && make("span", {}, `${titles.join(", ")} · `),
        `${eventName} · ${eventDate}`,
      );
      const records = dealt.slice(first, first + BOARDS_ON_A_PAGE).map(recordOf);
      pages.push(make("section", { class: first ? "record-page" : "record-page first" }, heading, records));
    }
  }
  return pages.length ? { title: "Hand record", parts: pages } : null;
}
