// The next games, from the club's schedule and the visitor's own clock.

import { fill, make, one, pageData } from "../base/dom.js";

/** @typedef {{minute: number, time: string, name: string, weekday?: number, off?: Record<string, string>, date?: string}} Scheduled */

/** @type {{weekly: Scheduled[], extra: Scheduled[]} | null} */
const schedule = pageData("schedule-data");
const GAMES_SHOWN = 3;
const CANCELLATIONS_SHOWN = 2;
const DAYS_AHEAD = 400;

/** @param {Date} day */
const isoDate = (day) => [day.getFullYear(), day.getMonth() + 1, day.getDate()].map((n) => String(n).padStart(2, "0")).join("-");

/** @param {Scheduled[]} games */
function nextGames(games) {
  const now = new Date();
  const items = [];
  let [shown, cancelled] = [0, 0];
  for (let ahead = 0; ahead < DAYS_AHEAD; ahead++) {
    const day = new Date(now.getFullYear(), now.getMonth(), now.getDate() + ahead, 12);
    const date = isoDate(day);
    const when = ["Today", "Tomorrow"][ahead] || day.toLocaleDateString("en-US", { weekday: "long", month: "short", day: "numeric" });
    for (const game of games.filter((each) => each.date === date || each.weekday === (day.getDay() + 6) % 7)) {
      if (!ahead && game.minute < 60 * now.getHours() + now.getMinutes()) continue;
      const reason = game.off && game.off[date];
      const start = make("b", {}, `${when}, ${game.time}`);
      if (reason === undefined) {
        items.push(make("li", {}, start, " ", game.name));
        if (++shown === GAMES_SHOWN) return items;
      } else if (cancelled++ < CANCELLATIONS_SHOWN) {
        items.push(make("li", { class: "muted" }, make("s", {}, start), " No game", reason && `: ${reason}`));
      }
    }
  }
  return items;
}

if (schedule) {
  const games = [...schedule.weekly, ...schedule.extra].sort((first, other) => first.minute - other.minute);
  const show = () => {
    const items = nextGames(games);
    fill(one("#next-games > ul"), items.length ? items : make("li", {}, "None is planned."));
  };
  // A phone keeps a page open for days.
  addEventListener("pageshow", show);
  document.addEventListener("visibilitychange", show);
  show();
}
