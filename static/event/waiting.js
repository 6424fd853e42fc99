// Waiting for a late script: a line at the foot of the window says that it is coming, or that it did not.

import { button, fill, make, maybe } from "../base/dom.js";
import { fetchLate } from "./extras.js";

/** @type {Record<string, any>} what each script offered */
const loaded = {};
/** @type {HTMLElement | null} there for as long as she still wants what she asked for */
let notice = null;

function giveUp() {
  if (notice) notice.remove();
  notice = null;
}

/** @param {string} name @param {(offered: any) => void} use @param {boolean} [again] whether it has just failed */
export function withLate(name, use, again) {
  giveUp();
  // At once, where possible: on Back the view must be there before the browser scrolls.
  if (loaded[name]) return use(loaded[name]);
  const own = (notice = make("div", { id: "waiting", class: "notice", role: "status" }, "Loading…"));
  document.body.append(own);
  fetchLate(name).then(
    (offered) => {
      loaded[name] = offered;
      if (notice === own) withLate(name, use);
    },
    // Reloading comes second: without a connection it would lose the page that she has.
    () =>
      fill(
        own,
        make("p", {}, again ? "If you are online, this page is out of date." : "That could not be fetched. Check your connection."),
        again ? button("Reload", () => location.reload()) : button("Try again", () => withLate(name, use, true)),
        button("Close", giveUp),
      ),
  );
}

/** @param {(dialogs: typeof import("../event-dialogs/offered.js").dialogs) => void} use */
export const withDialogs = (use) => withLate("dialogs", use);

/** @param {(extras: typeof import("../event-extras/offered.js").extras) => void} use */
export function withExtras(use) {
  if (!/^#(pair|review)-/.test(location.hash) || !maybe("#coaching-script")) return withLate("extras", use);
  // A scorecard also needs this game's sentences. Both are fetched at once, and a failure is reported in its turn.
  fetchLate("coaching").catch(() => {});
  withLate("extras", (extras) =>
    withLate("coaching", (coaching) => {
      extras.setCoaching(coaching);
      use(extras);
    }),
  );
}

// Before the listeners of the modules that import this one, which ask for what the new address needs.
for (const type of ["popstate", "hashchange"]) addEventListener(type, giveUp);
