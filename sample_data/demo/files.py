"""The demo club's folder, as paths and their bytes."""

from collections.abc import Iterator

from acblmerge.exports.pbn import write_pbn
from acblmerge.model.events import Kind
from acblmerge.support.store import Store
from sample_data.demo import pictures, showpiece
from sample_data.demo.deals import Tables, analysed
from sample_data.demo.members import HIDDEN, MISSPELT, NON_MEMBER, REGULARS, WOMEN
from sample_data.demo.season import HOWELL, Session
from sample_data.writers.bws import bws_name, write_bws
from sample_data.writers.game_file import game_file_name, write_game_file
from sample_data.writers.pdf import write_hand_record

Files = dict[str, bytes]

SETTINGS = f"""\
# An invented club. `acblmerge init` writes a club.yaml that explains every setting.
format: 1
name: Quillhaven Bridge Club
logo: logo.png
color: "{pictures.CLUB_COLOR}"
site_address: https://quillhaven.example.org/results/
# This key is public, so it is fit only for the demo.
key: d3e0a1c47b95f2686c1e9b04a7f35d82
photos: photos
show_masterpoints: true
publish_pdf: true
hide:
  - {HIDDEN}
aliases:
  {MISSPELT}: {NON_MEMBER}
series:
  - name: Winter Ladder
    start: 2025-12-01
    end: 2026-02-28
    games: Monday afternoon open
    best: 8
    by: partnership
  - name: Thursday Cup
    start: 2026-03-01
    end: 2026-05-31
    games: Thursday evening
    best: 4
notice:
  text: New lessons start on the first Tuesday of every month.
pages: pages
links:
  Find a partner: https://quillhaven.example.org/partners
time_zone: America/Los_Angeles
schedule:
  weekly:
    - Monday 12:30 pm Open Pairs
    - Monday 12:30 pm 299er Pairs
    - Thursday 7 pm Open Pairs
  extra:
    - 2026-12-31 1 pm Year's End Party
  cancelled:
    - 2026-11-26 Thanksgiving
    - 2026-12-31 7 pm New Year's Eve
"""
_CAMERA_SHY = ("Otis Kettleburgh", "Doris Applewend", "Gus Papadrellis")


def picture_files() -> Files:
    """The hidden player has a photo too, which must not be published."""
    files = {"logo.png": pictures.logo()}
    for player in (player for pair in REGULARS for player in pair):
        if player.number and player.name not in _CAMERA_SHY:
            files[f"photos/{player.number}.jpg"] = pictures.portrait(player.name, woman=player.name in WOMEN)
    return files


def session_files(session: Session, tables: Tables, store: Store) -> Files:
    folder = f"games/{session.events[0].heading.date}/{session.subfolder}".rstrip("/")
    return {f"{folder}/{name}": data for name, data in _named_files(session, tables, store)}


def _named_files(session: Session, tables: Tables, store: Store) -> Iterator[tuple[str, bytes]]:
    event = session.events[0]
    heading, group = event.heading, event.groups[0]
    yield game_file_name(heading), write_game_file(session.events, other_sessions=session.other_sessions)
    if not group.has_deals or session.subfolder:  # the other room has no Bridgemates, and shares the boards
        return
    if session.hand_record:
        solved = analysed(event, tables, store)
        yield f"{heading.date:%y%m%d}.pbn", write_pbn(solved, solved.groups[0])
    if heading.date == showpiece.DATE:
        title = f"{heading.club_name}, {heading.date:%B} {heading.date.day}, {heading.date.year}"
        yield f"{heading.date:%y%m%d}.pdf", write_hand_record(title, group.boards)
        yield bws_name(heading), write_bws(session.events, corrected_boards=[showpiece.CORRECTED_BOARD])
    elif heading.kind is Kind.PAIRS:
        yield bws_name(heading), write_bws(session.events, jet=4 if heading.date == HOWELL else 3)
