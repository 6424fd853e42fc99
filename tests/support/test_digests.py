import hashlib
import os
from pathlib import Path

import pytest

from acblmerge.support import digests
from acblmerge.support.store import Store


@pytest.fixture
def digest_of(tmp_path):
    def in_a_new_run(path):
        with digests.stored_digests(Store(tmp_path / "cache"), "files") as stored:
            return stored.of(path)

    return in_a_new_run


def test_a_settled_file_is_read_once_and_again_when_it_changes(tmp_path, monkeypatch, digest_of):
    monkeypatch.setattr(digests, "_CLOCK_TICK_SECONDS", -1)
    path, read, real_read = tmp_path / "260126.ACM", [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda self: read.append(self) or real_read(self))
    path.write_bytes(b"420")
    assert digest_of(path) == digest_of(path) == hashlib.sha256(b"420").hexdigest()
    assert read.count(path) == 1
    path.write_bytes(b"450")
    os.utime(path, (1e9, 1e9))
    assert digest_of(path) == hashlib.sha256(b"450").hexdigest()


def test_a_file_saved_twice_in_one_tick_of_a_coarse_clock_is_still_read(tmp_path, monkeypatch, digest_of):
    monkeypatch.setattr(digests, "_stamp", lambda path, status: "the same")
    path = tmp_path / "260126.ACM"
    for score in (b"420", b"450"):
        path.write_bytes(score)
        assert digest_of(path) == hashlib.sha256(score).hexdigest()
