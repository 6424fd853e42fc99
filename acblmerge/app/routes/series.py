"""The club's own series: adding, changing and removing one."""

import datetime as dt
from dataclasses import dataclass
from functools import partial

from flask import Blueprint, request
from werkzeug.datastructures import MultiDict
from werkzeug.wrappers import Response

from acblmerge.analysis.races import weekly_game
from acblmerge.analysis.series import series_games
from acblmerge.app import forms, tasks
from acblmerge.app.window import go_to, this_window
from acblmerge.club.folder import Club
from acblmerge.model.phrases import WEEKDAYS, counted
from acblmerge.model.summaries import Summary
from acblmerge.render.races.tables import series_days, series_note
from acblmerge.settings.edit import ListEntry
from acblmerge.settings.values import SeriesRules
from acblmerge.support.problems import InputError

routes = Blueprint("series", __name__)


@dataclass(frozen=True, slots=True)
class SeriesForm:
    """As typed, under the names that club.yaml uses."""

    name: str = ""
    start: str = ""
    end: str = ""
    games: tuple[str, ...] = ()
    named: str = ""
    best: str = ""
    by: str = "player"

    @property
    def entry(self) -> ListEntry:
        return {key: getattr(self, key) for key in ("name", "start", "end", "games", "named", "best", "by")}


@routes.route("/series", methods=["GET", "POST"])
def series() -> Response:
    window = this_window()
    club = window.club()
    saved = [_as_saved(rules) for rules in club.settings.series]
    chosen = _chosen(saved)
    form, told = SeriesForm() if chosen is None else saved[chosen], []
    if request.method == "POST":
        form = _submitted(request.form)
        try:
            _check(form)
            saved[slice(len(saved), None) if chosen is None else slice(chosen, chosen + 1)] = [form]
            forms.save(club, {"series": [each.entry for each in saved]})
            rules = window.club().settings.series[-1 if chosen is None else chosen]
            return _update(club, "Series saved", f"{rules.name} has {_so_far(_games(club), rules)} so far.")
        except InputError as error:
            told = window.messages([error.problem])
    games = _games(club)
    return window.page(
        "series",
        "Series",
        listed=[(rules, series_note(rules), _so_far(games, rules)) for rules in club.settings.series],
        form=form,
        chosen=None if chosen is None else {"number": chosen, "was": club.settings.series[chosen].name},
        days=list(dict.fromkeys((*_weekly_games(games), *form.games))),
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
    by = "partnership" if rules.by_partnership else "player"
    dates = (rules.start.isoformat(), rules.end.isoformat())
    return SeriesForm(rules.name, *dates, tuple(series_days(rules)), rules.named, str(rules.best or ""), by)


def _submitted(form: "MultiDict[str, str]") -> SeriesForm:
    typed = {
        key: " ".join(form.get(key, "").split()) for key in ("name", "start", "end", "named", "best", "by")
    }
    return SeriesForm(games=tuple(form.getlist("games")), **typed)


def _check(form: SeriesForm) -> None:
    try:
        start, end = dt.date.fromisoformat(form.start), dt.date.fromisoformat(form.end)
    except ValueError:
        raise InputError("entry-invalid", "Choose the series' first and last days.") from None
    if end < start:
        raise InputError("entry-invalid", "The last day is before the first. Correct one of them.")
    if not form.name:
        raise InputError("entry-invalid", "Give the series a name.")


def _games(club: Club) -> list[Summary]:
    return [event.summary for event in club.events()]


def _so_far(games: list[Summary], rules: SeriesRules) -> str:
    return counted(len(series_games(games, rules)), "game")


def _weekly_games(games: list[Summary]) -> list[str]:
    """Those that the club has held, open and limited apart where it has had both; at first, just the days."""
    held = sorted(set(map(weekly_game, games)), key=lambda game: game.order)
    fields: dict[str, dict[str, None]] = {}
    for game in held:
        day = f"{WEEKDAYS[game.weekday]} {game.time_of_day or ''}".strip()
        fields.setdefault(day, {})["open" if game.limit is None else "limited"] = None
    days = [f"{day} {field}" if len(both) > 1 else day for day, both in fields.items() for field in both]
    return days or list(WEEKDAYS)
