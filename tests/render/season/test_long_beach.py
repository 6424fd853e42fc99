"""The command on a real season, against a separate calculation from the expected results."""

import csv
import html
import json
import os
import re
import subprocess
import sys
import zipfile
from collections import defaultdict
from statistics import fmean as mean
from statistics import mode, stdev

import numpy as np
import pytest

from benchmarks.ratings import read_games
from tests.support.seasons import rendered, table

CLUB = "long-beach-bridge"


class Reckoning:
    def __init__(self, corpus):
        with (corpus / "expected" / "long-beach-numbers.tsv").open(encoding="utf-8") as file:
            numbers = {
                (r["file"], r["pair"]): (r["number1"], r["number2"])
                for r in csv.DictReader(file, delimiter="\t")
            }
        events = [
            (f"{CLUB}/{path.stem}", event)
            for path in sorted((corpus / "expected" / "gamefiles" / CLUB).iterdir())
            for event in json.loads(path.read_text(encoding="utf-8"))
        ]
        seats = {
            (file, pair["id"]): [
                (p["name"], n) for p, n in zip(pair["players"], numbers[file, pair["id"]], strict=True)
            ]
            for file, event in events
            for pair in event["pairs"]
        }
        # A name that shares no word with the usual one under its number is a visitor's, who has no number.
        names_under = defaultdict(list)
        for name, number in (seat for both in seats.values() for seat in both):
            names_under[number].append(name)
        for both in seats.values():
            both[:] = [
                (name, n * bool({*name.split()} & {*mode(names_under[n]).split()})) for name, n in both
            ]
        self.numbered = defaultdict(set)
        for name, number in (seat for both in seats.values() for seat in both):
            if digits := self.digits(number):
                self.numbered[name].add(digits)
        self.names, self.sessions, self.boards = {}, defaultdict(list), defaultdict(list)
        for file, event in events:
            self.add(event, {pair["id"]: self.people(seats[file, pair["id"]]) for pair in event["pairs"]})

    @staticmethod
    def digits(number):
        valid = re.fullmatch(r"[1-9J-R]\d{6}", number)
        return number.translate(str.maketrans("JKLMNOPQR", "123456789")) if valid else ""

    def people(self, seats):
        found = set()
        for name, number in seats:
            namesake = next(iter(self.numbered[name])) if len(self.numbered[name]) == 1 else ""
            if who := self.digits(number) or namesake or ("" if name.lower() == "guest" else name):
                self.names[who] = name
                found.add(who)
        return frozenset(found)

    def add(self, event, who):
        results = [result for board in event["boards"] for result in board["results"]]
        for pair in event["pairs"]:
            boards = sum(
                r[side] == pair["id"] and f"{side}_matchpoints" in r for r in results for side in ("ns", "ew")
            )
            for owner in {who[pair["id"]], *(frozenset([person]) for person in who[pair["id"]])}:
                self.sessions[owner].append((pair["percent"], boards, pair.get("masterpoints", 0)))
        for result in results:
            ns, ew = who[result["ns"]], who[result["ew"]]
            if isinstance(result["ew_score"], int) and result["ns_score"] == -result["ew_score"]:
                both = result["ns_matchpoints"] + result["ew_matchpoints"]
                self.boards[ns, ew].append(100 * result["ns_matchpoints"] / both)
                self.boards[ew, ns].append(100 * result["ew_matchpoints"] / both)

    def label(self, owner):
        return sorted(self.names[person] for person in owner)

    def average(self, owner):
        return mean(percent for percent, _, _ in self.sessions[owner])

    def averages(self, size, minimum=1):
        for owner, sessions in self.sessions.items():
            if len(owner) == size and len(sessions) >= minimum:
                percents, boards, awards = zip(*sessions, strict=True)
                deviation = stdev(percents) if len(percents) > 1 else None
                yield (
                    self.label(owner),
                    [len(percents), sum(boards), mean(percents), deviation, error(percents), sum(awards)],
                )

    def payoffs(self, minimum):
        for (us, them), percents in self.boards.items():
            if all(len(side) == 2 and len(self.sessions[side]) >= minimum for side in (us, them)):
                over = mean(percents) - (50 + self.average(us) - self.average(them))
                yield (
                    self.label(us) + self.label(them),
                    [len(percents), mean(percents), error(percents), over],
                )


def error(values):
    return stdev(values) / len(values) ** 0.5 if len(values) > 1 else None


def assert_same(path, names, expected):
    """Compare a download, whose first columns hold names, with the reckoning."""
    actual = []
    for line in path.read_text(encoding="utf-8-sig").splitlines()[1:]:
        cells = line.split("\t")
        label = [
            name for cell in cells[:names] for name in sorted(re.sub(r" \(\d\)$", "", cell).split(" & "))
        ]
        actual.append((label, [float(cell) if cell else None for cell in cells[names:]]))
    actual, expected = (sorted(rows, key=lambda row: (row[0], row[1][:2])) for rows in (actual, expected))
    assert [label for label, _ in actual] == [label for label, _ in expected] != []
    figures, wanted = (np.array([row for _, row in rows], dtype=float) for rows in (actual, expected))
    np.testing.assert_allclose(figures[:, : wanted.shape[1]], wanted, rtol=0, atol=1e-4)


def run_season(corpus, folder, minimum, hash_seed):
    command = ["season", corpus / "gamefiles" / CLUB, "-o", folder, "--min-sessions", str(minimum)]
    environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    subprocess.run([sys.executable, "-m", "acblmerge", *command], check=True, env=environment)
    return folder


@pytest.fixture(scope="module")
def reckoning(corpus):
    return Reckoning(corpus)


@pytest.fixture(scope="module")
def seasons(corpus, tmp_path_factory):
    return {minimum: run_season(corpus, tmp_path_factory.mktemp("season"), minimum, 1) for minimum in (1, 4)}


@pytest.mark.parametrize("minimum", [1, 4])
def test_the_tables_equal_an_independent_calculation(seasons, reckoning, minimum):
    assert_same(seasons[minimum] / "players.tsv", 1, reckoning.averages(1))
    assert_same(seasons[minimum] / "partnerships.tsv", 1, reckoning.averages(2, minimum))
    assert_same(seasons[minimum] / "payoff.tsv", 2, reckoning.payoffs(minimum))


def test_the_matrix_is_antisymmetric_about_50_in_the_download_and_on_the_page(seasons):
    cells = table((seasons[1] / "payoff.tsv").read_bytes(), "partnership", "opponents")
    for (us, them), cell in cells.items():
        assert float(cell["pct"]) + float(cells[them, us]["pct"]) == pytest.approx(100, abs=2e-4)
    page = (seasons[4] / "index.html").read_text(encoding="utf-8").replace("−", "-")
    squares = [float(n or "nan") for n in re.findall(r'<td class="(?:s\d[^"]*">([-+\d]+)|same|never)', page)]
    size = len(table((seasons[4] / "partnerships.tsv").read_bytes()))
    payoff, over = np.reshape(squares, (2, size, size))
    assert not np.isnan(payoff).all()
    np.testing.assert_array_equal(payoff, 100 - payoff.T)
    np.testing.assert_array_equal(over, -over.T)


def test_another_run_gives_the_same_bytes_and_no_acbl_number(corpus, seasons, reckoning, tmp_path):
    first, second = (
        {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
        for folder in (seasons[4], run_season(corpus, tmp_path, 4, hash_seed=2))
    )
    assert first == second
    texts = [data for path, data in first.items() if path.suffix != ".xlsx"]
    with zipfile.ZipFile(seasons[4] / "season.xlsx") as book:
        texts += map(book.read, book.namelist())
    printed = set(re.findall(r"\b\d{7}\b", b" ".join(texts).decode("utf-8")))
    assert printed.isdisjoint(reckoning.names)


def test_a_real_two_session_final_pays_what_its_second_session_stores(corpus):
    second = corpus / "expected" / "gamefiles" / "2017-unit-finals" / "171015.ACA.json"
    paid = sum(p.get("masterpoints", 0) for event in json.loads(second.read_bytes()) for p in event["pairs"])
    rows = table(rendered(read_games(corpus / "gamefiles" / "2017-unit-finals"))["partnerships.tsv"])
    assert sum(float(row["masterpoints"]) for row in rows.values()) == pytest.approx(paid)


def test_the_years_list_of_players_has_everyones_masterpoints(seasons, reckoning):
    page = (
        (seasons[4] / "2017" / "players.html").read_text(encoding="utf-8").partition("Partnerships that")[0]
    )
    rows = re.findall(r'<th scope="row">(?:<i .*?</i> )?(.*?)(?: <span>.*?)?</th>.*<td>(.*)</td></tr>', page)
    expected = [(name, f"{figures[-1]:.2f}") for (name,), figures in reckoning.averages(1)]
    assert sorted((html.unescape(name), points) for name, points in rows) == sorted(expected)
