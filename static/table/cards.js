// Cards and seats, and how they are written and spoken. A card is text such as "SA" or "HT".

import { make } from "../base/dom.js";

/** @typedef {number} Seat 0 to 3, clockwise from North */

export const SEATS = "NESW";
export const SEAT_NAMES = ["North", "East", "South", "West"];
export const SUITS = "SHDC";
const RANKS = "AKQJT98765432";
export const PACK = Array.from(SUITS).flatMap((suit) => Array.from(RANKS, (rank) => suit + rank));

/** @type {Record<string, string>} */
export const SUIT_NAMES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

/** @param {Seat} seat @param {number} steps clockwise */
export const seatAfter = (seat, steps) => (seat + steps) % 4;
/** @param {Seat} seat @param {Seat} other */
export const sameSide = (seat, other) => seat % 2 === other % 2;
/** @param {Seat} seat */
export const sideName = (seat) => (seat % 2 ? "E-W" : "N-S");

/** From 2 to 14. @param {string} card */
export const rankOf = (card) => 14 - RANKS.indexOf(card[1]);
/** @param {string} card */
export const rankText = (card) => card[1].replace("T", "10");
/** @param {string} card */
export const rankName = (card) => RANK_NAMES[card[1]] || card[1];
/** @param {string} card */
export const cardName = (card) => `${rankName(card)} of ${SUIT_NAMES[card[0]]}`;
/** @param {string[]} cards @param {string} suit */
export const inSuit = (cards, suit) => cards.filter((card) => card[0] === suit);
/** "SAS2" as two cards. @param {string} text @returns {string[]} */
export const splitCards = (text) => text.match(/../g) || [];

/** The variation selector keeps a phone from drawing an emoji. @param {string} suit */
export const suitSymbol = (suit) =>
  make("span", { class: `pip pip-${suit}` }, `${"♠♥♦♣"[SUITS.indexOf(suit)]}\ufe0e`);

/**
 * One thing for the eye and another for a screen reader.
 * @param {import("../base/dom.js").Child} seen
 * @param {string} heard
 */
export const spoken = (seen, heard) => [
  make("span", { "aria-hidden": "true" }, seen),
  make("span", { class: "visually-hidden" }, heard),
];

/** A card within a sentence. @param {string} card */
export const cardText = (card) =>
  make("span", { class: "card-text" }, spoken([suitSymbol(card[0]), rankText(card)], cardName(card)));

/** What is printed on a playing card. @param {string} card */
export const cardFace = (card) =>
  make("span", { class: `face pip-${card[0]}` }, make("b", {}, rankText(card)), suitSymbol(card[0]));
