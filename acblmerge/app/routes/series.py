"""The club's own series: adding, previewing, changing and removing one."""

import datetime as dt
from dataclasses import asdict, dataclass, fields
from functools import partial

from flask import Blueprint, request
from werkzeug.datastructures import MultiDict
from werkzeug.wrappers import Response

from acblmerge.analysis.races import weekly_game
from acblmerge.analysis.series import can_be_scored, is_described, series_games
from acblmerge.app import forms, tasks
from acblmerge.app.window import go_to, this_window
from acblmerge.archive.games import Archive
from acblmerge.build.competitions import Competitions
from acblmerge.build.people import People, players_in
from acblmerge.club.folder import SETTINGS, Club
from acblmerge.model.people import HOLDING_STEPS
from acblmerge.model.phrases import WEEKDAYS, counted, when
from acblmerge.model.summaries import Summary
from acblmerge.render.races.series import series_days, series_rule, series_table
from acblmerge.render.races.tables import RaceTable
from acblmerge.settings.edit import ListEntry, edited
from acblmerge.settings.read import parse_settings
from acblmerge.settings.values import SeriesRules, SeriesScore
from acblmerge.support.problems import InputError

routes = Blueprint("series", __name__)
_NEARBY = dt.timedelta(days=14)  # a game this far outside a series' dates is offered, as one made up later
_USUAL_POINTS = ", ".join(map(str, SeriesRules("", dt.date.min, dt.date.min).points))


@dataclass(frozen=True, slots=True)
class SeriesForm:
    """As typed, under the names that club.yaml uses."""

    name: str = ""
    start: str = ""
    end: str = ""
    score: str = SeriesScore.AVERAGE.value
    games: tuple[str, ...] = ()
    named: str = ""
    best: str = ""
    by: str = "player"  # or partnership, or different_partners
    limit: str = ""
    points: str = _USUAL_POINTS
    add: tuple[str, ...] = ()
    omit: tuple[str, ...] = ()

    @property
    def entry(self) -> ListEntry:
        entry = asdict(self) | {"points": self.points if self.score == SeriesScore.PLACES else ""}
        return entry | ({"by": "", self.by: "true"} if self.by == "different_partners" else {})


@routes.route("/series", methods=["GET", "POST"])
def series() -> Response:
    window = this_window()
    club = window.club()
    saved = [_as_saved(rules) for rules in club.settings.series]
    chosen = _chosen(saved)
    form, told = SeriesForm() if chosen is None else saved[chosen], []
    rules = None if chosen is None else club.settings.series[chosen]
    games = [event.summary for event in club.events()]
    if request.method == "POST":
        form, rules = _submitted(request.form), None
        try:
            rules = _rules(form, club)
            if "preview" not in request.form:
                saved[slice(len(saved), None) if chosen is None else slice(chosen, chosen + 1)] = [form]
                forms.save(club, {"series": [each.entry for each in saved]})
                return _update(club, "Series saved", f"{rules.name} has {_so_far(games, rules)} so far.")
        except InputError as error:
            told = window.messages([error.problem])
    return window.page(
        "series",
        "Series",
        listed=[(each, series_rule(each), _so_far(games, each)) for each in club.settings.series],
        form=form,
        chosen=None if chosen is None else {"number": chosen, "was": club.settings.series[chosen].name},
        days=list(dict.fromkeys((*_weekly_games(games), *form.games))),
        limits=HOLDING_STEPS[1:],
        table=_preview(club, games, rules) if rules else None,
        choices=_choices(games, rules, form),
        full_rankings=club.settings.full_rankings,
        told=told,
    )


@routes.post("/remove-series")
def remove() -> Response:
    club = this_window().club()
    saved = [_as_saved(rules) for rules in club.settings.series]
    if (chosen := _chosen(saved)) is None:
        return go_to(".series")
    removed = saved.pop(chosen)
    forms.save(club, {"series": [each.entry for each in saved]})
    return _update(club, "Series removed", f"{removed.name} is off the site. Its games stay.")


@routes.post("/rankings")
def rankings() -> Response:
    club, full = this_window().club(), "full_rankings" in request.form
    forms.save(club, {"full_rankings": full})
    return _update(club, "Rankings saved", f"They name {'everyone' if full else 'the upper half'}.")


def _update(club: Club, headline: str, detail: str) -> Response:
    if not club.events():
        return go_to(".series")
    return this_window().start("Updating the site", partial(tasks.update, headline, detail))


def _chosen(saved: list[SeriesForm]) -> int | None:
    """The series that a button named. Its name comes too, in case club.yaml has changed since."""
    if (number := request.values.get("number", type=int)) is None:
        return None
    if not 0 <= number < len(saved) or saved[number].name != request.values.get("was"):
        raise InputError("page-out-of-date", "That series has changed. Go back to Series, and choose again.")
    return number


def _as_saved(rules: SeriesRules) -> SeriesForm:
    by = "different_partners" if rules.different_partners else "player"
    return SeriesForm(
        name=rules.name,
        start=rules.start.isoformat(),
        end=rules.end.isoformat(),
        score=rules.score.value,
        games=tuple(series_days(rules)),
        named=rules.named,
        best=str(rules.best or ""),
        by="partnership" if rules.by_partnership else by,
        limit=str(rules.limit or ""),
        points=", ".join(map(str, rules.points)),
        add=rules.add,
        omit=rules.omit,
    )


def _submitted(form: "MultiDict[str, str]") -> SeriesForm:
    games, add, omit = (tuple(form.getlist(key)) for key in ("games", "add", "omit"))
    texts = (field.name for field in fields(SeriesForm) if isinstance(field.default, str))
    typed = {key: " ".join(form.get(key, "").split()) for key in texts}
    return SeriesForm(games=games, add=add, omit=omit, **typed)


def _rules(form: SeriesForm, club: Club) -> SeriesRules:
    """Return the series as it would be read from club.yaml."""
    try:
        start, end = dt.date.fromisoformat(form.start), dt.date.fromisoformat(form.end)
    except ValueError:
        raise InputError("entry-invalid", "Choose the series' first and last days.") from None
    if end < start:
        raise InputError("entry-invalid", "The last day is before the first. Correct one of them.")
    if not form.name:
        raise InputError("entry-invalid", "Give the series a name.")
    path = club.folder / SETTINGS
    try:
        return parse_settings(edited(b"", path, {"series": [form.entry]}).decode("utf-8"), path).series[0]
    except InputError as error:
        advice = (
            "Type the points from 1st place down, such as 10, 7, 5, and" if form.entry["points"] else "Type"
        )
        raise InputError("entry-invalid", f"{advice} how many games count as a number from 1.") from error


def _preview(club: Club, games: list[Summary], rules: SeriesRules) -> RaceTable:
    """The table as the site would show it."""
    people = People(players_in(games), club.settings, Archive(club.games))
    competitions = Competitions(games, list(map(people.published_summary, games)), club.settings)
    return series_table(competitions.series(rules), "", full=club.settings.full_rankings)


def _choices(games: list[Summary], rules: SeriesRules | None, form: SeriesForm) -> dict[str, dict[str, str]]:
    """The single games that could be left out, and those that could be added, each with its label."""
    labels = {key: {game: game for game in getattr(form, key)} for key in ("omit", "add")}
    for game in games:
        heading = game.heading
        if rules and can_be_scored(game, rules):
            listed = labels["omit" if is_described(game, rules) else "add"]
            is_near = rules.start - heading.date <= _NEARBY and heading.date - rules.end <= _NEARBY
            if is_near or game.address in listed:
                listed[game.address] = f"{when(heading)}: {heading.name}"
    return labels


def _so_far(games: list[Summary], rules: SeriesRules) -> str:
    return counted(len(series_games(games, rules)), "game")


def _weekly_games(games: list[Summary]) -> list[str]:
    """Those that the club has run, open and limited apart where it has had both; at first, just the days."""
    played = sorted(set(map(weekly_game, games)), key=lambda game: game.order)
    kinds: dict[str, dict[str, None]] = {}
    for game in played:
        day = f"{WEEKDAYS[game.weekday]} {game.time_of_day or ''}".strip()
        kinds.setdefault(day, {})["open" if game.limit is None else "limited"] = None
    days = [f"{day} {kind}" if len(both) > 1 else day for day, both in kinds.items() for kind in both]
    return days or list(WEEKDAYS)
