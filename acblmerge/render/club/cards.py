"""A game as the home page, the archive and the feed list it."""

from collections.abc import Mapping
from dataclasses import dataclass

from acblmerge.model import paths
from acblmerge.model.events import Heading, Kind
from acblmerge.model.phrases import WEEKDAYS, counted, when
from acblmerge.model.summaries import Summary
from acblmerge.render.club.standings import ListedWinner, best_place, score_text, winners

_ENTRANT = {Kind.PAIRS: "pair", Kind.TEAMS: "team", Kind.INDIVIDUAL: "player"}


@dataclass(frozen=True, slots=True)
class GameCard:
    heading: Heading
    path: str
    facts: tuple[str, ...]
    provisional: bool
    winners: tuple[ListedWinner, ...]
    combined: str  # the path of its event's combined standings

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


def own_results(summary: Summary) -> list[tuple[list[str], str, str]]:
    """For the script that shows a remembered player her own result: public ids, entry id and words."""
    return [
        (
            [player.public_id for player in standing.players if player.public_id],
            standing.id,
            ", ".join(filter(None, (score_text(standing, summary.heading), best_place(standing, summary)))),
        )
        for standing in summary.standings
    ]
