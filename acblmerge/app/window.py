"""One open window: its club folder, its dropped files and its work. None of the last two outlives it."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import flask
from werkzeug.wrappers import Response

from acblmerge.app.dropped import DroppedFiles
from acblmerge.app.gate import Tokens
from acblmerge.app.jobs import Jobs, Task
from acblmerge.app.messages import Message, messages
from acblmerge.app.website import WebsiteState
from acblmerge.archive.folders import SETTINGS_COPY
from acblmerge.archive.settings_copy import are_settings_lost
from acblmerge.club.folder import Club, open_club, settings_file
from acblmerge.model.events import Heading
from acblmerge.render.theme import Look, Theme
from acblmerge.support.problems import InputError, Problem

BUNDLE = "app"


@dataclass(frozen=True, slots=True)
class Window:
    folder: Path  # absolute
    tray: DroppedFiles
    tokens: Tokens = field(default_factory=Tokens)
    jobs: Jobs = field(default_factory=Jobs)
    quit: threading.Event = field(default_factory=threading.Event)

    def club(self) -> Club:
        """Read afresh for each page, since Notepad or a command may have changed it."""
        return open_club(self.folder)

    def settings_are_lost(self) -> bool:
        """Whether `club.yaml` is gone or has lost its key, although a build has kept a copy of it."""
        games = self.folder / "games"
        if not (games / SETTINGS_COPY).is_file():
            return False
        try:
            return not settings_file(self.folder) or are_settings_lost(self.club().settings, games)
        except InputError:
            return False  # the page that needs the settings says what is wrong with them

    def theme(self) -> Theme:
        """The club's name and color, but never its own HTML or templates, which would run as the window."""
        try:
            settings = self.club().settings
        except InputError:
            return Theme(Look())
        return Theme(Look(name=settings.name, color=settings.color))

    def page(self, template: str, title: str, status: int = 200, **view: object) -> Response:
        html = self.theme().page(
            f"app/{template}.html",
            template,
            bundle=BUNDLE,
            title=title,
            description="",
            url=flask.url_for,
            website=WebsiteState(self.folder, self.jobs.zipped),
            tell=self.messages,
            preview=f"/{self.tokens.preview}/",
            **view,
        )
        return Response(html, status, mimetype="text/html")

    def messages(self, problems: Iterable[Problem], games: Iterable[Heading] = ()) -> list[Message]:
        return messages(problems, self.tray.folder, games)

    def start(self, title: str, task: Task, returns_to: str = "") -> Response:
        started = self.jobs.start(title, self.club(), task, returns_to)
        return go_to("work.progress") if started else go_to("work.progress", busy="yes")


def this_window() -> Window:
    window: Window = flask.current_app.extensions["acblmerge"]
    return window


def go_to(endpoint: str, **query: str | list[str]) -> Response:
    return flask.redirect(flask.url_for(endpoint, **query), 303)  # type: ignore[arg-type]
