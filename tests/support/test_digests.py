import hashlib
import os
import time
from pathlib import Path

import pytest

from acblmerge.support import digests


@pytest.fixture
def digest_of(tmp_path):
    def in_a_new_run(path):
        with digests.stored_digests(str(tmp_path)) as stored:
            return stored.of(path)

    return in_a_new_run


def test_an_old_file_is_read_once_and_again_when_it_changes(tmp_path, monkeypatch, digest_of):
    monkeypatch.setattr(time, "time", lambda later=time.time() + 60: later)
    path, read, real_read = tmp_path / "260126.ACM", [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda self: read.append(self) or real_read(self))
    path.write_bytes(b"420")
    assert digest_of(path) == digest_of(path) == hashlib.sha256(b"420").hexdigest()
    assert read.count(path) == 1
    path.write_bytes(b"450")
    os.utime(path, (1e9, 1e9))
    assert digest_of(path) == hashlib.sha256(b"450").hexdigest()


def test_a_file_saved_twice_in_one_tick_of_a_coarse_clock_is_still_read(tmp_path, monkeypatch, digest_of):
    path, real_stat = tmp_path / "260126.ACM", os.stat
    path.write_bytes(b"400")
    first = path.stat()
    monkeypatch.setattr(os, "stat", lambda of, **how: first if of == path else real_stat(of, **how))
    for score in (b"420", b"450"):
        path.write_bytes(score)
        assert digest_of(path) == hashlib.sha256(score).hexdigest()
