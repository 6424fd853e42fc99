import io
import json
import re
import zipfile
from dataclasses import replace

import pytest
from msgspec import structs
from PIL import Image

from tests.support.running import (
    QUICK,
    address,
    contents,
    new_club,
    ok,
    run,
    save,
    set_up,
    showpiece_files,
    small_game,
)


def member(event):
    return next(
        p
        for entry in event.entries
        for p in entry.players
        if p.number and p.name.isascii() and "'" not in p.name
    )


def photograph(club, player):
    (club / "photos").mkdir(exist_ok=True)
    exif = Image.Exif()
    exif[0x010E] = "taken at home"
    exif[0x0112] = 6  # lying on its side
    Image.new("RGB", (1500, 1200), "teal").save(
        club / "photos" / f"{player.number}.JPG", exif=exif, comment=player.number
    )


def everything_in(site):
    files = contents(site)
    for name in [name for name in files if name.endswith(".xlsx")]:
        book = zipfile.ZipFile(io.BytesIO(files[name]))
        files[name] = b"\n".join(map(book.read, book.namelist()))
    return b"\n".join(name.encode() + b"\n" + data for name, data in files.items())


def test_numbers_photos_holdings_and_inputs_stay_private_by_default(tmp_path, unsolved):
    event = small_game()
    club = new_club(tmp_path / "club", "lead_analysis: false")
    photograph(club, member(event))
    ok("add", save(tmp_path / "in", event), *showpiece_files(tmp_path / "in").values(), cwd=club)
    numbers = {player.number.encode() for entry in event.entries for player in entry.players if player.number}
    assert numbers.isdisjoint(re.findall(rb"\b[0-9]{7}\b", everything_in(club / "site")))
    suffixes = {name.rpartition(".")[2] for name in contents(club / "site")}
    assert suffixes == {"html", "css", "js", "json", "tsv", "pbn", "gib", "lin", "xlsx"}


def test_a_photo_is_resized_turned_upright_stripped_and_renamed(tmp_path):
    event = small_game()
    club = new_club(tmp_path / "club", QUICK + "photos: photos")
    photograph(club, member(event))
    ok("add", save(tmp_path / "in", event), cwd=club)
    [(name, data)] = contents(club / "site" / "photos").items()
    assert Image.open(io.BytesIO(data)).size == (240, 300)
    assert b"taken at home" not in data
    assert member(event).number.encode() not in everything_in(club / "site")
    assert name.encode() in (club / "site" / address(2) / "index.html").read_bytes()


def test_a_damaged_photo_is_named_and_left_out(tmp_path):
    event = small_game()
    club = new_club(tmp_path / "club", QUICK + "photos: .")
    (club / f"{member(event).number}.jpg").write_bytes(b"not a picture")
    assert (
        f"{member(event).number}.jpg cannot be read" in ok("add", save(tmp_path / "in", event), cwd=club).err
    )
    assert not (club / "site" / "photos").exists()


def test_a_hidden_player_vanishes_from_past_games_too(tmp_path):
    player = member(small_game())
    club = new_club(tmp_path / "club", "photos: photos\nshow_masterpoints: true\nsite_address: example.org")
    photograph(club, player)
    for day in (2, 3, 4):
        save(tmp_path / "in", replace(small_game(day), director=player.name))
    ok("add", tmp_path / "in", cwd=club)
    [photo] = contents(club / "site" / "photos")
    assert player.last_name.encode() in everything_in(club / "site")

    cup = f"{player.name} Cup"
    set_up(
        club,
        f"hide:\n  - {player.number}\n"
        f"series: [{{name: {cup}, named: {cup}, start: 2026-01-01, end: 2026-12-31}}]\n"
        f"schedule: {{weekly: [Monday 1 pm {cup}], extra: [2026-03-01 1 pm {cup}], "
        f"cancelled: [2026-03-02 {cup}]}}",
    )
    said = ok("build", cwd=club).out
    site = everything_in(club / "site")
    assert player.last_name.encode() not in site
    assert b"races/series/2026-name-withheld-cup.html" in site
    assert photo.removesuffix(".jpg").encode() not in site
    assert not re.search(rb"hidden-[0-9]", site)
    assert f"photos/{photo}" in said.partition("Delete from the website")[2]


def test_building_a_clubs_games_from_elsewhere_still_hides_its_players(tmp_path):
    player = member(small_game())
    club = new_club(tmp_path / "club", QUICK + f"hide: [{player.number}]")
    save(club / "games", small_game())
    for command in ("build", "season"):
        ok(command, club / "games", "-o", tmp_path / command, cwd=tmp_path)
        assert player.last_name.encode() not in everything_in(tmp_path / command)


def test_a_misspelt_setting_publishes_nothing(tmp_path):
    club = new_club(tmp_path / "club", "hyde: [Ann Abel]")
    result = run("add", save(tmp_path / "in", small_game()), cwd=club)
    assert (result.status, contents(club / "site")) == (1, {})
    assert "Did you mean `hide`?" in result.err


def test_held_hands_and_their_pdf_wait_for_release(tmp_path):
    club = new_club(tmp_path / "club", QUICK + "publish_pdf: true")
    files = showpiece_files(tmp_path / "in")
    ok("add", *files.values(), "--hold-hands", cwd=club)
    [folder] = (club / "site").glob("20*-a")
    assert sorted(contents(folder)) == ["index.html", "results.json"]
    results = json.loads((folder / "results.json").read_bytes())
    assert (results["boards"], bool(results["pairs"])) == ([], True)
    assert b"board_results" not in (folder / "index.html").read_bytes()

    ok("add", *files.values(), cwd=club)
    assert not (folder / "hands.pbn").exists(), "a correction does not release them"
    ok("release", folder.name[:10], cwd=club)
    assert (folder / "hands.pdf").read_bytes() == files[".pdf"].read_bytes()
    assert (folder / "hands.pbn").exists()


def test_nothing_on_a_held_games_site_depends_on_its_boards(tmp_path):
    """The same standings with every result moved to another board give the same site."""
    game = small_game(tables=5)
    [group] = game.groups
    moved = [
        structs.replace(a, results=b.results) for a, b in zip(group.boards, group.boards[::-1], strict=True)
    ]
    sites = []
    for name, event in (
        ("as-played", game),
        ("moved", replace(game, groups=(replace(group, boards=(*moved,)),))),
    ):
        club = new_club(tmp_path / name, "")
        (club / "club.yaml").write_text("key: same", encoding="utf-8")
        ok("add", save(tmp_path / f"{name}-in", event), "--hold-hands", cwd=club)
        sites.append({path: data for path, data in contents(club / "site").items() if "manifest" not in path})
    assert sites[0] == sites[1]


def test_a_hidden_name_leaves_the_events_name_and_the_directors_line(tmp_path):
    player = member(small_game())
    event = replace(small_game(name=f"{player.name}'s Game"), director=f"{player.name}/Al")
    club = new_club(tmp_path / "club")
    ok("add", save(tmp_path / "in", event), save(tmp_path / "in", small_game(3, seed=5)), cwd=club)
    set_up(club, f"hide: [{player.number}, Nobody Whatever]")
    assert "Nobody Whatever" in ok("release", cwd=club).err, "a new entry that matches nobody is pointed out"
    assert player.last_name.encode() not in everything_in(club / "site")


@pytest.mark.parametrize("change", ["alias", "edit", "holdings off"])
def test_a_damaged_games_page_does_not_go_or_stay_in_silence(tmp_path, change):
    club = new_club(tmp_path / "club", QUICK + "hide: [Ann Abel]\nshow_masterpoints: true")
    game = save(club / "games", small_game())
    ok("build", cwd=club)
    game.write_bytes(game.read_bytes()[:3000])
    if change == "alias":
        set_up(club, f"aliases:\n  {member(small_game()).name}: Ann Abel")
    elif change == "edit":
        (club / "site" / address(2) / "results.json").unlink()
    else:
        settings = club / "club.yaml"
        settings.write_bytes(settings.read_bytes().replace(b"masterpoints: true", b"masterpoints: false"))
    assert "[page-withdrawn]" in run("build", cwd=club).err
    assert not (club / "site" / address(2)).exists()
