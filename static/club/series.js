// On a series' page: opens the games that a link asks for, and puts the remembered player's beside the table.

import { all, fill, make, maybe } from "../base/dom.js";
import { recallMe } from "../base/people.js";

/** A player's games, or those of each of her partnerships. @param {string} id */
const accountsOf = (id) => all(".accounts .account").filter((account) => account.id.split("-").includes(id));

function openAskedFor() {
  const [word, id] = location.hash.slice(1).split("-");
  if (word !== "games") return;
  const exact = document.getElementById(location.hash.slice(1));
  const accounts = exact ? [exact] : accountsOf(id);
  accounts.forEach((account) => account.setAttribute("open", ""));
  if (accounts.length) accounts[0].scrollIntoView();
}

/** @param {HTMLElement} box */
function showOwnGames(box) {
  const me = recallMe();
  const copies = (me ? accountsOf(me.id) : []).map((account) => /** @type {HTMLElement} */ (account.cloneNode(true)));
  copies.sort((a, b) => all("tr", b).length - all("tr", a).length);
  copies.forEach((copy) => copy.removeAttribute("id"));
  if (copies.length) copies[0].setAttribute("open", "");
  fill(box, make("h2", {}, "Your games"), copies);
  box.hidden = copies.length === 0;
}

const ownGames = maybe("#own-games");
if (ownGames) {
  showOwnGames(ownGames);
  openAskedFor();
  addEventListener("hashchange", openAskedFor);
}
