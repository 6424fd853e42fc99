"""One of the club's series in words: its rule, its table, and everyone's games."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from acblmerge.analysis.ranking import Placing
from acblmerge.analysis.series import (
    Contender,
    Qualifying,
    Series,
    SeriesResult,
    SeriesStandings,
    Use,
    series_standings,
)
from acblmerge.model import paths
from acblmerge.model.events import Kind, TimeOfDay
from acblmerge.model.people import Player
from acblmerge.model.phrases import WEEKDAYS, counted, fixed, listed, month_and_day, ordinal, short_date
from acblmerge.render.races.tables import RaceRow, RaceTable, race_table
from acblmerge.settings.values import SeriesRules, SeriesScore

_NOT_COUNTED = {
    Use.COUNTED: "",
    Use.DROPPED: "Dropped",
    Use.SAME_PARTNER: "Dropped: same partner",
    Use.CARRIED: "Counted with the next session",
}


class SeriesGameRow(NamedTuple):
    when: str
    path: str  # of her scorecard
    worth: str
    working: str  # her partner, and how the game comes to be worth that
    not_counted: str  # why not


@dataclass(frozen=True, slots=True)
class SeriesAccount:
    """How a player or a partnership comes by its figure."""

    anchor: str
    players: tuple[Player, ...]
    standing: str  # the place, or what is still needed
    figure: str
    games: Sequence[SeriesGameRow]


def series_table(series: Series, path: str, *, full: bool) -> RaceTable:
    return _table(series, series_standings(series, full=full), path)


def table_and_accounts(series: Series, path: str, *, full: bool) -> tuple[RaceTable, list[SeriesAccount]]:
    """Return the table and the accounts, by surname. A hidden player's games are not gathered for her."""
    standings = series_standings(series, full=full)
    placings = {placing.key: placing for placing in standings.placings}
    shown = [each for each in standings.everyone if any(player.public_id for player in each.players)]
    anchors = paths.numbered(
        "-".join(("games", *filter(None, (p.public_id for p in c.players)))) for c in shown
    )
    accounts = {
        each: SeriesAccount(
            anchor,
            each.players,
            _standing(each, placings.get(each), standings.qualifying, series),
            _figure_in_words(each, series.rules),
            [_game_row(result, series.rules) for result in each.results],
        )
        for each, anchor in zip(shown, anchors, strict=True)
    }
    table = _table(series, standings, path)
    named = (placing.key for placing in standings.placings if placing.named)
    rows = [
        row._replace(anchor=accounts[each].anchor) if each in accounts else row
        for row, each in zip(table.rows, named, strict=True)
    ]
    return replace(table, rows=rows), list(accounts.values())


def series_rule(rules: SeriesRules) -> str:
    """One sentence."""
    who = "Partnerships" if rules.by_partnership else "Players"
    if rules.limit:
        who += f" {'of players ' * rules.by_partnership}with under {rules.limit:,} masterpoints"
    best = {None: "all their", 1: "their best"}.get(rules.best, f"their best {rules.best}")
    plural = "" if rules.best == 1 else "s"
    measure = {
        SeriesScore.AVERAGE: f"the average of {best} score{plural}",
        SeriesScore.HANDICAP: f"the average of {best} score{plural} with handicap",
        SeriesScore.MASTERPOINTS: f"the total of {best} masterpoint award{plural}",
        SeriesScore.PLACES: f"the points for {best} place{plural}",
    }[rules.score]
    partners = ", each with a different partner," if rules.different_partners else ""
    days = listed(series_days(rules)) or (
        "the club’s" if rules.score is SeriesScore.MASTERPOINTS else "matchpoint"
    )
    named = f" with “{rules.named_in_print or rules.named}” in their name" if rules.named else ""
    exceptions = "".join(
        f", {word} {listed(list(dict.fromkeys(map(_game_in_words, games))))}"
        for word, games in (("adding", rules.add), ("leaving out", rules.omit))
        if games
    )
    dates = f"from {short_date(rules.start)} to {short_date(rules.end)}"
    return f"{who} are ranked by {measure}{partners} in {days} games{named} {dates}{exceptions}."


def series_days(rules: SeriesRules) -> list[str]:
    """As in club.yaml: `Monday afternoon open`."""
    return [" ".join(filter(None, (WEEKDAYS[weekday], *rest))) for weekday, *rest in rules.games]


def _game_in_words(address: str) -> str:
    """`Mar 2 evening`, from a game's address or the start of one."""
    time_of_day = next((word for word in address.split("-") if word in tuple(TimeOfDay)), "")
    return f"{month_and_day(dt.date.fromisoformat(address[:10]))} {time_of_day}".strip()


def _table(series: Series, standings: SeriesStandings, path: str) -> RaceTable:
    rules = series.rules

    def row(each: Contender) -> RaceRow:
        return RaceRow(each.players, (_figure(each, rules), str(each.counted), str(len(each.results))))

    anchor = "series-" + path.rpartition("/")[2].removesuffix(".html")
    columns = ("Average" if rules.score.is_averaged else "Total", "Counted", "Played")
    note = f"{series_rule(rules)} {_to_be_ranked(standings.qualifying, rules)}".strip()
    named = [placing.key for placing in standings.placings if placing.named]
    if len({_figure(each, rules) for each in named}) < len({each.figure for each in named}):
        note += " Averages that look equal are told apart by further decimals."
    table = race_table(anchor, rules.name, columns, standings.placings, row, note)
    placed = {placing.key for placing in standings.placings}
    return replace(
        table,
        unnamed=[*table.unnamed, *(row(each) for each in standings.everyone if each not in placed)],
        entrant="Partnership" if rules.by_partnership else "Player",
        path=path,
    )


def _to_be_ranked(qualifying: Qualifying, rules: SeriesRules) -> str:
    held, expected, asked, needed = qualifying
    if not (rules.score.is_averaged and held):
        return ""
    words = f"A place takes {counted(asked, 'game')}"
    if not rules.best:
        words += f", half of the {held} so far." if held > 1 else "."
    elif asked < rules.best:
        words += f" for now, with {held} of about {expected} played, and {rules.best} by the end."
    else:
        words += "."
    return words + (f" Nobody has that many, so {needed} will do." if 0 < needed < asked else "")


def _figure(contender: Contender, rules: SeriesRules) -> str:
    if rules.score is SeriesScore.PLACES:
        return fixed(contender.figure).removesuffix(".00")
    return fixed(contender.figure) + "%" * rules.score.is_averaged


def _figure_in_words(contender: Contender, rules: SeriesRules) -> str:
    return f"{'Average' if rules.score.is_averaged else 'Total'} {_figure(contender, rules)}"


def _standing(
    contender: Contender, placing: Placing[Contender] | None, qualifying: Qualifying, series: Series
) -> str:
    rules = series.rules
    if contender.may_be_over_limit:
        return "Not ranked, since the games’ files do not give the masterpoints held."
    words = ""
    if placing:
        words = (
            f"{_place(placing).capitalize()}." if placing.named else "Only the upper half are given a place."
        )
    if not rules.score.is_averaged:
        return words
    noun = "new partner" if rules.different_partners else "more game"
    short, short_at_end = (enough - contender.counted for enough in (qualifying.needed, rules.best or 0))
    by_the_end = qualifying.asked < (rules.best or 0) and short_at_end > 0
    if placing:
        return words + (f" Needs {counted(short_at_end, noun)} by the end." if by_the_end else "")
    if series.is_over:
        return f"Needed {counted(short, noun)} for a place."
    return f"Needs {counted(short, noun)} for a place{f' now, and {short_at_end} by the end' * by_the_end}."


def _game_row(result: SeriesResult, rules: SeriesRules) -> SeriesGameRow:
    game, worth, working = result.game, fixed(result.worth), []
    heading = game.summary.heading
    if heading.kind is Kind.TEAMS:
        working.append("in a team")
    elif not rules.by_partnership:
        working += [f"with {other.name}" for other in game.companions if other.name]
    if result.handicap is not None:
        sign = "−" if result.handicap < 0 else "+"
        working.append(f"{fixed(game.percent or 0)}% {sign} {fixed(abs(result.handicap))} handicap")
    elif rules.score is SeriesScore.PLACES:
        worth = worth.removesuffix(".00")
        working.append(f"{fixed(game.percent or 0)}%")
        if result.placing and result.worth:
            working.append(_place(result.placing))
        elif not result.placing:
            working.append("not eligible in that game")
    elif rules.score.is_averaged and game.standing.has_handicap:
        working.append("without that game’s handicap")
    return SeriesGameRow(
        when=month_and_day(heading.date),
        path=paths.scorecard(heading.address, game.standing.id),
        worth=worth + "%" * rules.score.is_averaged,
        working=", ".join(working),
        not_counted=_NOT_COUNTED[result.use],
    )


def _place(placing: Placing[Contender] | Placing[int]) -> str:
    return f"{'tied ' * placing.tied}{ordinal(placing.place)}"
