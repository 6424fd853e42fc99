"""Which games make up a tournament: those that the club names, and those that their rating gives away."""

from collections.abc import Sequence

from acblmerge.analysis.series import has_in_name
from acblmerge.model.summaries import Summary
from acblmerge.settings.values import TournamentRules

# By the rating that ACBLscore gives their events, in lower case.
_NAMES = {
    "sectional": "Sectional",
    "progressive sectional": "Sectional",
    "regional": "Regional",
    "national": "National",
    "stac": "STaC week",
    "nap unit": "NAP unit finals",
    "gnt unit": "GNT unit finals",
    "cntc unit": "CNTC unit finals",
}
_MOST_DAYS_APART = 6  # the first and last days of a STaC week


def tournament_games(
    summaries: Sequence[Summary], chosen: Sequence[TournamentRules]
) -> list[tuple[str, list[Summary]]]:
    """Return each tournament's name and games. `summaries` are from the earliest."""
    named: list[tuple[str, list[Summary]]] = [(rules.name, []) for rules in chosen]
    rated: list[tuple[str, list[Summary]]] = []
    latest: dict[str, list[Summary]] = {}
    for summary in summaries:
        heading = summary.heading
        for rules, (_, games) in zip(chosen, named, strict=True):
            if rules.start <= heading.date <= rules.end and has_in_name(heading, rules.named):
                games.append(summary)
                break
        else:
            if name := _NAMES.get(summary.rating.casefold()):
                if (
                    name not in latest
                    or (heading.date - latest[name][-1].heading.date).days > _MOST_DAYS_APART
                ):
                    latest[name] = []
                    rated.append((name, latest[name]))
                latest[name].append(summary)
    return [*(each for each in named if each[1]), *(each for each in rated if len(each[1]) > 1)]
