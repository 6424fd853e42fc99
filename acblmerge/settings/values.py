"""The settings, as one frozen value. docs/settings.md explains each."""

import datetime as dt
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from acblmerge.settings.destination import Destination
from acblmerge.settings.schedule import ClubSchedule


@dataclass(frozen=True, slots=True)
class SeasonOptions:
    enabled: bool = True
    start: dt.date | None = None  # inclusive
    end: dt.date | None = None  # inclusive
    event: str = ""  # keep events whose name, weekday or time of day contains this text
    min_sessions: int | None = None  # None adapts to the club
    few_boards: int = 10  # a cell with fewer boards is flagged


@dataclass(frozen=True, slots=True)
class FieldOptions:
    enabled: bool = True
    sample: int | None = None  # results drawn from each board; None adapts to the club
    draws: int = 100
    seed: int = 0


@dataclass(frozen=True, slots=True)
class UploadSettings:
    to: Destination | None = None
    branch: str = ""  # of a git repository
    key_file: Path | None = None  # a private key for SSH


class SeriesScore(StrEnum):
    """What a game is worth in a series."""

    AVERAGE = "average"
    HANDICAP = "handicap"  # a percentage, with a handicap from the ratings
    MASTERPOINTS = "masterpoints"
    PLACES = "places"

    @property
    def is_averaged(self) -> bool:
        return self in (SeriesScore.AVERAGE, SeriesScore.HANDICAP)


@dataclass(frozen=True, slots=True)
class SeriesRules:
    """One of the club's own competitions."""

    name: str
    start: dt.date  # inclusive
    end: dt.date  # inclusive
    games: tuple[tuple[int, str, str], ...] = ()  # weekday from 0, time of day or "", open or limited or ""
    named: str = ""  # keep events whose name contains this text
    best: int | None = None  # how many of one's games count; None for all
    by_partnership: bool = False
    score: SeriesScore = SeriesScore.AVERAGE
    points: tuple[int, ...] = (10, 8, 6, 5, 4, 3, 2, 1)  # for each place, from the first
    limit: int | None = None  # for players with fewer masterpoints than this
    different_partners: bool = False  # only the best game with each partner counts
    add: tuple[str, ...] = ()  # games that count whatever the above say: addresses, or their starts
    omit: tuple[str, ...] = ()  # and those that never do
    named_in_print: str = ""  # stands for `named` on the site, where that may not name a hidden player


@dataclass(frozen=True, slots=True)
class TournamentRules:
    """Events that the club wants on one page."""

    name: str
    start: dt.date  # inclusive
    end: dt.date  # inclusive
    named: str = ""  # keep events whose name contains this text


@dataclass(frozen=True, slots=True)
class Notice:
    text: str = ""
    until: dt.date | None = None  # the last day on which it shows


@dataclass(frozen=True, slots=True)
class Settings:
    file: Path | None = None  # where these were read from
    name: str = ""
    logo: Path | None = None
    color: str = ""
    stylesheet: Path | None = None
    dark_mode: bool = True
    notice: Notice = Notice()
    pages: Path | None = None
    search_engines: str = "club"  # none, club or all
    home_link: str = ""
    links: tuple[tuple[str, str], ...] = ()  # words for the menu, and their address
    site_address: str = ""
    header_html: str = ""
    footer_html: str = ""
    templates: Path | None = None
    key: str = ""
    sources: tuple[Path, ...] = ()
    photos: Path | None = None
    show_masterpoints: bool = False
    publish_pdf: bool = False
    roster: Path | None = None
    roster_overrides: bool = True
    lead_analysis: bool = True
    solver_seconds: int = 60
    hold_hands: bool = False
    hide: tuple[str, ...] = ()
    aliases: tuple[tuple[str, str], ...] = ()  # another spelling, and the name to show
    time_zone: str = ""
    schedule: ClubSchedule = ClubSchedule()
    season: SeasonOptions = SeasonOptions()
    field: FieldOptions = FieldOptions()
    upload: UploadSettings = UploadSettings()
    full_rankings: bool = False
    series: tuple[SeriesRules, ...] = ()
    tournaments: tuple[TournamentRules, ...] = ()
