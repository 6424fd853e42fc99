"""Every page of a site, each with the inputs that it depends on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from acblmerge.analysis.analyser import Analyser
from acblmerge.build.fingerprints import fingerprint
from acblmerge.build.people import People
from acblmerge.build.pieces import Pieces
from acblmerge.build.shelf import Listing, without_deals
from acblmerge.model import paths
from acblmerge.model.summaries import Summary
from acblmerge.render.club.neighbours import event_contexts
from acblmerge.render.club.pages import render_club_pages
from acblmerge.render.club.players import Career, careers, render_player, render_year
from acblmerge.render.event import render_event
from acblmerge.render.event.context import EventContext
from acblmerge.render.theme import Theme
from acblmerge.settings.values import Settings
from acblmerge.support.problems import Problems

Progress = Callable[[str, int, int], None]  # what is being done, how many are done, of how many
_PDF = "hands.pdf"
_WORTH_A_BAR = 5  # fewer events than this are rendered in a blink


@dataclass(frozen=True, slots=True)
class Pages:
    settings: Settings
    people: People
    theme: Theme
    analyser: Analyser
    pieces: Pieces
    problems: Problems
    progress: Progress

    def make_all(self, listings: Sequence[Listing], kept: Sequence[Summary]) -> list[Listing]:
        """Make the pages of `listings`, and list the `kept` games too. Return those that were rendered."""
        summaries = [self.people.published_summary(listing.summary) for listing in listings]
        listed = sorted([*summaries, *kept], key=lambda summary: summary.heading.order)
        # What each event contributes to any page: its own files, and who its players are known to be.
        seat = cache(repr)
        marks = {
            summary.address: fingerprint(
                listing.shelf.fingerprint, summary.heading, [seat(s.players) for s in summary.standings]
            )
            for listing, summary in zip(listings, summaries, strict=True)
        }
        contexts = event_contexts(listed)
        rendered = []
        for done, listing in enumerate(listings, 1):
            if self._make_event(listing, contexts[listing.address], marks[listing.address]):
                rendered.append(listing)
                if len(rendered) >= _WORTH_A_BAR:
                    self.progress("Making pages", done, len(listings))
        everyone = careers(summaries)
        for career in everyone:
            self._make_career(career, marks)
        everything = fingerprint(list(marks.values()))
        self.pieces.make(("club", everything, kept), partial(render_club_pages, listed, everyone, self.theme))
        if self.settings.season.enabled:
            self.pieces.make((everything, self.settings.season), partial(self._season, summaries))
        if self.settings.field.enabled:
            self.pieces.make((everything, self.settings.field), partial(self._field, summaries))
        return rendered

    def _make_career(self, career: Career, marks: dict[str, str]) -> None:
        player = career.player
        own = [marks[game.summary.address] for game in career.games]
        self.pieces.make((player.person, own), partial(render_player, career, self.theme))
        for year, games in career.earlier_years():
            inputs = (player.person, player.name, year, [marks[game.summary.address] for game in games])
            self.pieces.make(inputs, partial(render_year, player, year, games, self.theme))

    def _make_event(self, listing: Listing, context: EventContext, mark: str) -> bool:
        if self.settings.publish_pdf and listing.pdf:
            context = replace(context, pdf=_PDF)
        inputs = (mark, context, self.settings.lead_analysis, self.people.hidden_names)
        return self.pieces.make(
            inputs, partial(self._event, listing, context), lambda: self.analyser.complete
        )

    def _event(self, listing: Listing, context: EventContext) -> paths.Files:
        event = self.people.published_event(listing.shelf.event(listing.address))
        event = self.analyser.analyse(without_deals(event) if event.hands_held else event, self.problems)
        files = render_event(event, context, self.theme)
        if context.pdf and listing.pdf:
            files[f"{listing.address}/{_PDF}"] = listing.pdf.read_bytes()
        return files

    # These two load numpy, which a build with nothing new should not wait for.
    def _season(self, summaries: Sequence[Summary]) -> paths.Files:
        from acblmerge.render.season.pages import render_season

        return render_season(summaries, self.settings.season, self.theme, standalone=False)

    def _field(self, summaries: Sequence[Summary]) -> paths.Files:
        from acblmerge.render.field.pages import render_field

        return render_field(summaries, self.settings.field, self.theme, standalone=False)
