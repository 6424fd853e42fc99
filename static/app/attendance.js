// The Print button of the page for the club's board.

import { all } from "../base/dom.js";

for (const button of all("#print")) button.addEventListener("click", () => print());
