"""Choose one account of each event, where several results files hold it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from acblmerge.merge.sameness import has_other_scores, has_same_board_scores
from acblmerge.model.events import Event, TimeOfDay
from acblmerge.model.people import name_key
from acblmerge.model.phrases import event_name, tell_apart
from acblmerge.model.sources import OVERALL, Authority, Layout, Results, Source
from acblmerge.support.problems import Problems, Severity

_BEHIND_UTC = dt.timedelta(hours=10)  # at most, in an ACBL club; a page has its time in UTC


@dataclass(eq=False, slots=True)
class ResultsFile:
    """A results file, with the events of which it is the best account. It will become a Game."""

    source: Source
    paths: list[Path]  # its own, and those of its copies and of the accounts that it replaces
    problems: Problems
    events: list[Event] = field(default_factory=list)
    fuller: list[Source] = field(
        default_factory=list
    )  # it, or files that it outranks, with deals or contracts

    @property
    def dates(self) -> set[dt.date]:
        return {event.heading.date for event in self.events}

    @property
    def times(self) -> set[TimeOfDay | None]:
        return {event.heading.time_of_day for event in self.events}

    @property
    def clubs(self) -> set[str]:
        return {event.heading.club_number for event in self.events}

    def draw_on(self, source: Source) -> None:
        if (source.hand_records or source.table_log) and not self.draws_on(source):
            self.fuller.append(source)

    def draws_on(self, source: Source) -> bool:
        return any(source.digest == other.digest for other in self.fuller)


@dataclass(frozen=True, slots=True)
class _EventVersion:
    results: ResultsFile
    event: Event
    layout: Layout
    changed: dt.datetime | None

    @property
    def authority(self) -> tuple[Authority, dt.datetime, float]:
        """The format's authority first, then the latest change, then the fullest layout."""
        changed = self.changed or dt.datetime.min
        source, fullness = self.results.source, -float(tuple(Layout).index(self.layout))
        if self.layout is Layout.OLD_PAGE and not source.table_log:
            # A grid names no opponents, and a page can lend them only with its contracts.
            fullness = 0.5 - tuple(Layout).index(Layout.GRID_REPORT)
        return (source.authority, changed, fullness)

    @property
    def rank(self) -> tuple[object, ...]:
        scores = sum(len(board.results) + len(board.unpaired) for board in self.event.boards())
        authority, changed, fullness = self.authority
        return (authority, changed, len(self.event.sections), fullness, scores, self.results.source.digest)


def choose_versions(copies: Iterable[list[Source]], problems: Problems) -> list[ResultsFile]:
    """Return the results files that are worth publishing, from the earliest.

    Each item of `copies` lists the files that have the same bytes.
    """
    results_files = []
    by_date = defaultdict(list)
    for source, *others in copies:
        if isinstance(source.content, Results):
            results = ResultsFile(
                source, [copy.path for copy in (source, *others)], Problems(source.problems)
            )
            results_files.append(results)
            for event in source.content.events:
                version = _EventVersion(results, event, source.content.layout, event.changed)
                by_date[event.heading.date].append(version)
    for date in sorted(by_date):
        _settle_day(by_date[date])
    for results in results_files:
        results.events.sort(key=lambda event: event.heading.order)
        if not results.events:
            problems.extend(problem for problem in results.problems if problem.severity is Severity.ERROR)
    return sorted(
        (results for results in results_files if results.events), key=lambda d: d.events[0].heading.order
    )


def _settle_day(accounts: list[_EventVersion]) -> None:
    kept: dict[str, _EventVersion] = {}
    drawn_on: set[tuple[str, Layout]] = set()
    accounts = [_with_a_time(account, accounts) for account in accounts]
    for account in sorted(accounts, key=lambda account: account.rank, reverse=True):
        better = kept.get(account.event.address)
        if better is None and account.layout is not Layout.GAME_FILE:
            better = next((other for other in kept.values() if _is_same_game(account, other)), None)
        if better is None:
            better = kept[account.event.address] = account
            account.results.events.append(account.event)
        elif difference := _difference(account, better):
            _report_clash(better, account, difference)
            continue
        else:
            better.results.paths.append(account.results.source.path)
            _report_replaced(better, account)
        # An older copy of a page has nothing to add to the newer.
        if (better.event.address, account.layout) not in drawn_on:
            drawn_on.add((better.event.address, account.layout))
            better.results.draw_on(account.results.source)


def _with_a_time(account: _EventVersion, others: list[_EventVersion]) -> _EventVersion:
    """Date an old page, which does not say when it was made, by any report whose scores it has."""
    if account.changed or account.layout is not Layout.OLD_PAGE:
        return account
    times = (
        other.changed
        for other in others
        if other.changed
        and _is_part(other.event, account.event)
        and not _scores_differ(other.event, account.event)
    )
    return replace(account, changed=max(times, default=None))


def _is_export(*versions: _EventVersion) -> bool:
    return any(version.results.source.authority is Authority.EXPORT for version in versions)


def _is_same_game(one: _EventVersion, other: _EventVersion) -> bool:
    """Their addresses differ. An online game and the scoring program may not even agree on the club."""
    if one.results is other.results or _difference(one, other):
        return False
    if _is_export(one, other) and has_same_board_scores(one.event, other.event):
        return bool(_same_players(one.event, other.event))
    return _is_part(one.event, other.event)


def _difference(one: _EventVersion, other: _EventVersion) -> str:
    return clash(one.event, one.results.source, other.event, other.results.source)


def clash(one: Event, its_file: Source, other: Event, others_file: Source) -> str:
    """What shows that these are two games, and not a game and its correction; "" if nothing does."""
    if _same_players(one, other) is False:
        return "has other players"
    # Sessions called `Qualifying` and `Final` have no time of day. A game file has their numbers, and a
    # USEBIO file, which names no session, may have one in the event's name.
    if one.heading.session_number != other.heading.session_number and (
        its_file.authority is others_file.authority is Authority.SCORING_PROGRAM
        if one.session_name != other.session_name
        else not one.session_name
    ):
        return "is another session"
    # Without a time of day, the same members' afternoon and evening games have one address.
    if one.heading.kind is not other.heading.kind and not (
        one.heading.time_of_day and other.heading.time_of_day
    ):
        return "is another kind of game"
    return "has other scores" if has_other_scores(one, other) else ""


def _is_part(report: Event, event: Event) -> bool:
    """Say whether a report is of this event. It may have only a later section, or part of the address."""
    ours, theirs = report.heading, event.heading
    if ours.first_section.endswith(OVERALL) != theirs.first_section.endswith(OVERALL):
        return False
    parts = ((ours.time_of_day, theirs.time_of_day), (ours.club_number, theirs.club_number))
    return (
        all(one == other or not one or not other for one, other in parts)
        and {section.name for section in report.sections if section.name}
        <= {section.name for section in event.sections}
        and bool(_same_players(report, event))
    )


def _same_players(one: Event, other: Event) -> bool | None:
    """None where there is no telling, as in a copy that was saved before the names were entered."""
    ours, theirs = _names(one), _names(other)
    if not ours or not theirs:
        return None
    return 2 * len(ours & theirs) >= min(len(ours), len(theirs))


def _names(event: Event) -> set[str]:
    # A report cuts long names short.
    return {name_key(player.name)[:12] for entry in event.entries for player in entry.players} - {""}


def _report_clash(kept: _EventVersion, lost: _EventVersion, difference: str) -> None:
    kept_file, lost_file = tell_apart(kept.results.source.path, lost.results.source.path)
    remedy = "Correct one of these in ACBLscore, or build the two as separate sites."
    if Layout.USEBIO in (kept.layout, lost.layout):
        remedy = "Put Morning, Afternoon or Evening in each event's name in the scoring program."
    kept.results.problems.error(
        "address-shared",
        f"{lost_file}: {event_name(lost.event)} is left out. It has the same date, time of day, club number "
        f"and first section as {kept.event.heading.name} in {kept_file}, but {difference}, and the two "
        f"cannot share a page. {remedy}",
        files=[lost.results.source.path, kept.results.source.path],
    )


def _report_replaced(kept: _EventVersion, lost: _EventVersion) -> None:
    if kept.event == lost.event:
        return
    problems, name = kept.results.problems, event_name(kept.event)
    kept_file, lost_file = tell_apart(kept.results.source.path, lost.results.source.path)
    files = [kept.results.source.path, lost.results.source.path]
    kept_time, lost_time = kept.event.changed, lost.event.changed
    if lost_time and lost.layout is Layout.LIVE_PAGE:
        lost_time -= _BEHIND_UTC
    if kept.authority == lost.authority:
        problems.warn(
            "results-tie",
            f"{kept_file} and {lost_file} give different results for {name}, and neither was changed later "
            f"than the other. {kept_file} is used for now. If they are two games, give each its own time of "
            "day in the scoring program. If one corrects the other, add that one by itself.",
            files=files,
        )
    elif kept_time and lost_time and lost_time > kept_time and _scores_differ(kept.event, lost.event):
        problems.warn(
            "report-newer",
            f"{lost_file} has later scores for {name} than the {kept.layout} {kept_file}, which is used. "
            + (
                "Copy the game file again from the scoring computer."
                if kept.layout is Layout.GAME_FILE
                else "Add the game file, which outranks both."
            ),
            files=files,
        )
    else:
        later = kept.layout is lost.layout or (
            kept.authority[0] == lost.authority[0] and kept.authority[1] > lost.authority[1]
        )
        why = "it was changed later" if later else f"{_a(kept.layout)} holds more than {_a(lost.layout)}"
        if not later and _is_export(lost):
            why = f"{_a(kept.layout)} rules, and {_a(lost.layout)} only fills in contracts and hands"
        problems.note(
            "results-replaced", f"{kept_file} is used for {name} in place of {lost_file}: {why}.", files=files
        )


def _a(layout: Layout) -> str:
    return f"{'an' if layout in (Layout.LIVE_PAGE, Layout.OLD_PAGE) else 'a'} {layout}"


def _scores_differ(one: Event, other: Event) -> bool:
    scores = {entry.id: entry.score for entry in one.entries}
    return any(scores.get(entry.id, entry.score) != entry.score for entry in other.entries)
