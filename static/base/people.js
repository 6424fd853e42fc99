// Finding a person by name, and remembering who the visitor is across all of a club's pages.

import { storedValue, storeValue } from "./storage.js";

/** @typedef {{id: string, name: string}} Person */

const ME_KEY = "acblmerge:me";
// Letters that Unicode does not split into a plain letter and an accent.
/** @type {Record<string, string>} */
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
// A first name with its familiar forms, but for those that are simply part of it, as Pat is of Patricia.
const NICKNAMES = `margaret maggie peg peggy meg marge margie,elizabeth betty betsy libby lizzie,robert bob bobby,
william bill billy,richard dick rick,james jim jimmy,john jack,charles chuck charlie,edward ted eddie ned,theodore ted,
henry hank harry,harold hal,lawrence larry,michael mike,thomas tom tommy,joseph joe,david dave,anthony tony,andrew andy,
stephen steve steven,nicholas nick,gerald jerry gerry,patricia patty patti trish,susan sue susie,dorothy dot dottie,
katherine kate kathy katie kay,catherine cathy kate,kathleen kathy kate,deborah debbie,judith judy,virginia ginny,
cynthia cindy,rebecca becky,sandra sandy,sarah sally,jennifer jenny,victoria vicki,jacqueline jackie,constance connie`
  .split(",")
  .map((names) => names.trim().split(" "));

/** A name without case, accents or punctuation. @param {string} name */
export function foldName(name) {
  return name
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[øłđðıßæœþ]/g, (letter) => PLAIN_LETTERS[letter])
    .replace(/[^\p{L}\p{N}\s-]/gu, "")
    .replace(/[\s-]+/g, " ")
    .trim();
}

/**
 * True when every word typed is part of the name, or another form of its first name, in any order.
 * @param {string} name
 * @param {string} typed
 */
export function nameMatches(name, typed) {
  const parts = foldName(name).split(" ");
  const forms = [parts.join(""), ...NICKNAMES.filter((names) => names.includes(parts[0])).flat()];
  const words = foldName(typed).split(" ").filter(Boolean);
  return words.length > 0 && words.every((word) => forms[0].includes(word) || (word.length > 2 && forms.some((form) => form.startsWith(word))));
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
