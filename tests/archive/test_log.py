"""The log: what stands after computers have decided apart, and after its files are damaged."""

import datetime as dt
import hashlib
import shutil

import pytest

from acblmerge.archive.entries import (
    Accepted,
    BroughtBack,
    Filed,
    Held,
    Hidden,
    Noted,
    Released,
    Renamed,
    ShownAgain,
    Withdrawn,
)
from acblmerge.archive.log import SPARE, Log
from acblmerge.model.people import KnownAs
from acblmerge.support.problems import InputError

GAME = "2026-03-02-a"
ANN = KnownAs(("ann lee",), ("1234567",))


@pytest.fixture
def logs(tmp_path):
    """Two computers that agree that a game is filed, held and withdrawn, and that Ann is hidden."""
    one, two = Log(tmp_path / "one" / "games"), Log(tmp_path / "two" / "games")
    one.append([Filed(GAME, GAME, "first", "a.ACA"), Held(GAME), Withdrawn(GAME), Hidden("Ann", ANN)])
    two.take_in(one.files())
    return one, two


def exchange(one, two):
    one.take_in(two.files())
    two.take_in(one.files())
    assert one.state == two.state == Log(one.folder.parent).state
    return one.state


def test_a_later_decision_undoes_an_earlier_one_whatever_the_clocks_say(logs):
    logs[1].append([Released(GAME), BroughtBack(GAME), ShownAgain("Ann", ANN)], dt.datetime(2001, 1, 1))
    state = exchange(*logs)
    assert not (state.events[GAME].hold_hands or state.events[GAME].withdrawn or state.hidden)
    assert not state.conflicts


def test_of_two_decisions_made_apart_the_one_that_shows_less_counts(logs):
    one, two = logs
    one.append([Held(GAME), Withdrawn(GAME), Hidden("Ann", ANN)])
    two.append([*[Renamed(GAME, "Cup")] * 5, Released(GAME), BroughtBack(GAME), ShownAgain("Ann", ANN)])
    state = exchange(one, two)
    event = state.events[GAME]
    assert (event.hold_hands, event.withdrawn, event.name, state.hidden) == (True, True, "Cup", {"Ann": ANN})
    assert len(state.conflicts) == 3
    two.append([Released(GAME)])
    assert not exchange(one, two).events[GAME].hold_hands


def test_a_decision_follows_a_game_that_another_computer_has_given_a_new_date(logs):
    one, two = logs
    one.append([Filed(GAME, "2026-03-03-a", "second", "b.ACA", former_addresses=(GAME,))])
    two.append([Noted(GAME, 4, "Fouled")])
    [event] = exchange(one, two).events.values()
    assert (event.address, event.notes) == ("2026-03-03-a", ((4, "Fouled"),))


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: b"",
        lambda data: data[:-20],
        lambda data: bytes(len(data)),
        lambda data: data.splitlines(keepends=True)[0],
        lambda data: data.replace(b"Held", b"Hold"),
        lambda data: data.replace(b"\n", b"\r\n"),
    ],
)
@pytest.mark.parametrize("where", ["games/_log", SPARE])
def test_either_copy_of_a_file_mends_the_other(logs, harm, where):
    games = logs[0].folder.parent
    [path] = (games.parent / where).glob("*.log")
    path.write_bytes(harm(path.read_bytes()))
    log = Log(games)
    assert (log.state, log.damage) == (logs[0].state, set())


@pytest.mark.parametrize("lost", [b"Held", b"Hidden"])
def test_damage_that_cannot_be_mended_is_known_until_it_is_accepted(logs, lost):
    games = logs[0].folder.parent
    shutil.rmtree(games.parent / SPARE)
    [path] = logs[0].folder.iterdir()
    path.write_bytes(path.read_bytes().replace(lost, b"?"))
    Log(games).append([Renamed(GAME, "Cup")])
    log = Log(games)
    assert log.damage
    log.append(map(Accepted, log.damage))
    assert not Log(games).damage


def test_an_older_copy_of_the_whole_club_folder_that_is_put_back_undoes_nothing(logs, tmp_path):
    shutil.copytree(tmp_path / "one", tmp_path / "copy")
    logs[0].append([Renamed(GAME, "Cup")])
    shutil.copytree(tmp_path / "copy", tmp_path / "one", dirs_exist_ok=True)
    log = Log(tmp_path / "one" / "games")
    log.save()
    assert (log.state, len(list(tmp_path.glob(f"one/{SPARE}/*.log")))) == (logs[0].state, 1)


def test_a_club_folder_that_is_copied_whole_writes_a_file_of_its_own(logs, tmp_path):
    copy = Log(shutil.copytree(tmp_path / "one", tmp_path / "three") / "games")
    copy.append([Released(GAME)])
    logs[0].append([Renamed(GAME, "Cup")])
    assert (len(copy.files()), len(logs[0].files())) == (2, 1)


def test_a_kind_of_decision_from_a_later_release_is_refused(logs):
    text = b'{"format":1,"decision":{"kind":"Embargoed"}}'
    with pytest.raises(InputError, match="newer acblmerge"):
        logs[0].take_in({"other.log": hashlib.sha256(text).hexdigest()[:16].encode() + b" " + text})
