import os

import pytest

from acblmerge.support.problems import InputError
from acblmerge.support.store import Derived, Store
from acblmerge.support.workers import in_workers

made = []


def total(numbers):
    made.append(numbers)
    return sum(numbers)


def totals(*years):
    return Derived("all", total, ([Derived(f"year {n}", total, (own,)) for n, own in enumerate(years)],))


def test_only_what_rests_on_a_changed_input_is_made_again(tmp_path):
    assert Store(tmp_path).value(totals([1, 2], [3])) == 6
    made.clear()
    assert Store(tmp_path).value(totals([1, 2], [3])) == 6
    assert made == []
    assert Store(tmp_path).value(totals([1, 2], [3, 4])) == 10
    assert made == [[3, 4], [3, 7]]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 99,
        lambda data: data[:5000],
        lambda data: data.replace(b"x\x01k", b"x\x01l"),
    ],
    ids=["overwritten", "cut short", "the values"],
)
def test_a_damaged_store_mends_itself(tmp_path, damage):
    Store(tmp_path).value(totals([1, 2], [3]))
    [file] = tmp_path.iterdir()
    assert file.read_bytes() != damage(file.read_bytes())
    file.write_bytes(damage(file.read_bytes()))
    for _ in range(2):
        assert Store(tmp_path).value(totals([1, 2], [4])) == 7
    made.clear()
    assert (Store(tmp_path).value(totals([1, 2], [4])), made) == (7, [])


def test_a_store_that_cannot_be_written_only_costs_time(tmp_path):
    (tmp_path / "file").touch()
    assert Store(tmp_path / "file").value(totals([1, 2], [3])) == 6


def process_or_error(number):
    if number == 250:
        raise InputError("file-changed", "Try again.")
    return os.getpid()


def test_a_workers_error_reaches_the_caller(monkeypatch):
    monkeypatch.setenv("ACBLMERGE_CORES", "2")
    answers = in_workers(process_or_error, range(300))
    assert os.getpid() not in [next(answers) for _ in range(250)]
    with pytest.raises(InputError) as raised:
        next(answers)
    assert raised.value.problem.code == "file-changed"


def test_a_worker_that_dies_is_a_message(monkeypatch):
    monkeypatch.setenv("ACBLMERGE_CORES", "2")
    with pytest.raises(InputError, match="was stopped"):
        list(in_workers(os._exit, [1] * 200))
