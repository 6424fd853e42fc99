"""Every race and total on the real games, against a calculation from the corpus's expected files."""

import csv
import datetime as dt
import json
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from html import unescape

import pytest

from acblmerge.build.people import People, players_in
from acblmerge.build.pipeline import Pipeline
from acblmerge.model.people import WITHHELD
from acblmerge.settings.values import Settings
from acblmerge.support.problems import Problems
from tests.support.races import race_tables
from tests.support.running import QUICK, broken_links, ok
from tests.support.seasons import figures, table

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

OVER_THE_GAMES_LIMIT = {
    ("170614.ACA", "Y3E"), ("170614.ACE", "YY3N"), ("170614.ACE", "YY3E"), ("170617.ACA", "WW6E"),
    ("170726.ACE", "YY3N"), ("170729.ACA", "WW3E"),
}  # fmt: skip
TYPED_WITH_ANOTHERS_NUMBER = ("5981328", "Lindsey Acevedo")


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
    game: str
    entry: str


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
        for number_in_file, event in enumerate(json.loads(path.read_bytes(), parse_float=Decimal)):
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
                        f"{path.name} {number_in_file}",
                        pair["id"],
                    )
                    for number, name in zip(own, names, strict=True)
                    if number or not re.fullmatch(r"(guest|player)? ?\d*", name.lower())
                ]
    for seat in seats:
        if (seat.who, seat.name) == TYPED_WITH_ANOTHERS_NUMBER:
            seat.who = ""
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


SUMMER = "start: 2017-06-13, end: 2017-08-05"
SERIES = {
    "ladder": f"{SUMMER}, best: 3",
    "pairs": f"{SUMMER}, best: 2, by: partnership, omit: 2017-06-14 evening, add: 2017-08-31",
    "mixer": f"{SUMMER}, best: 2, different_partners: yes",
    "points": f"{SUMMER}, score: masterpoints",
    "places": f"{SUMMER}, best: 4, points: '10, 7, 5, 3, 1'",
    "299ers": f"{SUMMER}, best: 2, limit: 299",
    "handicap": "start: 2017-08-30, end: 2017-08-31, score: handicap",
}


@pytest.fixture(scope="module")
def long_beach(corpus, tmp_path_factory):
    """The site, and everyone's seats. Its leading winner is hidden."""
    seats = expected_seats(corpus, "long-beach-bridge")
    leader = replace(max(by_person(seats), key=points)[0])
    series = "".join(f"\n  - {{name: {name}, {rules}}}" for name, rules in SERIES.items())
    settings = f"hide: [{leader.who}]\nfull_rankings: true\nseries:{series}"
    site = built(corpus, "long-beach-bridge", tmp_path_factory.mktemp("long-beach"), settings)
    return site, [replace(s, name=WITHHELD) if s.who == leader.who else s for s in seats], leader


def shown(seats):
    return [seat for seat in seats if seat.name != WITHHELD]


@pytest.mark.parametrize("month", [0, 6, 7, 8])
def test_every_race_of_long_beach(long_beach, month):
    site, seats, _ = long_beach
    tables = race_tables(site / "races" / "2017" / (f"{month:02}.html" if month else "index.html"))
    found = {anchor: sorted(own["rows"]) for anchor, own in tables.items() if "series" not in anchor}
    assert found == expected_races([seat for seat in seats if month in (0, seat.date.month)])


def summer(seats):
    return [seat for seat in seats if dt.date(2017, 6, 13) <= seat.date <= dt.date(2017, 8, 5)]


def series_rows(site, name):
    [found] = race_tables(site / "races" / "series" / f"2017-{name}.html").values()
    return sorted((place, " & ".join(sorted(who.split(" & "))), *rest) for place, who, *rest in found["rows"])


def by_average(entrants, best):
    """Each entrant is a name, the scores that may count, and the number of games played."""
    qualified = [
        (name, sum(sorted(own)[-best:]) / best, played) for name, own, played in entrants if own[best - 1 :]
    ]
    assert len(qualified) > 10
    return ranked([(mean, name, f"{two_places(mean)}%", best, played) for name, mean, played in qualified])


def as_players(seats):
    return [(own[-1].name, [seat.percent for seat in own], len(own)) for own in by_person(seats)]


def grouped(seats, key):
    groups = defaultdict(list)
    for seat in seats:
        groups[key(seat)].append(seat)
    return groups


def test_a_ladder(long_beach):
    site, seats, _ = long_beach
    assert series_rows(site, "ladder") == by_average(as_players(summer(seats)), 3)


def test_a_ladder_of_partnerships_with_a_game_added_and_one_left_out(long_beach):
    site, seats, _ = long_beach
    kept = [s for s in summer(seats) if "170614.ACE" not in s.game] + [s for s in seats if "170831" in s.game]
    names, scores = {seat.who: seat.name for seat in kept}, defaultdict(list)
    for pair in grouped(kept, lambda seat: seat.pair).values():
        if len(pair) == 2:
            scores[frozenset(seat.who for seat in pair)].append(pair[0].percent)
    entrants = [(" & ".join(sorted(map(names.get, two))), own, len(own)) for two, own in scores.items()]
    assert series_rows(site, "pairs") == by_average(entrants, 2)


def test_a_series_with_different_partners(long_beach):
    site, seats, _ = long_beach
    pairs, entrants = grouped(seats, lambda seat: seat.pair), []
    for own in by_person(summer(seats)):
        partners = grouped(own, lambda seat: "".join(s.who for s in pairs[seat.pair] if s is not seat))
        entrants.append(
            (own[-1].name, [max(s.percent for s in each) for each in partners.values()], len(own))
        )
    assert series_rows(site, "mixer") == by_average(entrants, 2)


def test_a_series_by_masterpoints(long_beach):
    site, seats, _ = long_beach
    everyone = by_person(summer(seats))
    lines = [(points(own), own[-1].name, two_places(points(own)), len(own), len(own)) for own in everyone]
    assert series_rows(site, "points") == ranked(lines)


def test_a_series_by_places(long_beach):
    site, seats, _ = long_beach
    eligible = {seat.pair: seat for seat in seats if (seat.game[:10], seat.entry) not in OVER_THE_GAMES_LIMIT}
    fields = grouped(eligible.values(), lambda seat: seat.game)

    def worth(seat):
        if seat.pair not in eligible:
            return 0
        percents = sorted((each.percent for each in fields[seat.game]), reverse=True)
        shares = [n for n, percent in zip((10, 7, 5, 3, 1), percents) if percent == seat.percent]  # noqa: B905
        return Decimal(two_places(Decimal(sum(shares)) / percents.count(seat.percent)))

    totals = [(sum(sorted(map(worth, own))[-4:]), own) for own in by_person(summer(seats))]
    lines = [(n, own[-1].name, str(n).removesuffix(".00"), min(4, len(own)), len(own)) for n, own in totals]
    assert series_rows(site, "places") == ranked(lines)


@pytest.fixture(scope="module")
def as_read(corpus):
    """The expected files have no holdings and no ratings, so these come from the games as they are read."""
    return Pipeline([corpus / "gamefiles" / "long-beach-bridge"], Settings()).catalogue(Problems()).summaries


def test_a_series_with_a_masterpoint_limit(long_beach, as_read):
    site, seats, _ = long_beach
    held = {
        (game.heading.date, who): player.masterpoints or 0
        for game in as_read
        for standing in game.standings
        for player in standing.players
        for who in (player.number, player.name)
    }
    firsts = (own[0] for own in by_person(summer(seats)))
    under = {s.who for s in firsts if held.get((s.date, s.who), held.get((s.date, s.name))) < 300}
    assert series_rows(site, "299ers") == by_average(
        as_players(s for s in summer(seats) if s.who in under), 2
    )


def test_a_series_with_a_handicap(long_beach, as_read):
    site, seats, _ = long_beach
    people = People(players_in(as_read), Settings())
    numbers = {public_id: number for number, public_id in people.shown_numbers().items()}
    scores = []
    for field in grouped([s for s in seats if s.date >= dt.date(2017, 8, 30)], lambda s: s.game).values():
        season = figures([people.published_summary(g) for g in as_read if g.heading.date < field[0].date])
        fitted = zip(season.ledger.people, season.strengths.of_players().percent, strict=True)
        ratings = {numbers.get(p.person, p.name): Decimal(f"{rating:.1f}") for p, rating in fitted}
        rated = [seat for seat in field if seat.who in ratings]
        usual = sum(ratings[seat.who] for seat in rated) / len(rated)
        for seat in field:
            handicap = sum(usual - ratings[each.who] for each in rated if each.pair == seat.pair)
            scores.append(replace(seat, percent=seat.percent + Decimal(two_places(handicap))))
    means = [(sum(own) / played, name, played) for name, own, played in as_players(scores)]
    assert series_rows(site, "handicap") == ranked(
        [(m, name, f"{two_places(m)}%", n, n) for m, name, n in means]
    )


def test_the_download_has_everyone_shown_who_won_any(long_beach):
    site, seats, _ = long_beach
    rows = table((site / "races" / "2017" / "masterpoints.tsv").read_bytes(), "page").values()
    expected = [(own[-1].name, two_places(points(own))) for own in by_person(shown(seats)) if points(own)]
    assert sorted((row["player"], row["masterpoints"]) for row in rows) == sorted(expected)


def player_figures(site):
    found = []
    for page in (site / "players").glob("????????????.html"):
        html = page.read_text(encoding="utf-8")
        figures = re.findall(r"<dt>(?:Games|Average|Best|Masterpoints)</dt><dd>(.*?)</dd>", html)
        listed = sum(map(Decimal, re.findall(r">([\d.]+) masterpoints", html)))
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
    assert player_figures(site) == expected_figures(shown(seats))


def test_every_player_s_partners_and_colours_at_long_beach(long_beach):
    site, seats = long_beach[0], shown(long_beach[1])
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
        partners = re.findall(
            r'<td>\s*<a class="name".*?>(.*?)</a>.*?"Games">(\d+).*?([\d.]+)%', html, re.DOTALL
        )
        colors = re.findall(r"([\d.]+)\s(black|red)\b", html)
        found.append((re.search("<h1>(.*?)</h1>", html)[1], sorted(partners), colors))
    assert sorted(found) == sorted(expected)


def test_the_hidden_leader_has_no_name_and_no_id(long_beach):
    site, _, leader = long_beach
    for path in (*(site / "races").rglob("*.*"), *(site / "players").iterdir()):
        text = path.read_text(encoding="utf-8")
        assert leader.name not in text and "hidden-" not in text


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


def test_the_unit_finals_are_one_tournament(corpus, finals):
    home = (finals / "index.html").read_text(encoding="utf-8")
    assert home.count('href="tournaments/2017-10-15.html"') == 1 and home.count("Combined standings") == 3
    assert not any("Leading" in page.read_text(encoding="utf-8") for page in finals.rglob("*.html"))
    games = [page.read_text(encoding="utf-8") for page in finals.glob("2017-10-15-*/index.html")]
    assert [game.count('href="../tournaments/2017-10-15.html"') for game in games] == [1] * 6
    page = finals / "tournaments" / "2017-10-15.html"
    final = [seat for seat in expected_seats(corpus, "2017-unit-finals") if "afternoon" in seat.weekly]
    assert sorted(race_tables(page)["masterpoints"]["rows"]) == expected_races(final)["masterpoints"]
    events = json.loads((corpus / "expected/gamefiles/2017-unit-finals/171015.ACA.json").read_bytes())
    pairs = [pair for event in events for pair in event["pairs"]]
    winners = [
        p["name"]
        for pair in pairs
        if next(iter(pair["overall_rank"].values()), 0) == 1
        for p in pair["players"]
    ]
    printed = re.findall(
        r"<span>([^<&]+)",
        "".join(re.findall('class="winners">(.*?)</dl>', page.read_text("utf-8"), re.DOTALL)),
    )
    assert len(printed) == 6 and {name.strip() for name in printed} <= set(winners)


def test_a_lead_after_one_session_is_not_a_win(finals):
    pages = (page.read_text(encoding="utf-8") for page in (finals / "players").iterdir())
    [page] = [page for page in pages if "<h1>Evelyn Kirwan" in page]
    assert "2nd overall" in page and "1st after session 1" in page and "1st overall" not in page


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
            r'"medal".*?>(\d+).*?<b>([\d.]+)%</b>\s*<span class="total.*?>Total (.*?)<', page, re.DOTALL
        )
        assert rows == [
            (str(place), two_places(50 * total / perfect), two_places(total))
            for place, total in enumerate(sorted(totals.values(), reverse=True), 1)
        ]
