"""Works out what `add` would file: new games, corrections, and hands or contracts for games already filed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.club import record
from acblmerge.club.archive import Archive, Filed, filed_name
from acblmerge.club.record import Record
from acblmerge.merge.assemble import assemble
from acblmerge.model.games import Companion, Game, Role
from acblmerge.model.sources import Foreign, HandRecord, Layout, Results, Source, TableLog, Unusable
from acblmerge.problems import Problem, Problems, Severity
from acblmerge.readers.sources import read_source
from acblmerge.site.inputs import SET_ASIDE, all_files, file_digest, filed_files
from acblmerge.site.reading import read_sources

_RECENT = 20  # how many of the latest filed games an undated hand record or BWS is tried against


@dataclass(frozen=True, slots=True)
class Choices:
    """What the director asks for. None leaves a filed game as it was."""

    hold_hands: bool | None = None
    trust_hands: bool | None = None
    no_hands: bool | None = None


@dataclass(frozen=True, slots=True)
class Addition:
    game: Game  # as it was matched, with its problems
    files: tuple[Source, ...]  # the results first
    record: Record
    replaces: tuple[Filed, ...]

    @property
    def folder_name(self) -> str:
        return self.replaces[0].folder.name if self.replaces else self.game.events[0].address


@dataclass(frozen=True, slots=True)
class Planner:
    archive: Archive
    choices: Choices
    hold_new_hands: bool
    problems: Problems

    def for_paths(self, paths: Sequence[Path]) -> list[Addition]:
        """Take these files and folders, even if they were added or removed before."""
        named = [path for path in paths if not path.is_dir()]
        return self._plan(read_sources(all_files(paths, self.problems), named, self.problems), asked=True)

    def for_whatever_is_new(self, folders: Sequence[Path]) -> list[Addition]:
        """Take the files in these folders that the archive has never held."""
        archived = [
            *all_files([self.archive.folder], Problems()),
            *(self.archive.folder / SET_ASIDE).rglob("*"),
        ]
        seen = set(map(file_digest, archived))
        fresh = [
            read_source(path) for path in all_files(folders, self.problems) if file_digest(path) not in seen
        ]
        last_filing = max(
            (path.stat().st_mtime for path in self.archive.folder.glob(f"*/{record.NAME}")), default=0
        )
        # A source folder gathers abandoned games over the years. Each is reported once, not every night.
        stale = {
            s.path for s in fresh if isinstance(s.content, Unusable) and s.path.stat().st_mtime < last_filing
        }
        return self._plan([source for source in fresh if source.path not in stale], asked=False)

    def _plan(self, offered: list[Source], *, asked: bool) -> list[Addition]:
        offered = [source for source in offered if not isinstance(source.content, Foreign)]
        filed = self.archive.games()
        brought = {
            event.address for s in offered if isinstance(s.content, Results) for event in s.content.events
        }
        pool = [*offered, *self._filed_candidates(offered, brought, filed, asked)]
        assembly = assemble(pool, trust_hands=bool(self.choices.trust_hands))
        self.problems.extend(assembly.problems)
        offered_paths = {source.path for source in offered}
        additions = []
        for game in assembly.games:
            is_offered = game.results.path in offered_paths
            if is_offered or any(companion.source.path in offered_paths for companion in game.companions):
                addition = self._addition(game, filed, asked=asked and is_offered)
                additions += [addition] if addition else []
            if is_offered or (asked and not brought):
                self.problems.extend(p for p in game.problems if _concerns_unfiled(p, game, offered))
        return additions

    def _filed_candidates(
        self, offered: list[Source], brought: set[str], filed: list[Filed], asked: bool
    ) -> list[Source]:
        """Filed results that an offered file may be for, and filed files that an offered game may need."""
        extras = [source for source in offered if not isinstance(source.content, Results)]
        days = {address[:10] for address in brought}
        same_day = [game for game in filed if game.folder.name[:10] in days]
        likely = []
        if extras and not (asked and brought):
            days = {day for source in extras for day in _days(source)}
            likely = [g for n, g in enumerate(reversed(filed)) if n < _RECENT or g.folder.name[:10] in days]
        paths = [game.results_file for game in likely if not brought & set(game.record.events)]
        # A file that the director names has no filed rival. One that was only found must beat the filed
        # ones, except its own earlier version.
        if not (asked and extras):
            names = {source.path.name for source in offered}
            for game in (*same_day, *likely):
                paths += [
                    p
                    for p in filed_files(game.folder, self.problems)
                    if p != game.results_file and p.name not in names
                ]
        sources = map(read_source, dict.fromkeys(paths))
        return [source for source in sources if not isinstance(source.content, Unusable)]

    def _addition(self, game: Game, filed: list[Filed], *, asked: bool) -> Addition | None:
        addresses = tuple(event.address for event in game.events)
        replaces = tuple(old for old in filed if set(addresses) & set(old.record.events))
        trusted = bool(replaces) and replaces[0].record.trust_hands
        before = [
            earlier
            for old in replaces
            for earlier in assemble(
                [read_source(path) for path in filed_files(old.folder, self.problems)],
                trust_hands=trusted,
                together=True,
            ).games
        ]
        if any(self._is_worse(game, earlier, asked) for earlier in before):
            return None
        carried = [c for earlier in before for c in earlier.companions if not _is_superseded(c, game)]
        files = tuple(
            {s.digest: s for s in (game.results, *(c.source for c in (*game.companions, *carried)))}.values()
        )
        old_files = {s.digest for e in before for s in (e.results, *(c.source for c in e.companions))}
        new_hands = any(c.role is Role.HANDS and c.source.digest not in old_files for c in game.companions)
        unchanged = old_files == {source.digest for source in files}
        decided = self._record(game, replaces, new_hands=new_hands, restore=asked and unchanged)
        if unchanged and [decided] == [old.record for old in replaces]:
            return None
        return Addition(game, files, decided, replaces)

    def _is_worse(self, game: Game, earlier: Game, asked: bool) -> bool:
        """Would this put a damaged, thinner or older account in the place of a good one?"""
        new, old = game.results, earlier.results
        if any(problem.severity is Severity.ERROR for problem in new.problems):
            return not {e.address for e in earlier.events} <= {e.address for e in game.events}
        if _layout(old) is Layout.GAME_FILE and _layout(new) is not Layout.GAME_FILE:
            if asked:
                self.problems.warn(
                    "report-not-added",
                    f"{new.path} was not added: this game was published from its game file, which says more. "
                    "To correct it, add the game file again.",
                )
            return True
        changed = [max((e.changed for e in g.events if e.changed), default=None) for g in (game, earlier)]
        return not asked and bool(changed[0] and changed[1] and changed[0] < changed[1])

    def _record(self, game: Game, replaces: tuple[Filed, ...], *, new_hands: bool, restore: bool) -> Record:
        addresses = tuple(event.address for event in game.events)
        old = replaces[0].record if replaces else Record("", (), hold_hands=self.hold_new_hands)
        if new_hands:
            old = replace(old, trust_hands=False, no_hands=False)
        gone = {address for filed in replaces for address in filed.record.shown} - set(addresses)
        for address in sorted(gone):
            self.problems.warn(
                "event-dropped",
                f"{game.results.path} no longer holds {address}, so that page is taken off the site. "
                f"If that is a mistake, add the earlier file again from games/{SET_ASIDE}.",
            )
        withdrawn = {
            a for filed in replaces for a in filed.record.withdrawn if not (restore and a in addresses)
        }
        asked_for = {
            name: value
            for name in Choices.__match_args__
            if (value := getattr(self.choices, name)) is not None
        }
        results = filed_name(game.results.path)
        return replace(
            old, results=results, events=addresses, withdrawn=tuple(sorted(withdrawn | gone)), **asked_for
        )


def _concerns_unfiled(problem: Problem, game: Game, offered: list[Source]) -> bool:
    """Building repeats what there is to say of filed files. The rest is said now or never."""
    used = {game.results.path, *(companion.source.path for companion in game.companions)}
    unused = [source.path.name for source in offered if source.path not in used]
    return (problem in game.results.problems and problem.severity is Severity.ERROR) or any(
        name in problem.message for name in unused
    )


def _is_superseded(old: Companion, game: Game) -> bool:
    """A file gives way only to a new one of its own kind for the same sections."""
    return any(
        type(new.source.content) is type(old.source.content)
        and new.address == old.address
        and (not new.sections or set(new.sections) & set(old.sections))
        for new in game.companions
    ) or old.address not in {event.address for event in game.events}


def _layout(source: Source) -> Layout | None:
    return source.content.layout if isinstance(source.content, Results) else None


def _days(source: Source) -> set[str]:
    """The days that a file's content or name points to."""
    days = {f"20{y}-{m}-{d}" for y, m, d in re.findall(r"(?=(\d\d)\W?(\d\d)\W?(\d\d))", str(source.path))}
    if isinstance(source.content, HandRecord | TableLog) and source.content.date:
        days.add(source.content.date.isoformat())
    return days
