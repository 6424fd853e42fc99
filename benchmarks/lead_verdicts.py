"""Do the leads called poor cost more on the real deal? `python -m benchmarks.lead_verdicts FILE.xml ...`

The page's own code judges each lead of these results files, in Chromium. What it cost is endplay's figure.
"""

import argparse
import importlib
from collections import defaultdict
from dataclasses import asdict
from math import sqrt
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from playwright.sync_api import sync_playwright

from acblmerge.merge.assemble import assemble
from acblmerge.model.cards import SEATS
from acblmerge.model.contracts import Play
from acblmerge.readers.sources import read_source

browsing = importlib.import_module("tests.support.browsing")
positions = importlib.import_module("tests.support.positions")

JUDGE = """async ([played, level]) => {
    const game = gameOf(played);
    const assumed = table.assumptionsFor(game, table.partnersLikelySuit(game));
    const leader = (played.declarer + 1) % 4;
    const deal = table.dealerForLeader(game.hands[leader], leader, assumed);
    const {results, givenUp} = await table.survey(table.LEAD_LAYOUTS, index => {
        const hands = deal(index);
        return hands && pool.leads({...game, hands});
    });
    const leads = results.length < table.LEAD_LAYOUTS ? [] : table.leadRecords(results, level);
    for (const lead of leads) lead.verdict = table.verdictOn(lead, leads, results.length, null);
    return [Object.fromEntries(leads.map(lead => [lead.card, lead])), givenUp];
}"""


class Problem(NamedTuple):
    """One contract on one board, and the leads that were made against it."""

    played: Any
    level: int
    leads: list[str]


def lead_problems(path: Path) -> list[Problem]:
    problems = []
    for event in assemble([read_source(path)]).games[0].events:
        for board in event.boards():
            leads = defaultdict(list)
            for result in board.results:
                play = result.play
                if not (board.deal and isinstance(play, Play) and play.seat and play.lead):
                    continue
                if not result.foul_group and play.lead in board.deal.hand(play.seat.left):
                    leads[play.contract.level, str(play.contract.strain), play.seat].append(str(play.lead))
            for (level, strain, seat), cards in leads.items():
                hands = positions.hands_of(str(board.deal).removeprefix("N:"))
                problems.append(Problem(positions.Played(hands, strain, SEATS.index(seat), []), level, cards))
    return problems


def mean_and_error(costs: list[list[int]]) -> tuple[float, float]:
    """Takes a list for each deal. Its leads rise and fall together, so the error counts deals."""
    count = sum(map(len, costs))
    mean = sum(map(sum, costs)) / count
    return mean, sqrt(sum((sum(each) - mean * len(each)) ** 2 for each in costs)) / count


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--tables", type=int, default=1, help="only contracts with at least so many leads")
    options = parser.parse_args()
    problems = [p for path in options.files for p in lead_problems(path) if len(p.leads) >= options.tables]
    costs: dict[str, dict[str, list[int]]] = {"sound": defaultdict(list), "poor": defaultdict(list)}
    given_up = 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browsing.find_chromium())
        with positions.table_modules(browser.new_page()) as page:
            page.evaluate("void (window.pool = new table.SolverPool())")
            for number, (played, level, leads) in enumerate(problems, 1):
                records, skipped = page.evaluate(JUDGE, [asdict(played), level])
                given_up += skipped
                real = positions.endplay_values(played)
                for card in leads if records else ():
                    verdict, cost = records[card]["verdict"], real[card] - min(real.values())
                    costs[verdict][str(played.hands)].append(cost)
                    behind = records[card]["behind"]
                    print(f"{number}/{len(problems)} {card}: {behind:.2f} behind, {verdict}, cost {cost}")
    print(f"{len(problems)} contracts; {given_up} layouts given up. Sound includes unlucky.")
    means = {}
    for verdict, by_deal in costs.items():
        every = [cost for each in by_deal.values() for cost in each]
        means[verdict], error = mean_and_error(list(by_deal.values()))
        cost_words = f"{means[verdict]:.2f} ± {error:.2f} tricks; {fmean(map(bool, every)):.0%} cost any"
        print(f"{verdict:5} {len(every):4} leads on {len(by_deal)} deals cost {cost_words}")
    return 0 if means["poor"] > means["sound"] else 1


if __name__ == "__main__":
    raise SystemExit(main())
