// A share of layouts as a figure with its error, and in a player's words.

/** In whole percent, and 0 or 100 only for none or all. @param {number} count @param {number} layouts */
export function percentOf(count, layouts) {
  const percent = Math.round((100 * count) / layouts);
  return count === 0 || count === layouts ? percent : Math.min(Math.max(percent, 1), 99);
}

/** Half the width of Agresti and Coull's 95% interval, in whole points. @param {number} count @param {number} layouts */
export function marginOf(count, layouts) {
  const share = (count + 2) / (layouts + 4);
  return Math.max(1, Math.round(196 * Math.sqrt((share * (1 - share)) / (layouts + 4))));
}

/** Such as "makes about one time in 8". @param {number} share of layouts */
export function chanceWords(share) {
  if (share === 0) return "never made";
  if (share === 1) return "made every time";
  if (share < 0.05) return "hardly ever makes";
  if (share > 0.95) return "hardly ever fails";
  if (share < 0.37) return `makes about one time in ${Math.round(1 / share)}`;
  if (share > 0.63) return `fails about one time in ${Math.round(1 / (1 - share))}`;
  return `makes ${share < 0.45 ? "a little under" : share > 0.55 ? "a little over" : "about"} half the time`;
}

/** What the real deal did to it. @param {boolean} makes there, double dummy @param {number} share of layouts */
export function luckWords(makes, share) {
  if (makes) return `On the real deal, best play makes it${share < 0.45 ? ": the cards lay well" : ""}.`;
  return `On the real deal, best defense beats it${share > 0.55 ? ": the cards lay badly" : ""}.`;
}
