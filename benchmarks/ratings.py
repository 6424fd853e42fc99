"""Judge the ratings against raw averages: on made seasons, and on real sessions held out of the fit.

    python -m benchmarks.ratings [FOLDER_OF_GAME_FILES...] [--seasons N]

Every figure is a root mean square error in percentage points, so lower is better. The runs are seeded.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from acblmerge.analysis.season.averages import partnership_averages
from acblmerge.analysis.season.ledger import Floats, SeasonLedger, make_ledger
from acblmerge.analysis.season.payoff import BOARD_DEVIATION
from acblmerge.analysis.season.ratings import PARTNERSHIP_DEVIATION, PLAYER_DEVIATION, FittedStrengths
from acblmerge.analysis.season.selection import has_session, select
from acblmerge.build.people import People, players_in
from acblmerge.model.summaries import Standing, Summary, summarise
from acblmerge.readers.game_file import is_game_file, read_game_file
from acblmerge.settings.values import SeasonOptions, Settings
from acblmerge.support.problems import Problems
from benchmarks.made_seasons import Club, make_season

REAL_GAMES = Path(__file__).resolve().parents[2] / "shared" / "corpus" / "gamefiles"
METHODS = ("raw average", "shrunk average", "rating")
CLUBS = {
    "Everyone mixes": Club(),
    "A strong game and a weak one": Club(sorting=1),
    "The same, with no change of partners": Club(sorting=1, swaps=0),
    "The same, players telling nothing": Club(sorting=1, player_spread=0, partnership_spread=5),
    "The same, spread half as wide": Club(sorting=2, player_spread=1.5, partnership_spread=1.25),
    "The same, spread twice as wide": Club(sorting=0.5, player_spread=6, partnership_spread=5),
    "A strong and a weak game, 200 games": Club(sorting=1, games=200),
}
_REGULAR_SESSIONS = 5


@dataclass(frozen=True, slots=True)
class Estimates:
    partnerships: Sequence[frozenset[str]]
    percents: Floats  # a row for each of the METHODS
    rating_errors: Floats


def estimate(ledger: SeasonLedger, wanted: Sequence[int]) -> Estimates:
    numbers = np.array(wanted, dtype=np.int64)
    averages, ratings = partnership_averages(ledger), FittedStrengths(ledger).of_partnerships(numbers)
    means, boards = averages.sessions.mean[numbers], averages.boards[numbers]
    # Shrinking alone, by the ratings' own prior, shows how much is gained by allowing for opposition.
    prior = 2 * PLAYER_DEVIATION**2 + PARTNERSHIP_DEVIATION**2
    shrunk = 50 + (means - 50) * boards / (boards + BOARD_DEVIATION**2 / prior)
    ids = partnership_ids(ledger)
    percents = np.array([means, shrunk, np.nan_to_num(ratings.percent, nan=50)])
    return Estimates([ids[number] for number in wanted], percents, ratings.error)


def partnership_ids(ledger: SeasonLedger) -> list[frozenset[str]]:
    return [frozenset(ledger.people[person].person for person in pair) for pair in ledger.members.tolist()]


def recovery(club: Club, seasons: int) -> tuple[Floats, float]:
    """Each method's error in the regulars' strengths, and the share of ratings within one error bar."""
    misses, covered = [], []
    for seed in range(seasons):
        season = make_season(club, seed)
        ledger = make_ledger(season.summaries)
        sessions = partnership_averages(ledger).sessions.count
        truth = np.array([season.strengths[ids] for ids in partnership_ids(ledger)])
        regulars = np.flatnonzero(sessions >= _REGULAR_SESSIONS)
        estimates = estimate(ledger, regulars.tolist())
        misses.append(estimates.percents - (50 + truth[regulars] - np.average(truth, weights=sessions)))
        covered.append(np.abs(misses[-1][-1]) <= estimates.rating_errors)
    return np.sqrt(np.mean(np.hstack(misses) ** 2, axis=1)), float(np.mean(np.hstack(covered)))


def held_out(events: Sequence[Summary]) -> Iterator[Floats]:
    """Hold out each day in turn. Yield its misses for partnerships seen on other days: 50%, then METHODS."""
    for date in sorted({event.heading.date for event in events}):
        tested = [event for event in events if event.heading.date == date]
        ledger = make_ledger([event for event in events if event.heading.date != date])
        playing = {_ids(standing) for event in tested for standing in event.standings}
        estimates = estimate(ledger, [n for n, ids in enumerate(partnership_ids(ledger)) if ids in playing])
        known = dict(zip(estimates.partnerships, estimates.percents.T, strict=True))
        misses = [miss for event in tested for miss in _misses(event, known)]
        if misses:
            yield np.array(misses)


def _misses(event: Summary, known: dict[frozenset[str], Floats]) -> Iterator[Floats]:
    """Every method predicts 50 plus a pair's lead over the rest of their line, with strangers at 50."""
    lines: defaultdict[object, list[Standing]] = defaultdict(list)
    for standing in filter(has_session, event.standings):
        lines[standing.section, standing.side].append(standing)
    for line in lines.values():
        guesses = np.array([known.get(_ids(standing), np.full(len(METHODS), 50)) for standing in line])
        for standing, guess in zip(line, guesses, strict=True):
            if _ids(standing) in known and len(line) > 1:
                others = (guesses.sum(axis=0) - guess) / (len(line) - 1)
                yield np.append(50, 50 + guess - others) - float(standing.percent or 0)


def _ids(standing: Standing) -> frozenset[str]:
    return frozenset(player.person for player in standing.players)


def read_games(folder: Path) -> list[Summary]:
    files = [(path.read_bytes(), path.name) for path in sorted(folder.rglob("*")) if path.is_file()]
    results = [read_game_file(data, name, Problems()) for data, name in files if is_game_file(data)]
    summaries = sorted((summarise(e) for each in results for e in each.events), key=lambda s: s.heading.order)
    people = People(players_in(summaries), Settings())
    return [people.published_summary(summary) for summary in summaries]


def report_held_out(folder: Path) -> None:
    days = list(held_out(select(read_games(folder), SeasonOptions()).events))
    if not days:
        print(f"\n{folder.name}: no partnership played on two days")
        return
    squares = np.array([(misses**2).sum(axis=0) for misses in days])
    counts = np.array([len(misses) for misses in days])
    errors = np.sqrt(squares.sum(axis=0) / counts.sum())
    draws = np.random.default_rng(0).integers(len(days), size=(2000, len(days)))
    redrawn = np.sqrt(squares[draws].sum(axis=1) / counts[draws].sum(axis=1)[:, None])
    print(f"\n{folder.name}: {counts.sum()} partnership sessions held out, over {len(days)} days")
    for column, method in enumerate(("always 50%", *METHODS)):
        low, high = np.percentile(redrawn[:, column] - redrawn[:, -1], [2.5, 97.5])
        gap = (
            f"  less the rating's: {low:+.2f} to {high:+.2f} (95%, days redrawn)"
            if method != "rating"
            else ""
        )
        print(f"  {method:16}{errors[column]:5.2f}{gap}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "folders", nargs="*", type=Path, default=[REAL_GAMES / "long-beach-bridge", REAL_GAMES]
    )
    parser.add_argument("--seasons", type=int, default=20)
    arguments = parser.parse_args()
    print(f"{'':40}{''.join(f'{method:>16}' for method in METHODS)}  within the error bar")
    for name, club in CLUBS.items():
        errors, covered = recovery(club, arguments.seasons)
        print(f"{name:40}{''.join(f'{error:16.2f}' for error in errors)}  {covered:.0%}")
    for folder in arguments.folders:
        report_held_out(folder)


if __name__ == "__main__":
    main()
