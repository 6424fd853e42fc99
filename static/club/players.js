// The name search in the list of players, and "This is me" on a player's page.

import { all, attribute, make, maybe, one } from "../base/dom.js";
import { nameMatches, recallMe, rememberMe } from "../base/people.js";

/**
 * A name that she used to play under finds her too, and is then shown.
 * @param {HTMLElement} row
 * @param {string} typed
 */
function answersTo(row, typed) {
  let found = typed === "" || nameMatches(one("span span", row).textContent, typed);
  for (const former of all("[data-former]", row)) {
    const name = attribute(former, "data-former");
    former.hidden = found || !nameMatches(name, typed);
    former.textContent = former.hidden ? "" : `has played as ${name}`;
    found = found || !former.hidden;
  }
  return found;
}

/** @param {HTMLElement} search */
function setUpPlayerSearch(search) {
  /** @type {HTMLInputElement} */
  const box = one("input", search);
  const count = one("#player-count");
  const everyone = count.textContent;
  const rows = all("#players li");
  const filter = () => {
    const typed = box.value.trim();
    for (const row of rows) row.hidden = !answersTo(row, typed);
    for (const group of all("#players section")) group.hidden = !maybe("li:not([hidden])", group);
    const found = rows.filter((row) => !row.hidden).length;
    one("main").classList.toggle("searching", typed !== "");
    count.textContent = !typed ? everyone : found ? `${found} found` : "Nobody found. Try fewer letters.";
  };
  box.value = new URLSearchParams(location.search).get("name") || "";
  box.addEventListener("input", () => {
    filter();
    // In the address, so that Back returns to what she found.
    history.replaceState(null, "", box.value ? `?name=${encodeURIComponent(box.value)}` : location.pathname);
  });
  search.hidden = false;
  const me = recallMe();
  const own = me && rows.find((row) => attribute(one("a", row), "href").endsWith(`/${me.id}.html`));
  if (own) one(".page-top").after(make("p", { class: "my-page" }, make("a", { class: "button", href: attribute(one("a", own), "href") }, `My page: ${me.name}`)));
  filter();
}

/** @param {HTMLElement} button */
function setUpThisIsMe(button) {
  const player = { id: attribute(button, "data-id"), name: attribute(button, "data-name") };
  const show = () => {
    const me = recallMe();
    const remembered = me !== null && me.id === player.id;
    button.setAttribute("aria-pressed", String(remembered));
    one("#remembered").textContent = remembered ? "Every game now opens with your result." : "";
  };
  button.addEventListener("click", () => {
    rememberMe(button.getAttribute("aria-pressed") === "true" ? null : player);
    show();
  });
  button.hidden = false;
  show();
}

all("#player-search").forEach(setUpPlayerSearch);
all("#this-is-me").forEach(setUpThisIsMe);
