"""Three computers share a club, through spells offline, kills, wrong clocks and a server that loses things.

The model knows only what each director did and was told, and when her computer could have reached the server.
For a long run: `python -m tests.club.test_three_computers MINUTES [FIRST_SEED]`.
"""

import contextlib
import datetime as dt
import random
import re
import shutil
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from acblmerge.analysis.analyser import Analyser
from acblmerge.club.actions import ClubActions
from acblmerge.club.folder import open_club
from acblmerge.settings.edit import edited
from acblmerge.support.problems import InputError, Problems
from tests.support.computers import Computer, killed_at, meanwhile
from tests.support.lives import FILES, GameFile, event, seen_on
from tests.support.running import QUICK, new_club
from tests.support.servers import served

MADE = Counter()  # steps, by kind
PEOPLE = [entry.players[0].name for entry in event("Alpha", 2).entries[2:4]]
SERVER = "server"
ACTIONS = {
    "add": 6,
    "correct": 3,
    "change_the_date": 1,
    "withdraw": 2,
    "bring_back": 2,
    "hold": 3,
    "release": 3,
    "hide": 2,
    "show": 2,
    "rename": 1,
    "annotate": 1,
    "change_a_setting": 2,
    "upload": 2,
}
MISHAPS = {"line": 8, "clock": 2, "cache": 1, "server": 3, "laptop": 1, "code": 1}


@dataclass
class Secret:
    """A name, a game or its hands, which one director has taken off the site."""

    kind: str
    what: str
    may_know: set[str]  # the computers, and the server
    is_off_the_web: bool = False

    def shows_in(self, site):
        if self.kind == "name":
            return any(self.what.encode() in data for data in served(site).values())
        games = (p.parent for p in site.glob("20*/results.json") if f"{self.what}son" in p.read_text("utf-8"))
        return any(self.kind == "game" or any(game.glob("hands*")) for game in games)


class Club:
    def __init__(self, top, seed):
        self.top, self.random, self.story = top, random.Random(seed), [f"seed {seed}"]
        self.www, self.earlier_www = top / "www", top / "earlier-www"
        self.www.mkdir()
        self.computers = first, *others = [Computer(top / name) for name in "ABC"]
        self.files = [GameFile(names, day) for day, names in enumerate(FILES, 2)]
        self.filed, self.secrets = {}, []  # the latest revision of each event that was said to be added
        new_club(first.folder, f"{QUICK}upload:\n  to: ../www")
        self.add(first)
        self.code = first.ok("share").out.split()[-1]
        for computer in others:
            computer.ok("join", self.www, code=self.code)

    def step(self):
        MADE["steps"] += 1
        computer, other = self.random.sample(self.computers, 2)
        luck, action = self.random.random(), self.pick(ACTIONS)
        if luck < 0.2:
            getattr(self, f"upset_{self.pick(MISHAPS)}")(computer)
        elif luck < 0.35:
            MADE["kills"] += 1
            self.story.append(f"{computer.name} is to be killed")
            with killed_at(self.random.randrange(self.random.choice((15, 150)))):
                getattr(self, action)(computer)
        elif luck < 0.55:
            MADE["two at once"] += 1
            self.story.append(f"{computer.name} and {other.name} at once")
            with meanwhile(self.random.randrange(70), lambda: getattr(self, self.pick(ACTIONS))(other)):
                getattr(self, action)(computer)
        else:
            getattr(self, action)(computer)
        for secret in self.secrets:
            assert not (secret.is_off_the_web and secret.shows_in(self.www)), secret

    def finish(self):
        self.settle()
        assert [secret for secret in self.secrets if secret.shows_in(self.www)] == []
        computer, self.secrets = self.computers[0], []
        with computer.in_use():
            withdrawn = [heading.address for heading in open_club(computer.folder).withdrawn()]
        for address in withdrawn:
            self.run(computer, "restore", address)
        found = {name: [page.revision for page in pages] for name, pages in seen_on(self.www).items()}
        assert all(len(revisions) == 1 for revisions in found.values()), found
        assert all(found.get(name, [-1])[0] >= revision for name, revision in self.filed.items()), found

    def settle(self):
        """Each computer runs online, and then once more to hear of the others."""
        for computer in self.computers:
            computer.online = True
            self.run(computer, "upload")
        results = [self.run(computer, "upload") for computer in self.computers * 2]
        assert [result.status for result in results[-3:]] == [0, 0, 0]
        website = served(self.www)
        for computer in self.computers:
            site = computer.site()
            assert [path for path in {*site, *website} if site.get(path) != website.get(path)] == []

    # What a director does.

    def add(self, computer, *, corrects=False, redates=False):
        file = self.random.choice(self.files)
        file.revision += corrects
        file.day = (file.day + 10 * redates) % 20
        day = file.day
        flags = self.random.choice(([], [], [], ["--hold-hands"], ["--no-hands"]))
        paths, revision = file.write(Path(tempfile.mkdtemp(dir=self.top))), file.revision
        # Naming a withdrawn game's file brings it back.
        told = self.run(computer, "add", *paths, *flags, lifts=[("game", name) for name in file.names])
        for name in file.names:
            if re.search(rf"^(Added|Updated).* \(2026-03-{day:02}\S*-{self.section(name)}\)", told.out, re.M):
                self.filed[name] = max(revision, self.filed.get(name, 0))
                if flags == ["--hold-hands"]:
                    self.keep_secret("hands", name, computer, told)

    def correct(self, computer):
        self.add(computer, corrects=True)

    def change_the_date(self, computer):
        self.add(computer, corrects=True, redates=True)

    def withdraw(self, computer):
        name, address = self.some_game()
        if "Removed" in (told := self.run(computer, "remove", address)).out:
            self.keep_secret("game", name, computer, told)

    def bring_back(self, computer):
        name, address = self.some_game()
        self.run(computer, "restore", address, lifts=[("game", name)])

    def hold(self, computer):
        name, address = self.some_game()
        if "held" in (told := self.run(computer, "hold", address)).out:
            self.keep_secret("hands", name, computer, told)

    def release(self, computer):
        name, address = self.some_game()
        self.run(computer, "release", address, lifts=[("hands", name)])

    def hide(self, computer):
        if (told := self.run(computer, "hide", name := self.random.choice(PEOPLE))).out.startswith("Hid"):
            self.keep_secret("name", name, computer, told)

    def show(self, computer):
        self.run(computer, "show", name := self.random.choice(PEOPLE), lifts=[("name", name)])

    def rename(self, computer):
        self.run(computer, "rename", self.some_game()[1], f"Cup {self.random.randrange(9)}")

    def annotate(self, computer):
        with computer.in_use(), contextlib.suppress(InputError):
            actions = ClubActions(open_club(computer.folder), Problems())
            actions.annotate(self.some_game()[1], 0, f"Remark {self.random.randrange(9)}")
        self.upload(computer)

    def change_a_setting(self, computer):
        number, path = self.random.randrange(4), computer.folder / "club.yaml"
        (computer.folder / "logo.svg").write_text(f"<svg><!-- {number} --></svg>", "utf-8")
        choices = {"name": f"Club {number}", "hold_hands": not number, "logo": "logo.svg" * bool(number)}
        key = self.random.choice(sorted(choices))
        self.story.append(f"{computer.name}: {key} is {choices[key]}")
        path.write_bytes(edited(path.read_bytes(), path, {key: choices[key]}))
        self.run(computer, "build")

    def upload(self, computer):
        self.run(computer, "upload")

    # What happens to her.

    def upset_line(self, computer):
        computer.online = not computer.online

    def upset_clock(self, computer):
        computer.clock_error = dt.timedelta(days=self.random.choice((-4000, -1, 1, 4000)))

    def upset_cache(self, computer):
        shutil.rmtree(computer.cache, ignore_errors=True)

    def upset_server(self, _):
        harm = self.random.choice(("loses a file", "alters a file", "goes back"))
        self.story.append(f"the server {harm}")
        parcel = self.random.choice(sorted(self.www.glob("acblmerge-shared-*/*/*")) or [self.top / "none"])
        if harm == "loses a file":
            parcel.unlink(missing_ok=True)
        elif harm == "alters a file":
            parcel.write_bytes(b"altered")
        elif not self.earlier_www.exists():
            shutil.copytree(self.www, self.earlier_www)
        else:
            shutil.rmtree(self.www)
            self.earlier_www.rename(self.www)
            for secret in self.secrets:
                secret.is_off_the_web = False

    def upset_laptop(self, computer):
        """Once its work is on the server, it is lost and replaced."""
        self.settle()
        self.story.append(f"{computer.name} is lost")
        for folder in (computer.folder, computer.cache):
            shutil.rmtree(folder)
        computer.folder.mkdir()
        assert self.run(computer, "join", self.www).status == 0
        assert computer.site() == served(self.www)

    def upset_code(self, computer):
        computer.online = True
        if printed := re.findall(
            r"^(?:\w{4}-){7}\w{4}$", self.run(computer, "share", "--new-code").out, re.M
        ):
            self.code = printed[0]
            shutil.rmtree(self.earlier_www, ignore_errors=True)
            for other in self.computers:
                other.online = True
                self.run(other, "join")

    # Means.

    def pick(self, weights):
        (choice,) = self.random.choices(list(weights), weights.values())
        MADE[choice] += 1
        return choice

    def section(self, name):
        return event(name, 2).address[-1]

    def some_game(self):
        file = self.random.choice(self.files)
        name = self.random.choice(file.names)
        return name, event(name, file.day).address

    def run(self, computer, *arguments, lifts=()):
        """A command ends a secret only if its computer can have known of it, and does so even if killed."""
        self.talk(computer)
        self.secrets = [
            s for s in self.secrets if (s.kind, s.what) not in lifts or computer.name not in s.may_know
        ]
        self.story.append(f"{computer.name}{' offline' * (not computer.online)}: {arguments}")
        try:
            told = computer.run(*arguments, code=getattr(self, "code", ""))
        finally:
            self.talk(computer)
        # One that is interrupted may yet hear of what is done meanwhile.
        self.secrets = [
            s for s in self.secrets if (s.kind, s.what) not in lifts or computer.name not in s.may_know
        ]
        self.story.append(f"    {computer.name} heard {told.out[:200]!r} {told.err[-500:]!r}")
        assert not re.search(r"\[(log-damaged|upload-replaced|upload-in-the-way|settings-\S+)\]", told.err)
        return told

    def talk(self, computer):
        for secret in self.secrets:
            if computer.online and secret.may_know & {computer.name, SERVER}:
                secret.may_know |= {computer.name, SERVER}

    def keep_secret(self, kind, what, computer, told):
        secret = Secret(kind, what, {computer.name}, is_off_the_web=told.status == 0)
        self.secrets.append(secret)
        self.talk(computer)


def live(seed, steps):
    with (
        tempfile.TemporaryDirectory() as top,
        mock.patch.object(Analyser, "analyse", lambda _, event, problems: event),
        mock.patch("os.fsync"),
    ):
        club = Club(Path(top).resolve(), seed)
        try:
            for _ in range(steps):
                club.step()
            club.finish()
        except BaseException as error:
            error.add_note("\n".join(club.story).replace(top, ""))
            raise


def test_once_each_has_run_online_all_agree_and_nothing_is_lost_or_back():
    live(1, steps=14)


if __name__ == "__main__":
    end, number = time.monotonic() + 60 * float(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 100
    while time.monotonic() < end:
        live(number := number + 1, steps=40)
        print(f"seed {number}: {dict(MADE)}", flush=True)
