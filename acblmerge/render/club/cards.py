"""A game or a tournament as the home page, the archive and the feed list it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from acblmerge.model import paths
from acblmerge.model.events import Heading, Kind
from acblmerge.model.phrases import WEEKDAYS, counted, long_date, month_and_day, short_date, when
from acblmerge.model.summaries import Summary
from acblmerge.render.club.standings import ListedWinner, best_place, score_text, winners

_ENTRANT = {Kind.PAIRS: "pair", Kind.TEAMS: "team", Kind.INDIVIDUAL: "player"}


# A standing's public ids, its entry's id, and its result in words.
OwnResult = tuple[list[str], str, str]


class Tournament(NamedTuple):
    name: str
    path: str
    games: Sequence[Summary]  # from the earliest

    @property
    def dates(self) -> str:
        first, last = self.games[0].heading.date, self.games[-1].heading.date
        return long_date(last) if first == last else f"{month_and_day(first)} to {short_date(last)}"

    def events(self, combined: Mapping[str, str]) -> list[Summary]:
        """Each event's latest session. Those of one event have the same page in `combined`."""
        latest = {combined.get(game.address, game.address): game for game in self.games}
        return sorted(latest.values(), key=lambda game: game.heading.order)


@dataclass(frozen=True, slots=True)
class GameCard:
    heading: Heading
    path: str
    facts: tuple[str, ...]
    provisional: bool
    winners: tuple[ListedWinner, ...]
    combined: str  # the path of its event's combined standings
    events: tuple[tuple["GameCard", list[OwnResult]], ...] = ()  # of a tournament's latest day

    @property
    def weekday(self) -> str:
        return WEEKDAYS[self.heading.date.weekday()]

    @property
    def part_of_week(self) -> str:
        """`Monday afternoon`."""
        return when(self.heading).partition(",")[0]

    @property
    def winners_text(self) -> str:
        names = (" and ".join(p.name for p in winner.standing.players if p.name) for winner in self.winners)
        return "; ".join(
            f"{w.title}: {n} {w.score}".strip() for w, n in zip(self.winners, names, strict=True)
        )


def game_card(summary: Summary, *, name_club: bool, combined: Mapping[str, str]) -> GameCard:
    heading = summary.heading
    facts = (
        heading.club_name if name_club else "",
        f"Session {heading.session_number} of {heading.session_count}" if heading.session_count > 1 else "",
        counted(len(summary.standings), _ENTRANT[heading.kind]) if summary.standings else "",
        "with\xa0hands" if summary.has_hands else "",
    )
    path = paths.event_page(summary.address)
    return GameCard(
        heading,
        path,
        tuple(filter(None, facts)),
        summary.provisional,
        tuple(winners(summary)),
        combined.get(summary.address, ""),
    )


def tournament_card(tournament: Tournament, combined: Mapping[str, str]) -> GameCard:
    """One card for all its games, which holds those of its latest day."""
    events = tournament.events(combined)
    heading = replace(events[-1].heading, name=tournament.name)
    latest = tuple(
        (game_card(game, name_club=False, combined=combined), own_results(game))
        for game in events
        if game.heading.date == heading.date
    )
    facts = (tournament.dates, counted(len(events), "event"), "masterpoint leaders")
    return GameCard(heading, tournament.path, facts, False, (), "", latest)


def own_results(summary: Summary) -> list[OwnResult]:
    """For the script that shows a remembered player her own result."""
    return [
        (
            [player.public_id for player in standing.players if player.public_id],
            standing.id,
            ", ".join(filter(None, (score_text(standing, summary.heading), best_place(standing, summary)))),
        )
        for standing in summary.standings
    ]
