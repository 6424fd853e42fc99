"""Choose the BWS files of a game, by how their entries agree with the official scores."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from acblmerge.merge.matching.join import Meeting, Sheet, known_parts, meetings, sheets_of
from acblmerge.merge.matching.nearby import Neighbour, seen_from
from acblmerge.merge.matching.versions import ResultsFile
from acblmerge.model.cards import Side, vulnerability_of
from acblmerge.model.events import Event, Section
from acblmerge.model.scoring import ns_score
from acblmerge.model.sources import Source, TableLog

# Another day's entries give fewer than one official score in five; the right ones give nearly all.
_LEAST_SHARE = 0.5
_LEAST_AGREEING = 3
_LEAST_AGREEING_FROM_AFAR = 12
_RUN = 3  # boards in a fingerprint
_LEAST_FINGERPRINTS = 2
_MOST_FOUND = 8

_Score = tuple[str, int, int, int]  # section, N-S pair, board, N-S score


@dataclass(frozen=True, slots=True)
class SectionLog:
    """One section of a BWS file, joined with one section of an event."""

    log: Neighbour
    letter: str  # the section's name in the BWS
    sheet: Sheet
    section: Section
    meetings: tuple[Meeting, ...]

    @property
    def agreeing(self) -> int:
        return sum(meeting.agrees for meeting in self.meetings)

    @property
    def compared(self) -> int:
        return sum(meeting.comparable for meeting in self.meetings)


class LogIndex:
    """Finds a game's BWS files whatever they are called, by a pair's scores on three boards running."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._sources: list[Source] = []
        self._holders: dict[int, list[int]] = defaultdict(list)
        for source in sources:
            if isinstance(source.content, TableLog):
                for fingerprint in _fingerprints(_entered_scores(source.content)):
                    self._holders[fingerprint].append(len(self._sources))
                self._sources.append(source)

    def resembling(self, results: ResultsFile) -> list[Neighbour]:
        if not self._sources:
            return []
        hits: Counter[int] = Counter()
        for event in results.events:
            for fingerprint in _fingerprints(_official_scores(event)):
                hits.update(self._holders.get(fingerprint, ()))
        best = sorted(hits, key=lambda place: (-hits[place], place))[:_MOST_FOUND]
        return [seen_from(results, self._sources[p]) for p in best if hits[p] >= _LEAST_FINGERPRINTS]


def _entered_scores(log: TableLog) -> Iterator[_Score]:
    for entry in log.entries:
        if entry.play is not None:
            yield (
                entry.section,
                entry.ns_pair,
                entry.board,
                ns_score(entry.play, vulnerability_of(entry.board)),
            )


def _official_scores(event: Event) -> Iterator[_Score]:
    pairs = {entry.id: entry for entry in event.entries}
    for board in event.boards():
        for outcome in board.outcomes():
            if outcome.side is Side.NS and isinstance(outcome.score, int) and outcome.entry in pairs:
                pair = pairs[outcome.entry]
                yield pair.section, pair.number, board.number, outcome.score


def _fingerprints(scores: Iterable[_Score]) -> set[int]:
    """Hash each pair's runs of scores, without the section's letter, on which two files may differ."""
    runs: dict[tuple[str, int, int], dict[int, int]] = defaultdict(dict)
    for section, pair, board, score in scores:
        runs[section, pair, (board - 1) // _RUN][board] = score
    return {hash((pair, *sorted(run.items()))) for (_, pair, _), run in runs.items() if len(run) > 1}


def link_logs(events: Sequence[Event], logs: Sequence[Neighbour]) -> list[list[SectionLog]]:
    """Return for each event of a game the links that supply its sections' contracts, the fullest first."""
    links = [_event_links(event, logs) for event in events]
    used = {link.log.source.digest: link.log for of_event in links for link in of_event}
    if sum(len(event.sections) for event in events) == 1 or all(log.meant for log in used.values()):
        return links
    # A file that has shown itself to be this game's needs less proof for a small section.
    proven = [replace(log, meant=True) for log in used.values()]
    return [_event_links(event, proven) for event in events]


def _event_links(event: Event, logs: Sequence[Neighbour]) -> list[SectionLog]:
    sheets = [(log, sheets_of(log.source.table_log.entries)) for log in logs if log.source.table_log]
    links = []
    for section in event.sections:
        found = (_best_link(event, section, log, by_letter) for log, by_letter in sheets)
        links += _without_repeats([link for link in found if link])
    return links


def join_section(event: Event, section: Section, sheet: Sheet) -> tuple[Meeting, ...]:
    pairs = {entry.id: entry for entry in event.entries if entry.section == section.name}
    boards = (board for group in event.groups if section.name in group.sections for board in group.boards)
    return tuple(meetings(boards, section, pairs, sheet))


def _best_link(event: Event, section: Section, log: Neighbour, sheets: dict[str, Sheet]) -> SectionLog | None:
    """Try the section of the same letter, then the others.

    Sections that play the same deals often have the same scores, so another letter must agree better.
    """
    others = [letter for letter in sheets if letter != section.name]
    for letter in [section.name, *others] if section.name in sheets else others:
        link = SectionLog(log, letter, sheets[letter], section, join_section(event, section, sheets[letter]))
        sure = log.meant and (letter == section.name or len(sheets) == len(event.sections) == 1)
        least = _LEAST_AGREEING if sure else _LEAST_AGREEING_FROM_AFAR
        share = _LEAST_SHARE if letter == section.name else 0.8
        if link.agreeing >= max(least, share * link.compared):
            return link
    return None


def _without_repeats(links: list[SectionLog]) -> list[SectionLog]:
    """A file that was started after a crash adds contracts. A backup taken during the game adds none.

    A BWS may add leads to the contracts of a page, which has none.
    """
    if len(links) < 2:
        return links
    links.sort(
        key=lambda link: (-link.agreeing, -len(_supplied(link)), -link.log.named, link.log.source.digest)
    )
    kept = []
    covered: set[object] = set()
    for link in links:
        supplied = _supplied(link)
        if supplied - covered:
            kept.append(link)
            covered |= supplied
    return kept


def _supplied(link: SectionLog) -> set[object]:
    return {(m.key, part) for m in link.meetings if m.agrees for part in known_parts(m.entry.play)}
