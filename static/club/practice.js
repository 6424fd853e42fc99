// "Your year", on a player's page, is for the visitor who has said that the page is hers.

import { all, attribute, make, one } from "../base/dom.js";
import { recallMe } from "../base/people.js";

for (const section of all("#practice")) {
  const thisIsMe = one("#this-is-me");
  const link = make("a", { id: "practice-link", href: "#practice" }, "Your year ↓");
  thisIsMe.after(link);
  const show = () => {
    section.hidden = link.hidden = attribute(thisIsMe, "aria-pressed") !== "true";
    one("#practice-offer").hidden = !section.hidden || Boolean(recallMe());
  };
  // players.js comes earlier in the bundle, so it has set the button by now.
  thisIsMe.addEventListener("click", show);
  show();
  if (location.hash === "#practice") section.scrollIntoView();
}
