// What was bid and played at an online game's tables. It is fetched, from render/event/real_play.py, when first shown.

import { all, fill, make, maybe } from "../base/dom.js";
import { fetchLate } from "../event/extras.js";
import { boardOf, keyOf, SEAT_NAMES } from "../event/page.js";
import { copyOfContents } from "./parts.js";

/** @import { Child } from "../base/dom.js" */
/** @import { Line, Sheet } from "../event/page.js" */
/** @typedef {{auction: string, contract: string, cards: string, claimed?: number, overruled?: boolean}} Played "1NT P X", "4HXE", "HKH3" */

const COLUMNS = ["W", "N", "E", "S"];
/** @type {Record<string, string>} */
const CALLS = { P: "Pass", X: "Dbl", XX: "Rdbl" };

/** @param {string} letter a suit's, or NT */
function strain(letter) {
  const symbol = "♠♥♦♣"["SHDC".indexOf(letter)];
  return symbol ? make("span", { class: "HD".includes(letter) ? "suit red" : "suit" }, symbol) : letter;
}

/** Fill a part of a sheet once the play has come. @param {Element} article @param {(tables: (Played | null)[]) => Child} draw */
function whenFetched(article, draw) {
  const part = make("div", { class: "real-play" });
  fetchLate("plays").then(
    // A sheet may be made and never shown, and must not then take the solver from the one that is.
    (boards) => part.isConnected && fill(part, draw(boards[keyOf(article)])),
    () => fill(part, make("p", { class: "notice" }, "The auctions could not be fetched. Reload the page.")),
  );
  return part;
}

/** @param {Played} played @param {string} dealer */
function auctionOf({ auction, contract, overruled }, dealer) {
  const calls = [...Array(COLUMNS.indexOf(dealer)).fill(""), ...auction.split(" ")];
  const rows = [];
  for (let at = 0; at < calls.length; at += 4) {
    const cells = COLUMNS.map((_, column) => calls[at + column] || "").map((call) =>
      make("td", { class: call === "P" && "muted" }, CALLS[call] || (call && [call[0], strain(call.slice(1))])),
    );
    rows.push(make("tr", {}, cells));
  }
  const headings = COLUMNS.map((seat) => make("th", {}, SEAT_NAMES[seat]));
  const table = make("table", { class: "auction", "aria-label": "Auction" }, make("thead", {}, make("tr", {}, headings)), make("tbody", {}, rows));
  const happened = contract ? "This is what was bid and played." : "It was passed out.";
  return [auction && table, overruled && make("p", { class: "notice" }, `The director changed the result. ${happened}`)];
}

/**
 * A link that opens the card table on the real play.
 * @param {Element} article
 * @param {Played} played
 * @param {{label: Child, from?: number, seat?: string}} link `from` cards are played already; `seat` is hers
 */
function playLink(article, { contract, cards, claimed }, { label, from = 1, seat }) {
  const href = `#play-${keyOf(article)}-${contract}${from ? "-" : ""}${cards.slice(0, 2 * from)}`;
  return cards && make("a", { class: "button", href, "data-line": cards, "data-seat": seat, "data-claimed": claimed !== undefined && String(claimed) }, label);
}

/** Her own side's cards that cost a trick. Nobody else's are judged. @param {Element} article @param {Played} played @param {string} seat */
function verdict(article, played, seat) {
  const part = make("div", { class: "lost-tricks", role: "status" }, make("p", { class: "muted" }, "Going through the play…"));
  /** @param {Child} label @param {number} from */
  const seeWhy = (label, from) => playLink(article, played, { label, from, seat });
  fetchLate("table")
    .then((/** @type {typeof import("../table/table.js").CardTable} */ CardTable) =>
      CardTable.costListFor(seat, boardOf(article), `#play-${keyOf(article)}-${played.contract}-${played.cards}`, played.claimed, seeWhy),
    )
    .then(
      (list) => fill(part, list),
      () => fill(part, make("p", { class: "muted" }, "The play cannot be analyzed in this browser just now.")),
    );
  return part;
}

/** @param {Element} article */
const hasRealPlay = (article) => Boolean(maybe('a[href^="#auctions-"]', article));

/** For a step of her review. @param {Line} line */
export function ownPlay({ board, result, side }) {
  if (!hasRealPlay(board)) return null;
  const seat = side === "ns" ? "S" : "E";
  return whenFetched(board, (tables) => {
    const played = tables[all(".traveller tbody tr", board).indexOf(result)];
    if (!played) return null;
    const actions = make(
      "p",
      { class: "actions" },
      playLink(board, played, { label: "Step through our play", seat }),
      make("a", { href: `#auctions-${keyOf(board)}` }, "Other tables’ auctions"),
    );
    const heading = make("h2", {}, "At your table");
    return [heading, auctionOf(played, boardOf(board).dealer), played.cards && verdict(board, played, seat), actions];
  });
}

/** `#auctions-12`: every table's, in the traveller's order. @param {string} hash @returns {Sheet | null} */
export function auctionsAt(hash) {
  const article = hash.startsWith("#auctions-") && document.getElementById(hash.replace("#auctions-", "board_results"));
  if (!article || !hasRealPlay(article)) return null;
  const { number, dealer } = boardOf(article);
  /** @param {Played} played @param {HTMLElement} row */
  const card = (played, row) => {
    const [contract, ns, ew] = ["td.contract", "td.ns", "td.ew"].map((cell) => maybe(cell, row));
    // The traveller marks the visitor's own line, or that of the pair whose boards she is reading.
    const marked = maybe("td.ns.mine, td.ew.mine", row);
    const seat = marked ? (marked === ns ? "S" : "E") : undefined;
    const yours = marked && marked.classList.contains("you") && make("span", { class: "yours" }, " Your table");
    return make(
      "section",
      { class: marked ? "card marked" : "card" },
      make("h2", {}, copyOfContents(contract && (maybe("a", contract) || contract)), yours),
      make("p", {}, `N-S ${ns && ns.textContent}`, make("br"), `E-W ${ew && ew.textContent}`),
      auctionOf(played, dealer),
      playLink(article, played, { label: "Step through the play", seat }),
    );
  };
  const rows = all(".traveller tbody tr", article);
  const dealt = make("section", { class: "card" }, all(".conditions, .diagram", article).map((part) => part.cloneNode(true)));
  return {
    title: `Board ${number}: the auctions`,
    back: [`Board ${number}`, `#${article.id}`],
    parts: whenFetched(article, (tables) =>
      make("div", { class: "auctions" }, dealt, tables.map((played, index) => played && card(played, rows[index]))),
    ),
  };
}
