"""Installs, uses, upgrades and uninstalls acblmerge under Wine, with no network. Wine is not Windows.

`python -m installer.try_setup [dist/acblmerge-setup.exe]` needs wine, ip, Chromium and the corpus.
"""

import argparse
import json
import re
import shutil
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from acblmerge import __version__
from installer.libraries import ROOT
from installer.wine import WineComputer, check, leave_the_network, new_computer

_CORPUS = ROOT.parent / "shared" / "corpus"
_GAME = "complete/2026-01-19"
_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\acblmerge"
_INSTALLED = "AppData/Local/Programs/acblmerge"
_ICONS = ("Desktop/acblmerge.lnk", "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/acblmerge.lnk")
_TRICK_TAGS = re.compile(rb"^\[(?:DoubleDummyTricks|Optimum\w+|ParContract) [^\[]*", re.MULTILINE)
_SECONDS = 300


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setup", nargs="?", type=Path, default=ROOT / "dist" / "acblmerge-setup.exe")
    parser.add_argument("--older", type=Path, help="an earlier release's installer, to upgrade from")
    options = parser.parse_args()
    leave_the_network()
    setup = options.setup.resolve()
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    check(
        "the installer, the corpus and Chromium are here", setup.is_file() and _CORPUS.is_dir() and chromium
    )
    with new_computer() as computer, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"]).new_page()
        page.set_default_timeout(_SECONDS * 1000)
        install(computer, (options.older or setup).resolve())
        page.goto(open_twice(computer))
        publish(computer, page)
        upgrade(computer, setup, page)
        restore(computer, page)
        share_work(computer)
        uninstall(computer)
    print("All of it worked under Wine, which is not Windows.")


def install(computer: WineComputer, setup: Path) -> None:
    check("setup runs silently", computer.run(setup, "/S")[0] == 0)
    check("the desktop and Start menu have icons", all((computer.home / icon).is_file() for icon in _ICONS))
    check("it is listed among the user's own programs", computer.run("reg", "query", _KEY)[0] == 0)


def double_click(computer: WineComputer, icon: str) -> str:
    before = len(computer.browsed())
    computer.run("start", "/unix", computer.home / icon)
    check(f"{Path(icon).parent.name}'s icon opens the browser", lambda: computer.browsed()[before:], _SECONDS)
    return computer.browsed()[-1]


def open_twice(computer: WineComputer) -> str:
    first, second = (double_click(computer, icon) for icon in _ICONS)
    check("a second double-click brings up the same window", first == second)
    check("one acblmerge is running", lambda: computer.programs().count("pythonw.exe") == 1, 30)
    check("with no console", not {"python.exe", "conhost.exe"}.intersection(computer.programs()))
    return first


def publish(computer: WineComputer, page: Page) -> None:
    source, server = computer.drive / "ACBLSCOR" / "GAMEFILE", computer.drive / "Café web"
    club = computer.home / "acblmerge-club"
    source.mkdir(parents=True)
    server.mkdir()
    for path in (_CORPUS / _GAME).iterdir():
        # Without the hand record's own trick tables, every one must come from the solver.
        data = path.read_bytes()
        (source / path.name).write_bytes(_TRICK_TAGS.sub(b"", data) if path.suffix == ".pbn" else data)
    page.reload()
    check("the window finds ACBLscore's folder", "ACBLSCOR" in page.get_by_label("game files").input_value())
    page.get_by_label("Club name").fill("Elm Bridge Club")
    page.get_by_role("button", name="Start", exact=True).click()
    button = page.get_by_role("button", name="Publish", exact=True)
    button.wait_for()
    with (club / "club.yaml").open("a", encoding="utf-8") as settings:
        settings.write(f"\nupload:\n  to: 'C:\\{server.name}'\n")
    button.click()
    finishes(page, "the game is published")

    compare_with_corpus(club)
    site = contents(club / "site")
    sent = {path: data for path, data in contents(server).items() if not path.match("acblmerge-log-*")}
    check(f"the site's {len(site)} files are uploaded", sent == site)


def compare_with_corpus(club: Path) -> None:
    (expected,) = json.loads((_CORPUS / "expected" / _GAME / "260119.ACM.json").read_bytes())
    (published,) = (json.loads(path.read_bytes()) for path in club.glob("site/*/results.json"))
    for rows, keys in (("pairs", ("id", "score", "percent")), ("boards", ("deal", "double_dummy"))):
        ours, theirs = (
            sorted([row.get(key) for key in keys] for row in e[rows]) for e in (published, expected)
        )
        check(f"{len(theirs)} {rows} have the corpus's {', '.join(keys)}", ours == theirs)


def upgrade(computer: WineComputer, setup: Path, page: Page) -> None:
    club, installed = computer.home / "acblmerge-club", computer.home / _INSTALLED
    before = contents(club)
    left_over = installed / "acblmerge-program" / "Lib" / "from_an_older_release.py"
    left_over.touch()
    with computer.running(installed / "acblmerge-program" / "python.exe", "-c", "input()"):
        check("setup changes nothing while a command is at work", computer.run(setup, "/S")[0] == 2)
    check("so the old program is whole", left_over.exists())
    double_click(computer, _ICONS[0])
    check("setup runs again while the window is open", computer.run(setup, "/S")[0] == 0)
    check("it closed the window", "pythonw.exe" not in computer.programs())
    check("the old program is gone", not left_over.exists())
    check("the club's folder is as it was", contents(club) == before)
    status, said = computer.run("cmd", "/c", "acblmerge.cmd", "--version", folder=installed)
    check("the command line works", status == 0 and __version__ in said)
    page.goto(double_click(computer, _ICONS[0]))
    page.get_by_role("link", name="Published games").click()
    page.get_by_text("Open Pairs").first.wait_for()
    print("ok: the new window lists the game")


def restore(computer: WineComputer, page: Page) -> None:
    """Lose the game's files and the site, and have both back from a backup."""
    club = computer.home / "acblmerge-club"
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="Back up or restore").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    download.value.save_as(backup := computer.prefix / "backup.zip")
    for lost in (club / "site", *club.glob("games/2*")):
        shutil.rmtree(lost)
    page.locator("[type=file]").set_input_files(backup)
    page.locator("main button.big, .message.error:visible").first.wait_for()
    check("the backup is accepted", page.title().startswith("Restore this backup?"))
    page.get_by_role("button", name="Restore").click()
    finishes(page, "it is restored and built")
    compare_with_corpus(club)


def finishes(page: Page, what: str) -> None:
    page.locator("iframe.preview, .message.error:visible").first.wait_for()
    messages = page.locator(".message.error:visible, .message.warning:visible").all_inner_texts()
    check(" ".join([f"{what} without a warning", *messages]), not messages)


def share_work(computer: WineComputer) -> None:
    """One game is too little work for worker processes, so they are asked directly."""
    shutil.copy(ROOT / "installer" / "ask_workers.py", computer.drive / "workers.py")
    pythonw = computer.home / _INSTALLED / "acblmerge-program" / "pythonw.exe"
    status, _ = computer.run("start", "/wait", "/unix", pythonw, r"C:\workers.py", ACBLMERGE_CORES="2")
    check("worker processes answer a program that has no console", status == 7)


def uninstall(computer: WineComputer) -> None:
    club, installed = computer.home / "acblmerge-club", computer.home / _INSTALLED
    before = contents(club)
    # It copies itself to a temporary folder, and returns at once.
    computer.run(installed / "uninstall.exe", "/S")
    check("uninstalling takes it off the list", lambda: computer.run("reg", "query", _KEY)[0], _SECONDS)
    gone = (_INSTALLED, "AppData/Local/acblmerge", *_ICONS)
    check("the program, cache and icons are gone", not any((computer.home / each).exists() for each in gone))
    check("the club's folder is as it was", before and contents(club) == before)


def contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


if __name__ == "__main__":
    main()
