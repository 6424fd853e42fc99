// A contract: its address, its name, and what a number of tricks is worth in it.

import { SEATS, SEAT_NAMES, SUIT_NAMES, splitCards, spoken, suitSymbol } from "./cards.js";

/** @typedef {{level: number, strain: string, doubled: string, declarer: number}} Contract "NT", "XX" and a seat */

const ADDRESS =
  /^#(play|odds|leads)-(\d+(?:-[a-z\d]+)?)(?:-([1-7])(NT|[SHDC])(X{0,2})([NESW])(?:-(?!try)(\w*))?(-try(?:-([NESW]))?)?)?$/;

/**
 * Read `#play-12-3NTXS-SAS2-try-W`, `#odds-12-4HE` or `#leads-12-4HE-HT`. All after the board may be left out.
 * @param {string} hash
 */
export function readAddress(hash) {
  const found = ADDRESS.exec(hash);
  if (!found) return null;
  const [, view, key, level, strain, doubled, declarer, cards, trying, seat] = found;
  const contract = level ? { level: Number(level), strain, doubled, declarer: SEATS.indexOf(declarer) } : null;
  return { view, key, contract, line: splitCards(cards || ""), trying: Boolean(trying), seat: seat ? SEATS.indexOf(seat) : null };
}

/**
 * @param {string} view `play`, `odds` or `leads`
 * @param {string} key
 * @param {Contract} contract
 * @param {string[]} [line]
 * @param {number | null} [seat] hers, while she tries it herself
 */
export const writeAddress = (view, key, { level, strain, doubled, declarer }, line = [], seat = null) =>
  [`#${view}`, key, level + strain + doubled + SEATS[declarer], line.join(""), seat !== null && `try-${SEATS[seat]}`]
    .filter(Boolean)
    .join("-");

/** @param {string} strain */
export const strainText = (strain) =>
  strain === "NT" ? spoken("NT", " notrump") : spoken(suitSymbol(strain), ` ${SUIT_NAMES[strain]}`);

/** @param {Contract} contract @param {string} [by] */
export const contractText = ({ level, strain, doubled, declarer }, by = SEAT_NAMES[declarer]) => [
  level,
  strainText(strain),
  doubled && spoken(doubled, doubled === "X" ? " doubled" : " redoubled"),
  ` by ${by}`,
];

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} tricks */
export const someTricks = (tricks) => (tricks === 1 ? "a trick" : `${tricks} tricks`);

/** As on a traveller. @param {Contract} contract @param {number} tricks declarer's */
export function resultFigure(contract, tricks) {
  const over = tricks - 6 - contract.level;
  return over > 0 ? `+${over}` : over < 0 ? `−${-over}` : "=";
}

/** @param {Contract} contract @param {number} tricks declarer's */
export function resultWords(contract, tricks) {
  const over = tricks - 6 - contract.level;
  return over > 0 ? `makes with ${counted(over, "overtrick")}` : over < 0 ? `down ${-over}` : "makes exactly";
}

/** Law 77. @param {Contract} contract @param {number} tricks declarer's @param {boolean} vulnerable */
export function declarerScore({ level, strain, doubled }, tricks, vulnerable) {
  const over = tricks - 6 - level;
  const times = doubled.length; // of the doubled figures
  if (over < 0) {
    if (!doubled) return over * (vulnerable ? 100 : 50);
    return times * (vulnerable ? 300 * over + 100 : 200 * over + 100 + 100 * Math.min(0, over + 3));
  }
  const trick = "CD".includes(strain) ? 20 : 30;
  const bid = (level * trick + (strain === "NT" ? 10 : 0)) * 2 ** times;
  const game = bid < 100 ? 50 : vulnerable ? 500 : 300;
  const slam = level < 6 ? 0 : (level - 5) * (vulnerable ? 750 : 500);
  return bid + game + slam + (doubled ? times * (50 + over * (vulnerable ? 200 : 100)) : over * trick);
}
