"""Every race and total on the real games, against a calculation from the corpus's expected files."""

import csv
import datetime as dt
import json
import re
from collections import defaultdict
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from html import unescape

import pytest

from tests.support.races import race_tables
from tests.support.running import QUICK, broken_links, ok
from tests.support.seasons import table

# Law 77: undoubled and doubled slams, from 6♣ up.
SLAMS = {
    False: {920, 940, 980, 990, 1010, 1020, 1440, 1510, 1520,
            1090, 1190, 1210, 1230, 1310, 1330, 1630, 1770, 1790},
    True: {1370, 1390, 1430, 1440, 1460, 1470, 2140, 2210, 2220,
           1540, 1740, 1660, 1680, 1860, 1880, 2330, 2470, 2490},
}  # fmt: skip
VULNERABLE = {"ns": {2, 4, 5, 7, 10, 12, 13, 15}, "ew": {3, 4, 6, 7, 9, 10, 13, 0}}  # Law 2, modulo 16
TIMES = {"M": "morning", "A": "afternoon", "E": "evening"}
# The expected files have no strata. These are the limited games, with their limits.
LIMITS = {
    "Stratified Newcomer Pairs": 5, "Stratified 499r NAP Pairs": 500, "NAP Flight C Qualifying": 500,
    "Nlm": 750, "0-750": 750, "Monday Night NAP 0-750": 750, "Stratified 299er Pairs": 300,
    "Newcomer Pairs": 20,
}  # fmt: skip


@dataclass
class Seat:
    who: str
    name: str
    pair: int
    date: dt.date
    weekly: str
    percent: Decimal
    awards: list
    slams: int


def two_places(value):
    return str(Decimal(value).quantize(Decimal("0.01"), ROUND_HALF_UP))


def expected_seats(corpus, club):
    with (corpus / "expected" / "long-beach-numbers.tsv").open(encoding="utf-8") as file:
        numbers = {
            (r["file"], r["pair"]): (r["number1"], r["number2"]) for r in csv.DictReader(file, delimiter="\t")
        }
    seats = []
    files = (corpus / "expected" / "gamefiles" / club).iterdir()
    for path in sorted(files, key=lambda path: (path.name[:6], "MAE".index(path.stem[-1].upper()))):
        for event in json.loads(path.read_text(encoding="utf-8"), parse_float=Decimal):
            date = dt.date.fromisoformat(event["event"]["date"])
            limit = LIMITS.get(event["event"]["name"])
            if len(event["pairs"]) <= 6 and date.weekday() in (0, 2) and limit != 750:
                limit = 20 if date.weekday() else 5
            weekly = "-".join(
                map(str, filter(None, (f"{date:%A}".lower(), TIMES[path.stem[-1].upper()], limit)))
            )
            slams = defaultdict(int)
            for board in event["boards"]:
                for side in ("ns", "ew"):
                    for result in board["results"]:
                        made = SLAMS[board["number"] % 16 in VULNERABLE[side]]
                        played = str(result["ns_score"]).lstrip("-") == str(result["ew_score"]).lstrip("-")
                        slams[result[side]] += played and result[f"{side}_score"] in made
            for pair in event["pairs"]:
                names = [player["name"] for player in pair["players"]]
                own = numbers.get((f"{club}/{path.stem}", pair["id"]), ("", ""))
                seats += [
                    Seat(
                        number,
                        name,
                        len(seats),
                        date,
                        weekly,
                        pair["percent"],
                        pair["awards"],
                        slams[pair["id"]],
                    )
                    for number, name in zip(own, names, strict=True)
                    if number or not re.fullmatch(r"(guest|player)? ?\d*", name.lower())
                ]
    numbered = defaultdict(set)
    for seat in seats:
        numbered[seat.name].update(filter(None, [seat.who]))
    for seat in seats:
        seat.who = seat.who or (min(numbered[seat.name]) if len(numbered[seat.name]) == 1 else seat.name)
    return seats


def by_person(seats):
    people = defaultdict(list)
    for seat in seats:
        people[seat.who].append(seat)
    return list(people.values())


def points(seats, color=None):
    return sum(award["points"] for seat in seats for award in seat.awards if color in (None, award["color"]))


def ranked(lines):
    """Each line is a merit and its cells. Return the rows that a full ranking has, in a fixed order."""
    merits = [merit for merit, *_ in lines if merit]
    return sorted(
        (f"{1 + sum(m > merit for m in merits)}{'=' * (merits.count(merit) > 1)}", *map(str, rest))
        for merit, *rest in lines
        if merit
    )


def expected_races(seats):
    people = by_person(seats)
    colors = [c for c in ("black", "silver", "red", "gold") if points(seats, c)]
    races = defaultdict(list)
    for own in people:
        name, percents, slams = own[-1].name, [seat.percent for seat in own], sum(seat.slams for seat in own)
        by_color = [two_places(points(own, c)) if points(own, c) else "" for c in colors if len(colors) > 1]
        big = sum(percent >= 70 for percent in percents)
        races["masterpoints"].append((points(own), name, two_places(points(own)), *by_color))
        races["big-games"].append((big, name, big, f"{two_places(max(percents))}%"))
        races["slams"].append((slams, name, slams, len(own)))
        if len(set(map(len, people))) > 1:
            races["games"].append((len(own), name, len(own)))
    for weekly in {seat.weekly for seat in seats}:
        held = len({seat.date for seat in seats if seat.weekly == weekly})
        for own in people:
            percents = [seat.percent for seat in own if seat.weekly == weekly]
            if len(percents) >= 2 and 3 * len(percents) >= held:
                average = sum(percents) / len(percents)
                races[weekly].append((average, own[-1].name, f"{two_places(average)}%", len(percents)))
    return {anchor: rows for anchor, lines in races.items() if (rows := ranked(lines))}


def built(corpus, club, folder, settings):
    (folder / "club.yaml").write_text(f"{QUICK}{settings}", encoding="utf-8")
    ok("build", corpus / "gamefiles" / club, cwd=folder)
    return folder / "site"


@pytest.fixture(scope="module")
def long_beach(corpus, tmp_path_factory):
    """The site, and everyone's seats but for those of its leading winner, who is hidden."""
    seats = expected_seats(corpus, "long-beach-bridge")
    leader = max(by_person(seats), key=points)[0]
    series = "series: {name: Summer, start: 2017-06-13, end: 2017-08-05, best: 3}"
    settings = f"hide: [{leader.who}]\nfull_rankings: true\n{series}"
    site = built(corpus, "long-beach-bridge", tmp_path_factory.mktemp("long-beach"), settings)
    return site, [seat for seat in seats if seat.who != leader.who], leader


@pytest.mark.parametrize("month", [0, 6, 7, 8])
def test_every_race_of_long_beach(long_beach, month):
    site, seats, _ = long_beach
    tables = race_tables(site / "races" / "2017" / (f"{month:02}.html" if month else "index.html"))
    found = {anchor: sorted(own["rows"]) for anchor, own in tables.items() if "series" not in anchor}
    assert found == expected_races([seat for seat in seats if month in (0, seat.date.month)])


def test_a_series_at_long_beach(long_beach):
    site, seats, _ = long_beach
    lines = []
    for own in by_person(s for s in seats if dt.date(2017, 6, 13) <= s.date <= dt.date(2017, 8, 5)):
        best = sorted(seat.percent for seat in own)[-3:]
        average = sum(best) / len(best)
        lines.append(((len(best), average), own[-1].name, f"{two_places(average)}%", len(best), len(own)))
    [found] = race_tables(site / "races" / "series" / "2017-summer.html").values()
    assert sorted(found["rows"]) == ranked(lines)


def test_the_download_has_everyone_shown_who_won_any(long_beach):
    site, seats, _ = long_beach
    rows = table((site / "races" / "2017" / "masterpoints.tsv").read_bytes(), "page").values()
    expected = [(own[-1].name, two_places(points(own))) for own in by_person(seats) if points(own)]
    assert sorted((row["player"], row["masterpoints"]) for row in rows) == sorted(expected)


def player_figures(site):
    found = []
    for page in (site / "players").glob("????????????.html"):
        html = page.read_text(encoding="utf-8")
        figures = re.findall(r"<dt>(?:Games|Average|Best|Masterpoints)</dt><dd>(.*?)</dd>", html)
        listed = sum(map(Decimal, re.findall(r"<span>([\d.]+) masterpoints", html)))
        found.append((unescape(re.search("<h1>(.*?)</h1>", html)[1]), *figures, two_places(listed)))
    return sorted(found)


def expected_figures(seats):
    figures = []
    for own in by_person(seats):
        percents, won = [seat.percent for seat in own], two_places(points(own))
        average, best = (f"{two_places(each)}%" for each in (sum(percents) / len(own), max(percents)))
        figures.append((own[-1].name, str(len(own)), average, *([best] if own[1:] else []), won, won))
    return sorted(figures)


def test_every_player_s_page_of_long_beach(long_beach):
    site, seats, _ = long_beach
    assert player_figures(site) == expected_figures(seats)


def test_every_player_s_partners_and_colours_at_long_beach(long_beach):
    site, seats, _ = long_beach
    at_table = defaultdict(list)
    for seat in seats:
        at_table[seat.pair].append(seat)
    expected = []
    for own in by_person(seats):
        others = [other for seat in own for other in at_table[seat.pair] if other is not seat]
        partners = [
            (each[-1].name, str(len(each)), two_places(sum(s.percent for s in each) / len(each)))
            for each in by_person(others)
        ]
        colors = [(two_places(points(own, c)), c) for c in ("black", "red") if points(own, c)]
        expected.append((own[-1].name, sorted(partners), colors))
    found = []
    for page in (site / "players").glob("????????????.html"):
        html = unescape(page.read_text(encoding="utf-8"))
        partners = re.findall(r'data-partner.*?">([^<\n]+)</a>.*?"Games">(\d+).*?([\d.]+)%', html, re.DOTALL)
        colors = re.findall(r"([\d.]+)\s(black|red)\b", html)
        found.append((re.search("<h1>(.*?)</h1>", html)[1], sorted(partners), colors))
    assert sorted(found) == sorted(expected)


def test_the_hidden_leader_is_nowhere(long_beach):
    site, _, leader = long_beach
    for path in (*(site / "races").rglob("*.*"), *(site / "players").iterdir()):
        text = path.read_text(encoding="utf-8")
        assert leader.name not in text and "hidden-" not in text
        assert "withheld" not in text or path.parent.name == "players"


@pytest.fixture(scope="module")
def finals(corpus, tmp_path_factory):
    return built(corpus, "2017-unit-finals", tmp_path_factory.mktemp("finals"), "full_rankings: true")


def test_the_unit_finals_count_each_award_once(corpus, finals):
    seats = expected_seats(corpus, "2017-unit-finals")
    for seat in seats:
        seat.awards = seat.awards if "afternoon" in seat.weekly else []
    found = race_tables(finals / "races" / "index.html")
    assert {anchor: sorted(own["rows"]) for anchor, own in found.items()} == expected_races(seats)
    assert player_figures(finals) == expected_figures(seats)
    assert ("Laura Maxwell", "2", "60.77%", "61.11%", "9.00", "9.00") in player_figures(finals)
    assert broken_links(finals) == []


def test_a_lead_after_one_session_is_not_a_win(finals):
    pages = (page.read_text(encoding="utf-8") for page in (finals / "players").iterdir())
    [page] = [page for page in pages if "<h1>Evelyn Kirwan" in page]
    assert "2nd overall" in page and "Leading after session 1" in page and "1st overall" not in page


def test_the_combined_standings_have_a_percentage_and_a_position_for_all(corpus, finals):
    morning, afternoon = (
        json.loads((corpus / f"expected/gamefiles/2017-unit-finals/171015.AC{time}.json").read_bytes())
        for time in "MA"
    )
    pages = [page.read_text(encoding="utf-8") for page in (finals / "sessions").iterdir()]
    for first, second in zip(morning, afternoon, strict=True):
        perfect = 72 if "Flt A" in second["event"]["name"] else 216
        totals = defaultdict(Decimal)
        for pair in (*first["pairs"], *second["pairs"]):
            totals[frozenset(player["name"] for player in pair["players"])] += Decimal(str(pair["score"]))
        [page] = [page for page in pages if f"<h1>{second['event']['name']}</h1>" in page]
        rows = re.findall(
            r'"position">(\d+).*?<b>([\d.]+)%</b>\s*<span class="total">Total (.*?)<', page, re.DOTALL
        )
        assert rows == [
            (str(place), two_places(50 * total / perfect), two_places(total))
            for place, total in enumerate(sorted(totals.values(), reverse=True), 1)
        ]
