// Finding a person by name, and remembering who the visitor is across all of a club's pages.

import { storedValue, storeValue } from "./storage.js";

/** @typedef {{id: string, name: string}} Person */

const ME_KEY = "acblmerge:me";
// Letters that Unicode does not split into a plain letter and an accent.
/** @type {Record<string, string>} */
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

/** A name without case, accents or punctuation. @param {string} name */
function foldName(name) {
  return name
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[øłđðıßæœþ]/g, (letter) => PLAIN_LETTERS[letter])
    .replace(/[\s-]+/g, " ")
    .replace(/[^\p{L}\p{N} ]/gu, "")
    .trim();
}

/** True when every word typed is part of the name, in any order. @param {string} name @param {string} typed */
export function nameMatches(name, typed) {
  const folded = foldName(name).replace(/ /g, "");
  const words = foldName(typed).split(" ").filter(Boolean);
  return words.length > 0 && words.every((word) => folded.includes(word));
}

/** @returns {Person | null} */
export function recallMe() {
  const { id, name } = storedValue(ME_KEY) || {};
  return typeof id === "string" && typeof name === "string" ? { id, name } : null;
}

/** With null, forget. @param {Person | null} me */
export function rememberMe(me) {
  storeValue(ME_KEY, me ? { id: me.id, name: me.name } : null);
}

/**
 * Which of these is `me`: by id, else by name where only one person has it.
 * @template {Person} P
 * @param {P[]} people
 * @param {Person | null} me
 */
export function findMe(people, me) {
  if (!me) return undefined;
  const namesakes = people.filter((person) => foldName(person.name) === foldName(me.name));
  const sole = new Set(namesakes.map((person) => person.id)).size === 1 ? namesakes[0] : undefined;
  return people.find((person) => me.id && person.id === me.id) || sole;
}
