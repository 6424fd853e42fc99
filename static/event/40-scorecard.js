// A pair's scorecard.

const INSIGHTS_TITLE = `Where the ${data.pointsHeading === "IMPs" ? "IMPs" : "matchpoints"} went`;
const opponentsCell = ({ result, side }) => one(side === "ns" ? "td.ew" : "td.ns", result);

function bar({ swing, percent }) {
  if (swing === null) return "";
  const word = percent && Math.abs(swing) >= 98 && (swing > 0 ? "top" : "bottom");
  return make(
    "div",
    { class: swing < 0 ? "bar below" : "bar", style: `--size:${Math.min(Math.abs(swing), 100)}` },
    word,
  );
}

// "+2" becomes "2 tricks more than ...".
function tricksInWords(figure, yardstick) {
  const size = Math.abs(figure);
  if (!size) return `As many tricks as ${yardstick}`;
  return `${size} trick${size === 1 ? "" : "s"} ${figure > 0 ? "more" : "fewer"} than ${yardstick}`;
}

const wideOnly = (text) => text && make("span", { class: "wide-only" }, text);

// `label` stands before a cell on a narrow screen, where the headings are not shown.
const SCORECARD_COLUMNS = [
  { heading: "Side", kind: "side", cell: (line) => SIDE_NAMES[line.side] },
  {
    heading: "Partner",
    kind: "opponents ns",
    label: () => "With",
    cell: ({ link }) => (link.nextElementSibling ?? link.previousElementSibling)?.cloneNode(true),
  },
  {
    heading: "Opponents",
    kind: "opponents ew",
    label: (line) => `${SIDE_NAMES[line.side]} against`,
    cell: (line) => copyOfContents(opponentsCell(line)),
  },
  { heading: "Contract", kind: "contract", cell: (line) => copyOfContents(one("td.contract", line.result)) },
  {
    heading: "Lead",
    kind: "lead",
    label: () => "Lead",
    cell: (line) => copyOfContents(one("td.lead", line.result)),
  },
  { heading: "Score", kind: "score number", cell: (line) => line.score },
  {
    heading: data.pointsHeading,
    kind: "points number",
    label: () => data.pointsHeading,
    cell: (line) => line.points,
  },
  { heading: "Percent", kind: "percent number", cell: (line) => line.percent },
  { heading: "Bottom to top", kind: "swing", cell: bar },
  {
    heading: "Usual contract",
    kind: "extra usual",
    label: () => "Usual contract:",
    cell: (line) => copyOfContents(one(".usual", line.board)),
  },
  {
    heading: "Par would score",
    kind: "extra par-percent number",
    label: () => "Par would score",
    cell: (line) => line.parPercent,
  },
  {
    heading: "Tricks v others",
    kind: "extra over-others number",
    label: (line) => tricksInWords(line.overOthers, "other tables"),
    cell: (line) => wideOnly(line.overOthers),
  },
  {
    heading: "Tricks v DD",
    kind: "extra over-dd number",
    label: (line) => tricksInWords(line.overDoubleDummy, "double dummy"),
    cell: (line) => wideOnly(line.overDoubleDummy),
  },
];

function boardsTable(lines) {
  const filled = (cell) => [cell].flat().some(Boolean);
  const columns = SCORECARD_COLUMNS.filter((column) => lines.some((line) => filled(column.cell(line))));
  const rows = lines.map((line) => {
    const { id, dataset } = line.board;
    const link = make("a", { href: `#${id}`, "aria-label": `Board ${dataset.number}` }, dataset.number);
    const cells = columns.map(({ kind, label, cell }) =>
      make("td", { class: kind, "data-label": label?.(line) }, cell(line)),
    );
    return {
      swing: line.swing,
      element: make("tr", {}, make("th", { scope: "row", class: "board-number" }, link), cells),
    };
  });
  const body = make("tbody");
  const orders = {
    board: rows,
    result: [...rows].sort((a, b) => (a.swing === null) - (b.swing === null) || b.swing - a.swing),
  };
  const buttons = Object.keys(orders).map((order) => button(`By ${order}`, () => sort(order)));
  function sort(order) {
    body.replaceChildren(...orders[order].map((row) => row.element));
    for (const each of buttons) each.setAttribute("aria-pressed", each.textContent === `By ${order}`);
    remember({ order });
  }
  sort(history.state?.order === "result" ? "result" : "board");
  const headings = columns.map(({ heading, kind }) => make("th", { class: kind }, heading));
  const compared = lines.some((line) => line.overOthers || line.overDoubleDummy);
  return [
    make(
      "div",
      { class: "section-heading" },
      make("h2", {}, "Board by board"),
      make("div", { class: "actions", role: "group", "aria-label": "Sort" }, buttons),
    ),
    make(
      "div",
      { class: "card" },
      make(
        "table",
        { class: "scorecard" },
        make("thead", {}, make("tr", {}, make("th", {}, "Board"), headings)),
        body,
      ),
    ),
    make(
      "p",
      { class: "muted footnote" },
      "Scores are from this side’s view. ",
      compared && [
        "Tricks are this side’s, as declarer or defenders, so more is always better. ",
        wideOnly("DD is double dummy. "),
      ],
      one("mark", body) && "A lead marked ? or ✗ was not in the leader’s hand.",
    ),
  ];
}

function matchesTable(entry) {
  const rowOf = (id) => all(".rounds tbody tr").find((each) => each.dataset.entry === id);
  const row = rowOf(entry.id);
  if (!row) return [];
  const rows = all(".match", row).map((match) => {
    const opponent = entries.get(match.dataset.opponent);
    const name = opponent
      ? [
          make("a", { href: `#pair-${opponent.id}` }, opponent.title),
          make("div", {}, one(".names a", rowOf(opponent.id)).textContent),
        ]
      : match.firstElementChild.textContent;
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, match.parentNode.dataset.round),
      make("td", { class: "names" }, name),
      [".imps", "b"].map((part) => make("td", { class: "number" }, one(part, match).textContent)),
    );
  });
  const headings = ["Rd", "Opponents", "IMPs", "Result"].map((text, index) =>
    make("th", { class: index > 1 && "number" }, text),
  );
  return [
    make("h2", {}, "Match by match"),
    make(
      "div",
      { class: "card" },
      make(
        "table",
        { class: "match-list" },
        make("thead", {}, make("tr", {}, headings)),
        make("tbody", {}, rows),
      ),
    ),
  ];
}

function insightsOf(entry, lines) {
  if (!entry.insights.length) return [];
  const cards = entry.insights.map(([title, figure, basis, remarks]) =>
    make(
      "div",
      { class: "card" },
      make("h3", {}, title),
      make("p", {}, make("b", {}, figure), " ", make("span", { class: "muted" }, basis)),
      remarks.map((remark) => make("p", {}, remark)),
    ),
  );
  const solved = lines.some((line) => line.parPercent || line.overDoubleDummy);
  return make(
    "section",
    { id: "insights" },
    make("h2", {}, INSIGHTS_TITLE),
    make("div", { class: "insights" }, cards),
    solved &&
      make(
        "p",
        { class: "muted footnote" },
        "Double dummy and par assume that everyone can see all four hands. They show what was possible, not what anyone should have done.",
      ),
  );
}

function scorecard(entry) {
  const lines = linesOf(entry);
  const details = entry.details.map(([label, text]) =>
    make("span", {}, make("span", { class: "muted" }, label), " ", text),
  );
  return {
    title: playerNames(entry.players) || entry.title,
    subtitle: entry.title,
    parts: [
      make(
        "div",
        { class: "card summary" },
        figuresOf(entry),
        details.length && make("p", { class: "details" }, details),
        [entry.award, entry.note].map((note) => note && make("p", { class: "muted footnote" }, note)),
        entry.insights.length &&
          button(`${INSIGHTS_TITLE} ↓`, () => one("#insights").scrollIntoView(), "quiet to-insights"),
      ),
      insightsOf(entry, lines),
      matchesTable(entry),
      lines.length && boardsTable(lines),
    ],
  };
}
