"""A contract's chances in Chromium against endplay, on Linux: `python -m benchmarks.contract_odds`.

Both solve the same 200 layouts of each contract, on all the cores, and must agree on every one.
"""

import argparse
import importlib
import random
import time
from collections import Counter
from dataclasses import asdict, replace
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.page_solver import WATCH_THE_PAGE, peak_mb, renderers

browsing = importlib.import_module("tests.support.browsing")
positions = importlib.import_module("tests.support.positions")

LAYOUTS = 200
MOST_TIMES = 0.5
MOST_MB = 100
# As the page does it: starting the workers and dealing are part of the time.
SURVEY = """async ([{hands, strain, declarer}, level, count, workers]) => {
    const [start, pool, solved] = [performance.now(), new table.SolverPool(), []];
    pool.size = workers || pool.size;
    const {givenUp} = await table.survey(count, async index => {
        const layout = table.layoutForDeclarer(hands, declarer, index);
        const makes = await pool.makes({contract: {level, strain, declarer}, hands: layout});
        if (makes !== null) solved.push([layout, makes]);
        return makes;
    });
    pool.close();
    return [(performance.now() - start) / 1000, solved, givenUp];
}"""


def likely_contract(chance: random.Random) -> tuple[Any, int]:
    """A deal and a level: the stronger side's major fit, nine-card minor or notrump, as high as it makes."""
    hands = positions.deal_hands(chance)
    declarer = max((0, 1), key=lambda seat: positions.points(hands[seat] + hands[seat + 2]))
    lengths = Counter(card[0] for card in hands[declarer] + hands[declarer + 2])
    fits = [suit for suit, length in lengths.most_common() if length >= (8 if suit in "SH" else 9)]
    played = positions.Played(hands, fits[0] if fits else "NT", declarer, [])
    return played, max(1, min(positions.endplay_values(played).values()) - 6)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--contracts", type=int, default=10)
    parser.add_argument("--workers", type=int, default=0, help="4 shows the memory that a phone would use")
    options = parser.parse_args()
    chance = random.Random(0)
    waits: dict[str, float] = dict.fromkeys(["the page", *positions.QUESTIONS], 0.0)
    work = dict(waits)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browsing.find_chromium())
        with positions.table_modules(browser.new_page()) as page:
            page.evaluate(WATCH_THE_PAGE)
            idle_mb = {process: peak_mb(process) for process in renderers(browser)}
            pause = given_up = 0
            for _ in range(options.contracts):
                played, level = likely_contract(chance)
                page.evaluate("longestPause = 0")
                before = sum(renderers(browser).values())
                wait, solved, hard = page.evaluate(SURVEY, [asdict(played), level, LAYOUTS, options.workers])
                given_up += hard
                ours = [makes for _, makes in solved]
                waits["the page"] += wait
                work["the page"] += sum(renderers(browser).values()) - before
                pause = max(pause, page.evaluate("longestPause"))
                deals = [positions.endplay_deal(replace(played, hands=hands))[0] for hands, _ in solved]
                for question in positions.QUESTIONS:
                    wall, processor = time.perf_counter(), time.process_time()
                    if ours != positions.endplay_makes(deals, level, question):
                        raise SystemExit(f"The solvers disagree on {played} at level {level}")
                    waits[question] += time.perf_counter() - wall
                    work[question] += time.process_time() - processor
            added_mb = max(peak_mb(process) - idle for process, idle in idle_mb.items())
    print(f"Seconds for {LAYOUTS} layouts, the mean of {options.contracts} contracts")
    print(f"All answers agree. The page gave up on {given_up} other layouts.")
    for name, wait in waits.items():
        each = f"{wait / options.contracts:5.2f}, and {work[name] / options.contracts:5.2f} of processor"
        ratios = f"{waits['the page'] / wait:.2f} times, and {work['the page'] / work[name]:.2f}"
        print(f"{name:10} {each}" + ("" if name == "the page" else f"; the page takes {ratios}"))
    print(f"The target is {MOST_TIMES} times solve_all_boards, asked for declarer's tricks (OptimalOne).")
    print(f"The workers added {added_mb:.0f} MB (target {MOST_MB})")
    print(f"The page itself paused for at most {pause:.0f} ms")
    return 0 if waits["the page"] <= MOST_TIMES * waits["OptimalOne"] and added_mb <= MOST_MB else 1


if __name__ == "__main__":
    raise SystemExit(main())
