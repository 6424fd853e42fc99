"""A director does things in any order while files are damaged, and seven promises are checked throughout.

1. Held boards appear only when she releases them.  5. A decision about one event changes no other.
2. A hidden person stays hidden, under every name.  6. A message of success is true.
3. A game is there once, and gives way to no worse. 7. The server shows what the site does, and no more.
4. A withdrawn game stays off until she brings it back, and is then as it was.

The model knows only what she did, what she was told and what is in the site's folder and on the server.
For a long run: `python -m tests.club.test_whole_life MINUTES [FIRST_SEED]`.
"""

import contextlib
import io
import json
import os
import re
import shutil
import sys
import tempfile
import time
import zipfile
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from unittest import mock

import pytest

from acblmerge.analysis.analyser import Analyser
from acblmerge.app.files import file_id
from acblmerge.archive.log import SPARE
from tests.support.lives import (
    BOARDS,
    EVENTS,
    FILES,
    MAIDEN,
    MARRIED,
    NUMBER,
    GameFile,
    address,
    hand_record,
    seen_on,
)
from tests.support.running import QUICK, contents, new_club, run, set_up
from tests.support.window import Director, opened_window, upload

MADE = Counter()  # steps, by kind
STEPS = []
DAYS = (2, 3, 4, 5, 6, 7)
WAYS = ("named", "dropped", "found", "card", "every game", "copied in")
ENTRIES = (MAIDEN.name, MARRIED.name, NUMBER)  # for `hide:`
ORIGINALS = ("game file", "hand record", "game's folder")
RECORDS = ("log", "spare", "club.json", "club.yaml", "manifest", "site", "cache", "server's manifest", "sent")
LOSSES = [*((name,) for name in RECORDS), ("log", "spare"), ("log", "site"), ("club.yaml", "club.json")]
HARMLESS = {("log",), ("spare",), ("club.json",), ("cache",), ("server's manifest",), ("sent",)}
COPIES = ("settings", "backup", "unzipped backup", "whole folder")
MANIFEST = "acblmerge-manifest.json"

numbers, flags = range(12), (False, True)
ways, ticks = WAYS, (None, True, False)
harms = ("gone", "empty", "half", "zeros")


@dataclass
class Told:
    """What a command printed or a page said, and whether it owned up to an error."""

    text: str
    codes: set[str]
    failed: bool


def pick(number, choices):
    choices = sorted(choices)
    return choices[number % len(choices)]


def step(is_possible=lambda life: True, **choices):
    """List a method among those that are drawn at random, with the values that each argument can have."""

    def listed(method):
        STEPS.append((method, is_possible, choices))
        return method

    return listed


class WholeLife:
    def __init__(self):
        self.stack = contextlib.ExitStack()
        self.root = Path(self.stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        folders = {"ACBLMERGE_CACHE": str(self.root / "cache"), "XDG_DATA_HOME": str(self.root / "data")}
        self.stack.enter_context(mock.patch.dict(os.environ, folders))
        self.stack.enter_context(mock.patch.object(Analyser, "analyse", lambda _, event, problems: event))
        self.stack.enter_context(mock.patch("os.fsync"))
        self.source = self.root / "source"
        self.source.mkdir()
        self.club = new_club(self.root / "club")
        (self.club / "club.yaml").write_text(
            f"{QUICK}sources: ['{self.source}']\nkey: 0123456789abcdef\n", "utf-8"
        )
        self.games, self.site, self.server = self.club / "games", self.club / "site", self.root / "server"
        self.server.mkdir()
        self.uploads = self.holds_new_hands = False
        self.director = Director(self.stack.enter_context(opened_window(self.club)))
        self.files = [GameFile(names, day) for names, day in zip(FILES, DAYS, strict=False)]
        self.shown, self.withdrawn = {}, {}  # by the event's name: what is seen, and what last was
        self.held = set()  # by her own choice
        self.held_deals = set()  # those of them that had their hands then, and have them still
        self.ever_numbered, self.log_was_lost = set(), False
        self.without_hands = set()  # she has removed them
        self.off = set()  # withdrawn, and not asked for since
        self.hidden_by = set()  # entries of `hide:`
        self.numbered, self.secret = (
            set(),
            set(),
        )  # surnames seen with her number; those that must not be seen
        self.loose = set()  # events of which a copy was put in games/ by hand
        self.lost = set()  # events whose originals have been damaged
        self.damaged = ()  # since the last build that went well
        self.offered = []  # every game file and hand record that she has published
        self.copies, self.log, self.count = {}, [], 0  # earlier copies of the club, by kind

    # What she does.

    def first_games(self, hold, first, who, uploads):
        self.uploads = uploads
        set_up(self.club, f"upload: {{to: '{self.server}'}}" * uploads)
        self.publish(first, "named", hands=True, tick=hold or None, change=0)
        for kind in COPIES:
            self.keep_or_put_back_a_copy(kind)
        if who:
            self.hide_or_show(who, again=0)
        self.publish(first + 1, "card", hands=True, tick=None, change=0)

    @step(n=numbers, way=ways, hands=flags, tick=ticks)
    def add(self, n, way, hands, tick):
        self.publish(n, way, hands, tick, change=0)

    @step(n=numbers, way=ways, hands=flags, tick=ticks)
    def correct(self, n, way, hands, tick):
        self.publish(n, way, hands, tick, change=1)

    @step(n=numbers, way=ways, hands=flags, tick=ticks, day=DAYS)
    def change_the_date(self, n, way, hands, tick, day):
        self.publish(n, way, hands, tick, change=day)

    def publish(self, n, way, hands, tick, change):
        """A change of 1 is a correction, and one of 2 to 7 also makes that the day."""
        file = self.files[n % len(FILES)]
        names = set(file.names)
        if change:
            file.revision += 1
        # Without the earlier file, nothing shows that a game under another date is the same one.
        can_be_known = self.is_calm() and (not self.lost or names <= self.shown.keys())
        if change in DAYS and way != "copied in" and can_be_known:
            file.day = change
        if way == "copied in":
            return self.copy_in(file, hands)
        file.days.add(file.day)
        in_source = way in ("found", "card", "every game")
        folder = self.source / file.names[0] if in_source else self.new_folder(self.root)
        for stale in sorted(folder.glob("*.ACA"), key=os.path.getmtime)[:-1]:
            stale.unlink()  # with more than one earlier date lying there, it would be taken for several games
        paths = file.write(folder, hands=hands)
        offered = set(EVENTS) if way in ("found", "every game") else names
        self.off -= set() if in_source else names
        if way in ("named", "found"):
            told = self.command("add", *([] if in_source else paths), *["--hold-hands"] * bool(tick))
            added = re.findall(r"^(?:Added|Updated|Brought back) .*\((20[\w-]+)\)$", told.text, re.MULTILINE)
        else:
            told, added = self.click_publish(file, paths, way, tick), []
        now = self.look()
        if all(name in now and now[name].revision == file.revision for name in names):
            self.offered.append({path.name: path.read_bytes() for path in paths})
        if self.holds_new_hands and tick is not False and self.is_calm() and not self.lost:
            self.held |= (names & now.keys()) - self.shown.keys() - self.withdrawn.keys()
        if not told.failed:
            assert set(added) <= {seen.address for seen in now.values()}, "6: said to be added"
            assert (
                not tick
                or added
                or way not in ("named", "found")
                or "nothing-held" in told.codes
                or not any(now[name].deals for name in names & now.keys())
            ), "6: asked to hold, and neither held nor told"
            for name in names & now.keys() if way in ("named", "dropped", "card") else ():
                if now[name].address in added or re.match("Published|Updated|Back on", told.text):
                    assert (now[name].address, now[name].revision) == (address(name, file.day), file.revision)
                    self.held |= {name} if tick else set()
            if way == "every game" and tick and told.text.startswith(("Published", "Updated", "Back on")):
                self.held |= {name for name in names & now.keys() if now[name].revision == file.revision}
        self.held |= {name for name, seen in now.items() if tick and seen.address in added}
        for name in now.keys() & self.withdrawn.keys() if self.is_calm() and not self.lost else ():
            was = self.withdrawn[name]
            assert (now[name].title, now[name].note) == (was.title, was.note), "4: its name or note is lost"
            assert now[name].deals >= was.deals or now[name].says_held, "4: its hands are lost"
        self.settle(told, may_change=offered, hands_may_go=offered)

    def click_publish(self, file, paths, way, tick):
        self.log.append(f"window: {way} {paths}, tick {tick}")
        director, id_ = self.director, file_id(paths[0])
        director.window.tray.clear()
        if way == "dropped":
            director.drop(*paths)
            id_ = file_id(director.window.tray.folder / paths[0].name)
        assert "window-fault" not in director.go().codes
        own = [c for c in director.page.controls if c[0].startswith("Publish") and f"?file={id_}" in c[2]]
        if not own:
            return Told("Nothing to publish", set(director.page.codes), failed=True)
        _, _, action, fields = next((c for c in own if ("hands", "none") not in c[3]), own[0])
        has_box = f'name="hold" value="{id_}"' in director.page.html
        if tick and not has_box:
            return Told("Nothing to hold", set(), failed=True)
        if tick is False and ("hold", id_) in fields and way != "every game":
            self.held -= set(file.names) - self.withdrawn.keys() or set(file.names)
            self.held -= set(file.names) if "to go back on the site" in director.page.text else set()
            self.held_deals &= self.held
        if tick is not None:
            fields = [pair for pair in fields if pair != ("hold", id_)] + [("hold", id_)] * tick
        return self.post("publish-all" if way == "every game" else action, fields)

    def copy_in(self, file, hands):
        """Not under a new date, nor at another game's address: that would be to ask for two."""
        others = {day for other in self.files if other is not file for day in (other.day, *other.days)}
        own = {seen.address[:10] for name in file.names if (seen := self.last_seen(name))}
        if file.day not in others and own <= {f"2026-03-{file.day:02}"} and (own or not file.days):
            self.log.append(f"copy in {file}")
            file.days.add(file.day)
            file.write(self.new_folder(self.games), hands=hands)
            self.loose |= set(file.names)
            self.settle(self.command("build"), may_change=self.loose, hands_may_go=self.loose)

    @step(n=numbers, older=flags)
    def find_a_worse_copy(self, n, older):
        file = self.files[n % len(FILES)]
        if not self.is_calm() or not set(file.names) <= self.shown.keys():
            return
        self.settle(self.command("add"), may_change=EVENTS, hands_may_go=EVENTS)
        seen, folder = self.shown[file.names[0]], self.new_folder(self.source)
        day = int(seen.address[8:10])
        if older and seen.revision:
            GameFile(file.names, day, seen.revision - 1).write(folder, hands=False)
        elif seen.deals:
            (folder / f"2603{day:02}.pbn").write_bytes(hand_record(EVENTS[file.names[0]][1], BOARDS // 2))
        self.log.append(f"worse copy in {folder}")
        told = self.command("add")
        shutil.rmtree(folder)
        self.settle(told, may_change={name for name in EVENTS if not self.shown.get(name, seen).deals})

    @step(lambda self: self.shown, n=numbers, window=flags)
    def hold(self, n, window):
        name, at = self.choose(n)
        told = self.post("hands-off", {"address": at}) if window else self.command("hold", at)
        if self.expect_success(told):
            self.held.add(name)
            self.held_deals |= {name} if self.shown[name].deals and not self.lost else set()
        # With half a hand record left, it holds only some boards of the games that share its deals.
        self.settle(told, may_change=self.kin({name}), hands_may_go={*self.kin({name}), *self.loose})

    @step(lambda self: self.shown, n=numbers, window=flags)
    def release(self, n, window):
        name, at = self.choose(n, {name for name, seen in self.shown.items() if seen.says_held})
        told = self.post("release", {"address": at}) if window else self.command("release", at)
        if re.search("Hands released|Released the hands", told.text):
            assert not self.look()[name].says_held or "page-kept" in told.codes, "6: said to be released"
        elif self.is_calm() and "held-elsewhere" not in told.codes:
            assert not self.shown[name].says_held, "6: said not to be held"
        if "No hands were being held" not in told.text:
            self.held.discard(name)
            self.held_deals.discard(name)
        # It releases a withdrawn game that had this address too.
        released = {name, *(n for n, seen in self.withdrawn.items() if seen.address == at)}
        self.settle(told, may_change=self.kin(released) if self.lost else released)

    @step(lambda self: self.shown, n=numbers)
    def remove_hands(self, n):
        name, at = self.choose(n)
        told = self.post("hands-off", {"address": at, "for": "good"})
        self.held_deals.discard(name)
        if self.expect_success(told):
            assert not self.look()[name].deals, "6: said to be removed"
            self.without_hands.add(name)
        self.settle(told, may_change={name}, hands_may_go={name})

    @step(lambda self: self.shown, n=numbers, way=("command", "window", "note"))
    def rename_or_note(self, n, way):
        name, at = self.choose(n)
        title, note = f"Cup {self.count}", f"Remark {self.count}"
        if way == "note":
            told = self.post("note", {"address": at, "board": "0", "text": note})
        elif way == "window":
            told = self.post("rename", {"address": at, "name": title})
        else:
            told = self.command("rename", at, title)
        if self.expect_success(told):
            seen = self.look()[name]
            assert seen.note == note if way == "note" else seen.title == title, "6: said to be changed"
        self.settle(told, may_change={name})

    @step(lambda self: self.shown, n=numbers, window=flags)
    def withdraw(self, n, window):
        name, at = self.choose(n)
        told = self.post("withdraw", {"address": at}) if window else self.command("remove", at)
        if self.expect_success(told) or re.match("Withdrawn|Removed", told.text):
            self.off.add(name)
        if self.is_calm():
            self.withdrawn[name] = self.shown[name]
        self.settle(told, may_go={name})

    @step(lambda self: self.withdrawn, n=numbers, window=flags)
    def bring_back(self, n, window):
        name = pick(n, self.withdrawn)
        was = self.withdrawn[name]
        owners = [file for file in self.files if int(was.address[8:10]) in file.days]
        self.off -= {name for file in owners for name in file.names}
        told = (
            self.post("bring-back", {"address": was.address})
            if window
            else self.command("restore", was.address)
        )
        if re.match("Back on the site|Brought back", told.text):
            if told.failed and self.lost:  # one of its files was damaged while it was off the site
                self.damaged = ("hand record",)
            assert was.address in {seen.address for seen in self.look().values()}, "6: said to be back"
        # Another game may have had its address since, or its file may have been given another date.
        if len(owners) == len(owners[0].days) == 1 and name not in self.lost and self.expect_success(told):
            now = self.look()[name]
            assert (now.title, now.note) == (was.title, was.note), "4: not as it was"
            assert now.deals >= was.deals or now.says_held, "4: its hands are lost"
        self.settle(told, may_change={name for file in owners for name in file.names})

    @step(who=ENTRIES, again=range(4))
    def hide_or_show(self, who, again):
        if who in self.hidden_by and again == 0:
            self.hidden_by, self.secret = set(), set()  # it ends every entry that is about her
            told = self.post("show-player", {"who": who})
        else:
            told = self.post("players", {"who": who, "anyway": "yes"})
            if self.expect_success(told):
                self.hidden_by.add(who)
        self.settle(told)

    @step(on=flags)
    def hold_by_setting(self, on):
        fields = {"name": "Ours", "source": str(self.source)} | ({"hold_hands": "on"} if on else {})
        told = self.post("settings", fields)
        self.expect_success(told)
        self.holds_new_hands = on and not told.failed
        self.settle(told if told.failed else self.command("build"), hands_may_go=self.loose)

    @step(lambda self: self.shown, way=("club", "folder", "window"))
    def build(self, way):
        arguments = ["games", "-o", "site"] if way == "folder" else []
        told = self.post("update", {}) if way == "window" else self.command("build", *arguments)
        self.expect_success(told)
        if way == "folder" and self.damaged:  # that mends nothing
            self.keep_secrets()
            told = self.command("build")
        self.settle(told)

    @step(lambda self: self.is_calm() and not self.lost and self.offered, zipped=flags)
    def add_a_folder_of_old_copies(self, zipped):
        folder = self.new_folder(self.root)
        for number, files in enumerate(self.offered):
            (folder / str(number)).mkdir()
            for name, data in files.items():
                (folder / str(number) / name).write_bytes(data)
        told = self.command("add", shutil.make_archive(folder, "zip", folder) if zipped else folder)
        # Hands that she has never had are new, and a copy by hand may be older than these.
        self.settle(told, may_change=self.loose, hands_may_come=True)

    # With the spare gone, an old copy of the log would leave nothing of the later decisions.
    @step(lambda self: self.is_calm() and self.shown and self.damaged != ("spare",), kind=COPIES)
    def keep_or_put_back_a_copy(self, kind):
        MADE["put back"] += kind in self.copies
        self.log.append(f"{'put back' if kind in self.copies else 'keep'}: {kind}")
        if kind not in self.copies:
            self.copies[kind] = (
                self.director.go("backup.zip").body if "backup" in kind else contents(self.club)
            )
            return
        copy = self.copies.pop(kind)
        self.off = set() if self.log_was_lost else self.off  # a lost game may return without its withdrawal
        if kind == "backup":
            self.director.post("backup", [("files", upload("backup.zip", copy))])
            ticket = re.search(r'"ticket" value="(\w+)"', self.director.page.html)[1]
            self.expect_success(self.post("restore", {"ticket": ticket}))
        else:
            self.holds_new_hands = False
            if kind == "unzipped backup":
                zipfile.ZipFile(io.BytesIO(copy)).extractall(self.club)
            else:
                for name in ["club.yaml"] if kind == "settings" else copy:
                    (self.club / name).parent.mkdir(parents=True, exist_ok=True)
                    (self.club / name).write_bytes(copy[name])
        told = self.command("build")
        if self.lost and "would-drop-games" in told.codes:  # the old site has a game whose files have gone
            told = self.command("build", "--prune")
        if kind == "whole folder" and told.codes & {"manifest-lost", "file-in-the-way"}:
            shutil.rmtree(self.site)
            told = self.command("build")
        self.expect_success(told)
        self.settle(told, may_change=EVENTS if self.lost else ())

    @step(lambda self: self.is_calm() and self.shown, whole=flags)
    def send_to_the_server(self, whole):
        """A webmaster unpacks a zip, and deletes nothing."""
        changes = self.root / f"changes {self.count}.zip"
        if self.uploads:
            told = self.command("upload")
            if "upload-not-set" in told.codes:  # half of club.yaml may read as if it were whole
                set_up(self.club, f"\nupload: {{to: '{self.server}'}}")
                told = self.command("upload")
        else:
            told = self.command(*(["upload", "--whole-zip"] if whole else ["build", "--zip"]), changes)
            if changes.exists():
                shutil.unpack_archive(changes, self.server)
        if self.expect_success(told):
            self.check_the_server()
        self.settle(told)

    # What happens to her.

    @step(lambda self: not self.damaged and self.shown, what=ORIGINALS, n=numbers, how=harms)
    def damage_an_original(self, what, n, how):
        self.damage((what,), n, how)

    @step(lambda self: not self.damaged and self.shown, what=LOSSES, n=numbers, how=harms)
    def damage_a_record(self, what, n, how):
        self.damage(what, n, how)

    def damage(self, what, n, how):
        folder = pick(n, [path.parent for path in self.games.glob("*/*.ACA")] or [self.games / "none"])
        found = {
            "game file": folder.glob("*.ACA"),
            "hand record": folder.glob("*.pbn"),
            "game's folder": [folder],
            "log": self.games.glob("_log/*"),
            "spare": (self.club / SPARE).iterdir(),
            "club.json": [self.games / "club.json"],
            "club.yaml": [self.club / "club.yaml"],
            "manifest": [self.site / MANIFEST],
            "site": [self.site],
            "cache": [self.root / "cache"],
            "server's manifest": [self.server / MANIFEST],
            "sent": [self.club / ".acblmerge-sent.json"] if self.uploads else [],
        }
        for path in [path for name in what for path in found[name] if path.exists()]:
            self.log.append(f"{how}: {path}")
            if path.is_dir():
                shutil.rmtree(path)
            elif how == "gone":
                path.unlink()
            else:
                data = path.read_bytes()
                path.write_bytes(
                    {"empty": b"", "half": data[: len(data) // 2], "zeros": bytes(len(data))}[how]
                )
        self.damaged = what
        if what == ("log", "spare") and self.lost:
            self.off = set()  # with its files gone too, nothing is left of a withdrawal
        if what == ("log", "spare") or what[0] in ORIGINALS:
            self.lost |= EVENTS.keys()
            self.numbered = set()
        if what == ("log", "spare"):
            self.log_was_lost = True
            # What the site does not show, such as the name of a withdrawn game, is gone.
            self.withdrawn, self.held, self.held_deals = {}, self.held & self.shown.keys(), set()
            self.secret &= {EVENTS[name][2].last_name for name in self.shown}
            self.hidden_by = set()
        MADE["damage"] += 1

    def follow_the_advice(self):
        """Do as the messages say, until a build goes well."""
        for _ in range(5):
            told = self.command("build")
            if not told.failed and "page-kept" not in told.codes:
                return
            self.keep_secrets()
            if told.codes & {"settings-lost", "settings-invalid", "settings-unreadable", "not-a-club-folder"}:
                shutil.copy(self.games / "club-copy.yaml", self.club / "club.yaml")
            elif told.codes & {"manifest-damaged", "manifest-lost"}:
                shutil.rmtree(self.site)
            elif "upload-behind" in told.codes:
                self.command("upload", "--force")
            elif "log-damaged" in told.codes:
                self.command("accept")
            elif "would-drop-games" in told.codes:
                self.command("build", "--prune")
            else:
                self.replace_what_is_damaged()
            self.keep_secrets()
        raise AssertionError(f"there is no way out of: {told.text}")

    def replace_what_is_damaged(self):
        for folder in (path for path in self.games.iterdir() if path.name[0] not in "._" and path.is_dir()):
            if self.is_sound(folder):
                continue
            owners = [name for name, seen in self.shown.items() if seen.address[:10] == folder.name[:10]]
            if owners:
                seen, [names] = self.shown[owners[0]], [names for names in FILES if owners[0] in names]
                good = GameFile(names, int(seen.address[8:10]), seen.revision)
                self.command("add", good.write(self.new_folder(self.root))[0].parent)
            if folder.exists() and not self.is_sound(folder):
                shutil.rmtree(folder)

    # The promises.

    def settle(self, told, may_change=(), may_go=(), hands_may_go=(), hands_may_come=False):
        self.count += 1
        MADE["checked"] += 1
        self.keep_secrets()
        was_calm = self.is_calm()
        if (told.failed or "page-kept" in told.codes) and self.damaged:
            self.follow_the_advice()
        before, now = self.shown, self.look()
        for name, old in before.items() if was_calm else ():
            assert name in now or name in may_go, f"3: {name} has gone"
            new = now.get(name, old)
            # A copy by hand stands in for a lost file only until that is put back.
            assert new.revision >= old.revision or name in self.lost & self.loose, (
                f"3: {name} has given way to an older copy"
            )
            touched = {*may_change, *hands_may_go}
            # A held game that gains its hands holds the same deals elsewhere.
            gained = {n for n, seen in before.items() if hands_may_come and not seen.deals and n in self.held}
            if new.says_held != old.says_held and name in self.kin({*touched, *may_go, *gained}):
                new = replace(new, deals=old.deals, says_held=old.says_held)
            if hands_may_come and not old.deals and name not in self.without_hands:
                new = replace(new, deals=old.deals, says_held=old.says_held)
            assert new.deals >= old.deals or name in hands_may_go, f"3: {name} has lost hands"
            assert new.deals >= old.deals or new.says_held or name in may_change, f"3: {name} has lost hands"
            assert new == old or name in touched, f"5: {name} was {old}, and is {new}"
        assert not was_calm or now.keys() - before.keys() <= {*may_change}, "5: another game has appeared"
        self.without_hands -= {name for name, seen in now.items() if seen.deals}
        if self.uploads and not told.failed and re.search("Uploaded|is up to date", told.text):
            self.check_the_server()
        self.numbered |= {EVENTS[name][2].last_name for name in now if EVENTS[name][2].number}
        self.ever_numbered |= self.numbered
        for who in sorted(self.hidden_by):
            # Two names under one number are two people, and only one of them is its owner.
            by_number = self.numbered if len(self.ever_numbered) == 1 else set()
            self.secret |= by_number if who == NUMBER else {who.split()[-1]}
        self.withdrawn = {name: seen for name, seen in self.withdrawn.items() if name not in now}
        self.shown = now
        if not told.text.startswith(("Nothing to", "No new")):
            self.damaged = ()
        self.keep_secrets()

    def keep_secrets(self):
        now = self.look()
        # Once its file is lost, nothing shows that a game under another date is the held or withdrawn one.
        strangers = {name for file in self.files if self.lost and len(file.days) > 1 for name in file.names}
        self.held, self.off = self.held - strangers, self.off - strangers
        for name in self.held & now.keys():
            boards = json.loads((self.site / now[name].address / "results.json").read_bytes())["boards"]
            assert not boards, f"1: the boards of {name} are shown"
        held_sets = {EVENTS[name][1] for name in self.held_deals}
        assert not [n for n in now if now[n].deals and EVENTS[n][1] in held_sets], "1: held deals are shown"
        assert self.off.isdisjoint(now), "4: a withdrawn game is back"
        shown = {seen.address for seen in now.values() if seen.deals}
        assert {path.parent.name for path in self.site.glob("*/hands*")} <= shown, "1: hands were left behind"
        for path in self.site.rglob("*.*") if self.secret else ():
            data = path.read_bytes()
            assert not [name for name in self.secret if name.encode() in data], f"2: she is in {path}"

    def check_the_server(self):
        MADE["server checked"] += 1
        site, server = contents(self.site), contents(self.server)
        assert not [path for path in site if path != MANIFEST and site[path] != server.get(path)], (
            "7: not sent"
        )
        telling = re.compile(rb"Rev\d|Quarrington|Yarborough|[AKQJT2-9]*(\.[AKQJT2-9]*){3} ")
        left = [p for p in server.keys() - site.keys() if "assets/" not in p and telling.search(server[p])]
        assert not left, f"7: left on the server: {left}"

    def look(self):
        found = seen_on(self.site)
        assert all(len(pages) == 1 for pages in found.values()), f"3: a game is there twice: {found}"
        return {name: pages[0] for name, pages in found.items()}

    # Means.

    def kin(self, names):
        """These events, and those that may share their holds: by their deals, or by being of one session."""
        sets = {EVENTS[name][1] for name in names}
        days = {day for file in self.files if not names.isdisjoint(file.names) for day in file.days}
        files = (file.names for file in self.files if file.days & days)
        return {name for name in EVENTS if EVENTS[name][1] in sets}.union(*files)

    def is_calm(self):
        # Lines that could not be mended stay in the log, and make any further damage a doubt.
        is_in_doubt = self.log_was_lost and self.damaged in {("log",), ("spare",)}
        return not self.damaged or (self.damaged in HARMLESS and not is_in_doubt)

    def expect_success(self, told):
        assert not (told.failed and self.is_calm()), told
        return not told.failed and "could not be read" not in told.text

    def is_sound(self, folder):
        return any(folder.glob("*.ACA")) and not run("check", folder, cwd=self.root).status

    def last_seen(self, name):
        return self.shown.get(name) or self.withdrawn.get(name)

    def choose(self, n, preferred=()):
        name = pick(n, preferred or self.shown)
        return name, self.shown[name].address

    def new_folder(self, parent):
        self.count += 1
        (folder := parent / f"copy {self.count}").mkdir()
        return folder

    def command(self, *arguments):
        result = run(*arguments, cwd=self.club)
        codes = set(re.findall(r"\[([a-z-]+)\]$", result.err, re.MULTILINE))
        return self.heard(arguments, Told(result.out + result.err, codes, bool(result.status)))

    def post(self, path, fields):
        page = self.director.post(path, fields)
        text = replace(page, body=page.body[page.body.index(b"<h1") :]).text
        failed = 'class="message error"' in page.html or text.startswith(
            ("That did not work", "Welcome", "The club’s settings")
        )
        return self.heard((path, fields), Told(text, set(page.codes), failed))

    def heard(self, what, told):
        MADE["commands and clicks"] += 1
        self.log.append(f"{what}\n    {re.split('The site has|To put this on', told.text)[0][:600]}")
        assert not told.codes & {"window-fault", "reader-fault"}, told
        return told


def live(seed, steps):
    """Run one life. A failure is reported with its seed, and with all that was done and said."""
    draw, life = Random(seed).choice, WholeLife()
    with life.stack:
        try:
            life.first_games(draw(flags), draw(range(4)), draw((*ENTRIES, "")), uploads=bool(seed % 2))
            for _ in range(steps):
                method, _, choices = draw([each for each in STEPS if each[1](life)])
                method(life, **{name: draw(values) for name, values in choices.items()})
        except Exception as error:
            error.add_note("\n".join((f"seed {seed}", *life.log)).replace(str(life.root), ""))
            raise


@pytest.mark.parametrize("seed", [1, 2])
def test_the_promises_hold_whatever_is_done(seed):
    MADE.clear()
    live(seed, steps=20)
    assert MADE["checked"] > 10


if __name__ == "__main__":
    end, number = time.monotonic() + 60 * float(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 100
    while time.monotonic() < end:
        live(number, steps=30)
        print(f"seed {number}: {dict(MADE)}", flush=True)
        number += 1
