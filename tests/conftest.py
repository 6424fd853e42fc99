import os
from pathlib import Path

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does, before numpy is loaded

from acblmerge.cli.sites import take_tables_as_solved
from tests.support.browsing import Visitor, find_chromium
from tests.support.corpus import CORPUS
from tests.support.running import SAMPLE_CLUB


def missing(reason):
    """Skip for want of something outside the project. In CI nothing may be missing."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory):
    """For what all of a run's workers share."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory, run_folder):
    """One cache for the whole run, shared by its workers, so that each deal is solved once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ACBLMERGE_CACHE", str(run_folder / "cache"))
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "data"))
        patch.setenv("ACBLMERGE_CORES", "1")
        take_tables_as_solved(SAMPLE_CLUB / "games")
        yield


@pytest.fixture(autouse=True)
def password_store(monkeypatch):
    """In place of the system's, which belongs to whoever runs the tests."""
    import keyring

    from acblmerge.publish import passwords

    store = {}
    monkeypatch.setattr(keyring, "get_password", lambda _, account: store.get(account))
    monkeypatch.setattr(keyring, "set_password", lambda _, account, secret: store.update({account: secret}))
    monkeypatch.delenv(passwords.VARIABLE, raising=False)
    return store


@pytest.fixture
def unsolved(monkeypatch):
    """For tests of which hands are shown, and not of what is said about them."""
    from acblmerge.analysis.analyser import Analyser

    monkeypatch.setattr(Analyser, "analyse", lambda _, event, problems: event)


@pytest.fixture(scope="session")
def corpus(_private_cache) -> Path:
    if not CORPUS.is_dir():
        missing("the corpus of real files is not at ../shared/corpus")
    take_tables_as_solved(CORPUS / "complete")
    return CORPUS


@pytest.fixture(scope="session")
def browser():
    if not (program := find_chromium()):
        missing("Chromium is not on PATH, and ACBLMERGE_CHROMIUM does not name it")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # as long as Playwright's other waits: 5 s is short on a busy machine
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-quic"]
        )
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """Open a file or an address in a fresh browser profile; fail on a console error or another host."""
    visitor = Visitor(browser)
    yield visitor.visit
    visitor.close()
    assert visitor.faults == []
