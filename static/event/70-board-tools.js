// The buttons under each board, and the strip of board numbers that stays in view.

function addressOf(board) {
  // A page opened from the director's disk shares its address on the web, where that is known.
  const page = (location.protocol === "file:" && one("link[rel=canonical]")?.href) || location.href;
  return `${page.split("#")[0]}#${board.id}`;
}

async function copyLink(source, board) {
  const shown = make("span", { class: "names" }, addressOf(board));
  one("footer", board).append(shown);
  if (await copyFrom(source, shown, shown.textContent)) shown.remove();
}

function shareLink(board) {
  const title = `Board ${board.dataset.number}, ${document.title}`;
  // Closing the share sheet without choosing is reported as a failure.
  navigator.share({ title, url: addressOf(board) }).catch(() => {});
}

for (const board of boards) {
  const tools = [
    one(".diagram", board) && button("Copy hands", () => openCopyAid(board)),
    button("Copy link", (event) => copyLink(event.currentTarget, board)),
    navigator.share && button("Share", () => shareLink(board)),
  ];
  one(".to-top", board).replaceWith(...tools.filter(Boolean));
}

const stripLinks = new Map();
for (const group of all(".group")) {
  for (const board of all(".board", group))
    stripLinks.set(board, make("a", { href: `#${board.id}` }, board.dataset.number));
  const numbers = make(
    "div",
    {},
    all(".board", group).map((board) => stripLinks.get(board)),
  );
  const label = `Boards ${group.dataset.title}`.trim();
  one(".boards", group).before(
    make(
      "nav",
      { class: "board-strip", "aria-label": label },
      make("a", { href: "#content" }, "↑ Top"),
      numbers,
    ),
  );
}

// The board that crosses a line a quarter of the way down the window is the current one.
const boardWatcher = new IntersectionObserver(
  (changes) => {
    const link = stripLinks.get(changes.find((change) => change.isIntersecting)?.target);
    if (!link) return;
    one(".board-strip [aria-current]")?.removeAttribute("aria-current");
    link.setAttribute("aria-current", "true");
    link.parentNode.scrollLeft = link.offsetLeft - (link.parentNode.clientWidth - link.offsetWidth) / 2;
  },
  { rootMargin: "-25% 0px -74% 0px" },
);
for (const board of boards) boardWatcher.observe(board);

for (const source of all("[data-print]")) {
  source.addEventListener("click", () => {
    document.body.dataset.printing = source.dataset.print;
    print();
  });
}
addEventListener("afterprint", () => delete document.body.dataset.printing);
