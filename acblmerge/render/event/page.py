"""The whole page as one finished view."""

from dataclasses import dataclass

import msgspec
from markupsafe import Markup
from msgspec import structs

from acblmerge.analysis.places import places
from acblmerge.model import paths
from acblmerge.model.cards import SEATS
from acblmerge.model.events import Event, Scoring
from acblmerge.model.phrases import board_list, counted, long_date, when
from acblmerge.render.event.boards import GroupView, group_view
from acblmerge.render.event.context import EventContext
from acblmerge.render.event.leaders import Leaders, leaders
from acblmerge.render.event.matches import Grid, grids
from acblmerge.render.event.names import Names
from acblmerge.render.event.notation import listed, sections_text
from acblmerge.render.event.scorecards import scorecards
from acblmerge.render.event.standings import Column, Standings, result_column, standings, strata_text
from acblmerge.render.event.strength import StrengthView, strength_view
from acblmerge.render.event.team_matches import TeamMatches, team_matches
from acblmerge.render.event.winners import Winner, award_summaries, winners

Links = tuple[tuple[str, str], ...]  # label and href

_POINTS_HEADINGS = {Scoring.IMPS: "IMPs", Scoring.TOTAL_POINTS: "Points", Scoring.UNKNOWN: "Points"}


@dataclass(frozen=True, slots=True)
class PageView:
    event: Event
    context: EventContext
    title: str
    description: str
    name: str
    facts: tuple[str, ...]
    held_notice: str
    help_url: str
    downloads: tuple[tuple[str, Links], ...]  # under a heading for each set of deals
    noun: str  # Pair, Team or Player
    result: Column
    points_heading: str
    strength: StrengthView | None
    leaders: Leaders
    winners: tuple[Winner, ...]
    awards: dict[str, tuple[str, str]]  # by entry id
    strata: str
    standings: tuple[Standings, ...]
    grids: tuple[Grid, ...]
    matches: TeamMatches | None
    groups: tuple[GroupView, ...]
    has_deals: bool
    has_photos: bool
    script_data: Markup


def page_view(event: Event, context: EventContext, *, in_site: bool) -> PageView:
    root = "../" if in_site else ""
    names = Names(event, context, root=root, in_site=in_site)
    placed = places(event)
    name = event.heading.name or "Results"
    site_help = root + paths.HELP if in_site else ""
    points_heading = _POINTS_HEADINGS.get(event.board_scoring, "MP")
    awarded = winners(event, names)
    data = {
        "pointsHeading": points_heading,
        "boards": {
            f"{board.number}{event.anchor_suffix(group)}": {
                "number": board.number,
                "dealer": board.dealer,
                "vulnerable": board.vulnerability,
                "hands": board.deal and {seat: board.deal.hand(seat).suits for seat in SEATS},
            }
            for group in event.groups
            for board in group.boards
        },
        **scorecards(event, names, placed)._asdict(),
        "tips": {key: {k: v for k, v in structs.asdict(tip).items() if v} for key, tip in names.tips.items()},
    }
    return PageView(
        event=event,
        context=context,
        title=context.title or f"{name}, {long_date(event.heading.date)}",
        description=_description(event, names, awarded),
        name=context.title or name,
        facts=_facts(event, names),
        held_notice=_held_notice(event),
        help_url=site_help if context.help_url is None else context.help_url,
        downloads=_downloads(event, context, in_site=in_site),
        noun=names.noun,
        result=result_column(event),
        points_heading=points_heading,
        strength=strength_view(event.field_strength) if event.field_strength else None,
        leaders=leaders(event, names, placed),
        winners=awarded if context.show_winners else (),
        awards=award_summaries(event),
        strata=strata_text(event),
        standings=standings(event, names, placed),
        grids=grids(event, names, placed),
        matches=team_matches(event, names),
        groups=tuple(group_view(event, group, names, context) for group in event.groups if group.boards),
        has_deals=any(group.has_deals for group in event.groups),
        has_photos=any(tip.photo for tip in names.tips.values()),
        script_data=_script_json(data),
    )


def _facts(event: Event, names: Names) -> tuple[str, ...]:
    heading = event.heading
    facts = (
        event.heading.club_name,
        f"Session {heading.session_number} of {heading.session_count}" if heading.session_count > 1 else "",
        counted(len(event.entries), names.noun.lower()),
        "With handicaps" if event.handicapped else "",
        event.rating,
    )
    return tuple(filter(None, facts))


def _held_notice(event: Event) -> str:
    if held := event.held_boards if any(event.boards()) else ():
        return f"{board_list(held).capitalize()} may still be played, and will appear here later."
    return "The boards will appear here when the director releases them." if event.held_boards else ""


def _description(event: Event, names: Names, awarded: tuple[Winner, ...]) -> str:
    text = f"{when(event.heading)}. Results for {counted(len(event.entries), names.noun.lower())}."
    if awarded and awarded[0].label.players and awarded[0].result.endswith("%"):
        best = awarded[0]
        text += f" {listed(player.text for player in best.label.players)} scored {best.result}."
    return text


def _downloads(event: Event, context: EventContext, *, in_site: bool) -> tuple[tuple[str, Links], ...]:
    pdf: Links = (("PDF", context.pdf),) if context.pdf else ()
    if context.downloads is not None or not in_site:
        links = (*(context.downloads or ()), *pdf)
        return (("Download", links),) if links else ()
    sections_by_stem: dict[str, tuple[str, ...]] = {}
    for sections, stem in event.hand_files().items():
        sections_by_stem[stem] = sections_by_stem.get(stem, ()) + sections
    sets = [
        (sections_text(sections), tuple((kind.upper(), f"{stem}.{kind}") for kind in ("pbn", "gib", "lin")))
        for stem, sections in sections_by_stem.items()
    ]
    if len(sets) == 1:
        return (("Download hands", sets[0][1] + pdf),)
    return (
        *((f"{title} hands", links) for title, links in sets),
        *((("Download hands", pdf),) if pdf else ()),
    )


def _script_json(data: object) -> Markup:
    # With no "<" in it, no name can end the script element or open a comment.
    return Markup(msgspec.json.encode(data, enc_hook=str).decode("utf-8").replace("<", "\\u003c"))
