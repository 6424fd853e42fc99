"""One run of the classic command: read, merge, analyse, make every file, and only then write."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from acblmerge.analysis.strength import with_strength
from acblmerge.build.people import People
from acblmerge.build.solving import analysed
from acblmerge.classic import members
from acblmerge.classic.data_dump import write_data_dump
from acblmerge.classic.downloads import (
    HAND_FORMATS,
    add_hand_files,
    hand_file,
    hands_as_event,
    local_pdf,
    pdf_link,
    without_false_date,
)
from acblmerge.classic.flags import Flags, note_retired
from acblmerge.classic.inputs import Inputs, is_game_file
from acblmerge.classic.names import file_name, with_ending
from acblmerge.classic.outputs import Outputs, same_file
from acblmerge.classic.text import encoded, report_text, standings_text
from acblmerge.club.folder import Club
from acblmerge.merge.assemble import assemble
from acblmerge.model.events import Event
from acblmerge.model.phrases import event_name, listed
from acblmerge.model.sources import Source
from acblmerge.publish.last_check import check_names_nobody_hidden
from acblmerge.render.event.context import EventContext
from acblmerge.render.event.files import render_event_page
from acblmerge.render.theme import Look, Theme
from acblmerge.settings.values import Settings
from acblmerge.support.problems import InputError, Problems, Progress
from acblmerge.support.text import decode_text

_NEED_RESULTS = {"r", "b", "o", "txt", "dm"}


@dataclass(frozen=True, slots=True)
class Made:
    written: list[Path]
    page: bytes = b""  # for standard output


def run_classic(flags: Flags, problems: Problems, progress: Progress, club: Club | None = None) -> Made:
    """Do what the flags ask. `club` is the one in whose folder it is run."""
    note_retired(flags, problems)
    if "h" in flags and flags.keys() & HAND_FORMATS.keys() and not flags.keys() & _NEED_RESULTS:
        return _Run(flags, problems, progress).convert_hands()
    return _Run({"r": "", **flags}, problems, progress).make_pages(club)


class _Run:
    def __init__(self, flags: Flags, problems: Problems, progress: Progress) -> None:
        self._flags = flags
        self._problems = problems
        self._progress = progress
        self._inputs = Inputs(flags, problems)

    def convert_hands(self) -> Made:
        source = self._inputs.hands()
        assert source
        self._problems.extend(source.problems)
        [event] = self._analysed([hands_as_event(source)])
        outputs = Outputs(self._inputs.paths, self._problems)
        for flag in HAND_FORMATS:
            if flag in self._flags:
                data = hand_file(flag, event, event.groups[0], self._flags)
                outputs.add(flag, file_name(self._flags, flag), without_false_date(data))
        return Made(outputs.write())

    def make_pages(self, club: Club | None) -> Made:
        flags, inputs, problems = self._flags, self._inputs, self._problems
        results = inputs.results()
        head, header, footer = map(inputs.inserted_html, ("ih", "isb", "ieb"))
        theme = Theme(Look(head_html=head, header_html=header, footer_html=footer, self_contained=True))
        events = self._analysed(self._with_members(self._merged(results), results))
        people = self._people(events, results, club)
        outputs = Outputs(filter(None, (*inputs.paths, local_pdf(flags))), problems)
        shown = [members.without_hidden(event, people) for event in events]
        text_link = self._add_text(shown, results, outputs)
        page = b""
        for position, event in enumerate(events):
            ending = f"-{event.address.rpartition('-')[2]}" if position else ""
            links = [*add_hand_files(shown[position], ending, flags, outputs, problems), *text_link]
            if "dm" in flags:
                dump = self._lines(write_data_dump(shown[position], with_numbers="cgip" in flags))
                outputs.add("dm", with_ending(file_name(flags, "dm"), ending), dump)
            context = self._context(event, people, links, first=not position)
            html = self._lines(render_event_page(theme, people.published_event(event), context))
            if "o" in flags:
                self._add_page(event, html, ending, outputs)
            else:
                page = html
        check_names_nobody_hidden(
            [*outputs.contents(), ("The page", page)], people.hidden.names, people.shown_names
        )
        return Made(outputs.write(), page)

    def _merged(self, results: Source) -> list[Event]:
        sources = filter(None, (results, self._inputs.hands(), self._inputs.table_log(results)))
        assembly = assemble(sources, trust_hands="trust-hands" in self._flags, together=True)
        self._problems.extend(assembly.all_problems)
        # In the file's own order, so that the same event has the plain names every week.
        order = [event.address for event in results.events]
        events = sorted((e for g in assembly.games for e in g.events), key=lambda e: order.index(e.address))
        if not events:
            raise InputError("no-event", f"{results.path} holds no event to show. Score the game first.")
        if len(events) > 1 and "o" not in self._flags:
            self._problems.warn(
                "events-left-out",
                f"{results.path} holds {len(events)} events, and standard output takes one page. Add -o to "
                f"get a page for {listed([event.heading.name for event in events[1:]])} too.",
            )
            return events[:1]
        return events

    def _with_members(self, events: list[Event], results: Source) -> list[Event]:
        if game_file := self._inputs.game_file_events(results):
            events = [members.with_members(event, game_file, self._problems) for event in events]
        if is_game_file(results) or game_file:
            members.check_holdings(game_file or events, self._flags, self._problems)
        return [with_strength(event) for event in events] if "fs" in self._flags else events

    def _analysed(self, events: list[Event]) -> list[Event]:
        return analysed(events, Settings(), self._problems, self._progress) if "dd" in self._flags else events

    def _people(self, events: Sequence[Event], results: Source, club: Club | None) -> People:
        people = members.people_in(events, self._flags, club, self._problems)
        if "fc" in self._flags and (
            folder := members.faces_folder(self._flags, results.path, self._problems)
        ):
            members.embed_faces(people, folder, self._problems)
            self._inputs.paths += folder.iterdir()
        return people

    def _add_text(self, events: Sequence[Event], results: Source, outputs: Outputs) -> list[tuple[str, str]]:
        href = ""
        if "txt" in self._flags:
            path = file_name(self._flags, "txt")
            # A report cuts and abbreviates names in too many ways for one to be taken out.
            hides_someone = any(p.hidden for event in events for e in event.entries for p in e.players)
            report = "" if is_game_file(results) or hides_someone else decode_text(results.path.read_bytes())
            text = report_text(report) if report else standings_text(events)
            if text == report and same_file(path, results.path):
                path = results.path
                self._problems.note(
                    "report-is-text", f"-txt writes nothing: {path} is plain text, and the page links to it."
                )
            else:
                path = outputs.add("txt", path, self._lines(encoded(text)))
            href = quote(path.name)
        href = self._flags.get("txturl") or href
        return [("Text", href)] if href else []

    def _context(
        self, event: Event, people: People, links: Sequence[tuple[str, str]], *, first: bool
    ) -> EventContext:
        flags = self._flags
        title = flags.get("t", "")
        return EventContext(
            pdf=pdf_link(flags, self._problems),
            downloads=tuple(links),
            help_url="" if "nohurl" in flags else flags.get("hurl", ""),
            title=title if first or not title else f"{title}: {event.heading.name}",
            overall_url=flags.get("mssurl", ""),
            show_winners="w" in flags,
            american_results="as" in flags,
            table_marker="tm" in flags,
            name_links=members.name_links(event, people, flags["cgip"]) if flags.get("cgip") else {},
        )

    def _add_page(self, event: Event, html: bytes, ending: str, outputs: Outputs) -> None:
        wanted = with_ending(file_name(self._flags, "o"), ending)
        path = outputs.add("o", wanted, html)
        if ending:
            self._problems.note("another-event", f"{event_name(event)} gets a page of its own: {path}.")
        if "iphone" in self._flags:
            # The club's site still links to this name, and its batch file still uploads it.
            outputs.add("iphone", wanted.with_name(f"{wanted.stem}_iPhone.htm"), html)

    def _lines(self, data: bytes) -> bytes:
        return data.replace(b"\n", b"\r\n") if "crlf" in self._flags else data
