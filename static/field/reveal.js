// A dot of a chart may link to a row of a folded table.

import { revealTargets } from "../base/reveal.js";

revealTargets();
