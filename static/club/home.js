// On the home page, greets the remembered player and adds her own result to each game that she played.

import { all, attribute, make, maybe, one } from "../base/dom.js";
import { recallMe, rememberMe } from "../base/people.js";

function showOwnResults() {
  const welcome = one("#welcome");
  const me = recallMe();
  all(".own-result").forEach((link) => link.remove());
  welcome.hidden = !me;
  if (!me) return;
  const link = one("a", welcome);
  link.textContent = me.name;
  // Her page is certain only if she is in one of these games: she may since have been hidden.
  link.removeAttribute("href");
  for (const card of all("[data-results]")) {
    /** @type {[people: string[], entry: string, words: string][]} */
    const results = JSON.parse(attribute(card, "data-results"));
    const own = results.find(([people]) => people.includes(me.id));
    if (!own) continue;
    link.setAttribute("href", `players/${me.id}.html`);
    const [, entry, words] = own;
    const href = `${attribute(one(".row-link", card), "href")}#pair-${entry}`;
    card.append(make("a", { class: "own-result", href }, `You: ${words || "see your result"}`));
  }
}

if (maybe("#welcome")) {
  one("#welcome button").addEventListener("click", () => {
    rememberMe(null);
    showOwnResults();
  });
  // pageshow also fires on Back, when she may have just chosen her name on a game's page.
  addEventListener("pageshow", showOwnResults);
  showOwnResults();
}
