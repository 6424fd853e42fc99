import json
import re
from collections import Counter
from io import BytesIO

import pytest
import yaml
from PIL import Image, ImageChops, ImageStat

from acblmerge.analysis.careers import careers
from acblmerge.analysis.races import Period, run_races
from acblmerge.analysis.series import series_games
from acblmerge.build.people import People
from acblmerge.merge.assemble import assemble
from acblmerge.merge.repeats import repeated_deals
from acblmerge.model.boards import Mark
from acblmerge.model.cards import STRAINS, Side
from acblmerge.model.contracts import LeadCheck, PassOut, Play, check_lead
from acblmerge.model.events import Kind
from acblmerge.model.summaries import summarise
from acblmerge.readers.sources import read_source
from acblmerge.render.club.namesakes import namesake_notes
from acblmerge.settings.read import read_settings
from acblmerge.support.store import Store
from sample_data.demo import deals, members, pictures, season
from sample_data.demo.files import SETTINGS, session_files
from sample_data.make import CLUB

GAME_FILES = sorted(path for path in (CLUB / "games").rglob("*") if path.is_file())


@pytest.fixture(scope="module")
def tables():
    return deals.tables_in(CLUB)


@pytest.fixture(scope="module")
def assembly():
    return assemble([read_source(path) for path in GAME_FILES])


@pytest.fixture(scope="module")
def events(assembly):
    return [event for game in assembly.games for event in game.events]


@pytest.fixture(scope="module")
def showpiece(assembly, tables):
    return deals.analysed(assembly.games[-1].events[0], tables, Store.default())


def on(events, date):
    return [event for event in events if event.heading.date == date]


def players(events):
    return [player for event in events for entry in event.entries for player in entry.players]


def test_the_committed_files_are_what_the_script_makes(tables):
    def comparable(name, data):
        # A hand record names the version that wrote it.
        return re.sub(rb"%Creator.*", b"", data) if name.endswith(".pbn") else data

    made = {}
    for session in season.season(tables):
        made |= session_files(session, tables, Store.default())
    committed = {path.relative_to(CLUB).as_posix(): path.read_bytes() for path in GAME_FILES}
    assert sorted(made) == sorted(committed)
    stale = [name for name in made if comparable(name, made[name]) != comparable(name, committed[name])]
    assert stale == [], "run python -m sample_data.make"
    assert (CLUB / "club.yaml").read_text(encoding="utf-8") == SETTINGS


def test_the_committed_pictures_look_like_those_the_script_draws():
    player = members.REGULARS[0][0]
    drawn = {
        "logo.png": pictures.logo(),
        f"photos/{player.number}.jpg": pictures.portrait(player.name, woman=True),
    }
    for name, data in drawn.items():
        with Image.open(CLUB / name) as committed:
            difference = ImageChops.difference(committed, Image.open(BytesIO(data)))
        assert max(ImageStat.Stat(difference).mean) < 2


def test_the_two_made_deals_have_their_true_tricks(tables):
    made = (deals.NOBODY_MAKES, deals.EVERYONE_MAKES_1NT)
    others = {deal: table for deal, table in tables.items() if deal not in made}
    assert deals.complete_tables(others, Store.default()) == tables


def test_every_file_is_used_without_a_warning(assembly, events):
    problems = [*assembly.problems, *(problem for game in assembly.games for problem in game.problems)]
    assert [problem.message for problem in problems if problem.severity != "note"] == []
    assert repeated_deals([summarise(event) for event in events]) == {}
    used = {c.source.path for game in assembly.games for c in game.companions}
    assert used | {game.results.path for game in assembly.games} == set(GAME_FILES)


def test_the_demo_solves_little(events, showpiece):
    # A table of nothing but sixes and sevens looks like a placeholder, and is checked.
    unsolved = {board.deal for event in events for board in event.boards() if not board.given_table}
    assert unsolved <= {None, deals.EVERYONE_MAKES_1NT}
    with_leads = {
        event.address
        for event in events
        for board in event.boards()
        if any(isinstance(result.play, Play) and result.play.lead for result in board.results)
    }
    assert with_leads == {showpiece.address}


def test_the_showpiece_has_every_kind_of_result(showpiece):
    results = [(board, result) for board in showpiece.boards() for result in board.results]
    scores = {(result.ns.score, result.ew.score) for _, result in results}
    assert {(Mark.AVERAGE_PLUS, Mark.AVERAGE_MINUS), (Mark.AVERAGE_PLUS, -200)} <= scores
    assert any(result.play == PassOut() for _, result in results)
    plays = [(board.deal, result.play) for board, result in results if isinstance(result.play, Play)]
    checks = Counter(check_lead(deal, play.declarer, play.lead) for deal, play in plays)
    assert (checks[LeadCheck.PARTNER], checks[LeadCheck.WRONG]) == (3, 2)


def test_the_showpiece_has_strata_a_tie_and_an_adjustment(showpiece):
    entries = showpiece.entries
    assert {entry.stratum for entry in entries} == set("ABC")
    assert {award.basis[0] for entry in entries for award in entry.awards} == {"S", "O"}
    assert any(rank.last > rank.first for entry in entries if entry.awards for rank in entry.overall_ranks)
    assert any(entry.adjustment for entry in entries)


def test_the_showpiece_has_every_kind_of_deal(showpiece):
    boards = list(showpiece.boards())
    assert any("" in hand.suits for board in boards for hand in board.deal.hands)
    makes = {
        tuple(sorted(board.analysis.table.tricks(seat, strain) for seat in side.seats))
        for board in boards
        for side in Side
        for strain in STRAINS
    }
    assert (6, 7) in makes
    assert any(6 < fewer < more for fewer, more in makes)
    pars = [board.analysis.par for board in boards]
    assert any(found.contract.doubling for par in pars for found in par.contracts)
    assert {0, 1, 2} <= {len(par.contracts) for par in pars}
    assert any(
        par.ns_score and par.if_other_side_opens.ns_score == -par.ns_score
        for par in pars
        if par.if_other_side_opens
    )


def test_the_season_has_every_kind_of_game(events):
    assert all(entry.carryover for entry in on(events, season.TWO_SESSIONS)[1].entries)
    (sections,) = on(events, season.TWO_SECTIONS)
    assert (sections.groups[0].sections, len(sections.entries)) == (("A", "B"), 27)
    assert on(events, season.HOWELL)[0].sections[0].one_winner
    assert {r.foul_group for b in on(events, season.FOULED_BOARD)[0].boards() for r in b.results} == {0, 1, 2}
    assert on(events, season.LATE_PLAY)[0].provisional
    main, limited = on(events, season.TWO_ROOMS)
    assert (
        [b.deal for b in main.boards()] == [b.deal for b in limited.boards()] == [*deals.TWO_ROOMS.values()]
    )


def test_the_swiss_has_a_fifth_player_a_three_way_a_bye_and_hands(events):
    (swiss,) = (event for event in events if event.heading.kind is Kind.TEAMS)
    assert max(len(team.players) for team in swiss.entries) == 5
    assert any(len(team.matches) > 4 for team in swiss.entries)
    assert any(match.opponent is None for team in swiss.entries for match in team.matches)
    assert swiss.groups[0].has_deals


def test_all_the_regular_partnerships_have_met(events):
    regulars = {frozenset(player.last_name for player in pair) for pair in members.REGULARS}
    met = set()
    for event in events:
        names = {entry.id: frozenset(p.last_name for p in entry.players) for entry in event.entries}
        meetings = ({names[r.ns.entry], names[r.ew.entry]} for board in event.boards() for r in board.results)
        met |= {frozenset(meeting) for meeting in meetings if meeting <= regulars}
    assert len(met) == 20 * 19 // 2


def test_the_settings_name_people_who_played(events):
    settings = yaml.safe_load(SETTINGS)
    named = {*settings["hide"], *settings["aliases"], *settings["aliases"].values()}
    assert named <= {player.name for player in players(events)}
    assert {path.stem for path in (CLUB / settings["photos"]).iterdir()} <= {
        p.number for p in players(events)
    }


def test_one_player_becomes_a_life_master(events):
    (number,) = {player.number for player in players(events) if player.name == members.NEW_LIFE_MASTER}
    lettered = "JKLMNOPQR"[int(number[0]) - 1] + number[1:]
    assert number.encode() in (CLUB / "games/2026-01-29/260129.ACE").read_bytes()
    assert lettered.encode() in (CLUB / "games/2026-04-13/260413.ACA").read_bytes()


def test_no_name_comes_from_the_corpus(corpus, events):
    expected = "".join(path.read_text(encoding="utf-8") for path in (corpus / "expected").rglob("*.json"))
    theirs = {json.loads(name) for name in re.findall(r'"name": ?("[^"]*")', expected)}
    assert len(theirs) > 1000
    assert theirs.isdisjoint(player.name for player in players(events))


def test_the_demo_shows_every_race(events):
    settings = read_settings(CLUB / "club.yaml")
    as_read = [summarise(event) for event in events]
    summaries = list(map(People(players(events), settings).published_summary, as_read))
    races = run_races(summaries, Period(2026), full=False)
    assert summaries[0].heading.date.year == 2025
    assert all((races.brackets, races.averages, races.big_games, races.slams, races.attendance))
    assert members.NEW_LIFE_MASTER in [each.key.player.name for each in races.improved]
    assert [len(series_games(summaries, rules)) for rules in settings.series] == [13, 6]
    assert len(namesake_notes(careers(summaries))) == 2
