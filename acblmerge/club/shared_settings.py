"""A club's settings and pictures as entries of its log, so that every computer builds the same site.

Each setting is one subject, and so is each file in a folder that a setting names. Two computers can therefore
change different ones at the same time. A file's content is kept in `games/.pictures/`, under its SHA-256.
The value of a setting that names a file is that hash and the file's name.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path

from acblmerge.archive.entries import Setting
from acblmerge.archive.settings_copy import keep_settings_copy
from acblmerge.archive.state import ClubState
from acblmerge.club.folder import PATH_KEYS, SETTINGS, Club
from acblmerge.model.people import acbl_number
from acblmerge.settings.edit import Value, Verbatim, as_written, edited
from acblmerge.settings.read import KEYS
from acblmerge.support.digests import file_digest, stored_digests
from acblmerge.support.files import is_within, replace_file, safe_name

PICTURES = ".pictures"
_OF_THIS_COMPUTER = ("format", "sources", "upload", "hide")  # `hide:` makes decisions of its own
_PICTURE_TYPES = (".jpg", ".jpeg", ".png")
_FOLDERS = {
    "photos": _PICTURE_TYPES,
    "pages": (*_PICTURE_TYPES, ".md", ".gif", ".webp", ".pdf"),
    "templates": (".html", ".xml", ".svg", ".css", ".js"),
}
_ARRIVALS = "shared"  # within the club's folder, for files that no setting here has a place for
_SHOW_MORE = ("photos", "show_masterpoints", "publish_pdf", "full_rankings")


def agreed(state: ClubState) -> dict[str, str]:
    """Return the settings as the log has them. Blank ones are left out."""
    settings = (decision for decision in state.decisions.values() if isinstance(decision, Setting))
    return {each.name: each.value for each in settings if each.value and _is_shared(each.name)}


def current(club: Club, before: Mapping[str, str]) -> dict[str, str]:
    """Return the settings as they are here. A file on a drive that is unplugged counts as it was `before`."""
    written = as_written(_settings_file(club).read_bytes())
    values = {key: text for key, text in written.items() if _is_shared(key) and key not in PATH_KEYS}
    with stored_digests(f"pictures {club.folder.resolve()}") as digests:

        def kept(file: Path) -> str:
            if (sha := digests.of(file)) and not (copy := club.games / PICTURES / sha).exists():
                _write(copy, file.read_bytes())
            return sha

        for key in PATH_KEYS:
            if (named := getattr(club.settings, key)) is None:
                continue
            if key in _FOLDERS and named.is_dir():
                values[key] = "yes"
                values |= {name: sha for name, file in _files_in(key, named) if (sha := kept(file))}
            elif key not in _FOLDERS and (sha := kept(named)):
                values[key] = f"{sha} {safe_name(named.name)}"
            else:
                values |= {name: value for name, value in before.items() if name.partition("/")[0] == key}
    return values


def changes(club: Club, now: Mapping[str, str], before: Mapping[str, str], state: ClubState) -> list[Setting]:
    """Return the entries for what has been changed here since `before`."""
    standing = agreed(state)
    return [
        Setting(name, now.get(name, ""), _shows_less(club, name, now))
        for name in sorted({*now, *before})
        if now.get(name) not in (before.get(name), standing.get(name))
    ]


def adopt(club: Club, now: Mapping[str, str], wanted: Mapping[str, str]) -> None:
    """Change `club.yaml` and the files that it names from `now` to what is `wanted`."""
    edits: dict[str, Value] = {}
    for name in sorted(name for name in {*now, *wanted} if now.get(name) != wanted.get(name)):
        (key, _, within), value = name.partition("/"), wanted.get(name, "")
        named, arrivals = getattr(club.settings, key), club.folder / _ARRIVALS / key
        if within:
            is_unplugged = named is not None and not named.is_dir()
            if key in wanted and is_within(within) and not is_unplugged:
                _replace((named or arrivals) / within, value, club)
        elif key in _FOLDERS and value:
            if named is None:
                arrivals.mkdir(parents=True, exist_ok=True)
                edits[key] = f"{_ARRIVALS}/{key}"
                for old, file in _files_in(key, arrivals):
                    if old not in wanted:  # from when the setting was last on
                        _replace(file, "", club)
        elif key in PATH_KEYS and value:
            sha, _, file_name = value.partition(" ")
            file = arrivals / safe_name(file_name)
            if named and named.name == file.name and named.is_relative_to(club.folder):
                _replace(named, sha, club)
            elif _replace(file, sha, club):
                edits[key] = f"{_ARRIVALS}/{key}/{file.name}"
        else:
            edits[key] = value and Verbatim(value)
    _edit(club, edits)


def unlist_shown(club: Club, before: ClubState, after: ClubState) -> None:
    """Take out of `hide:` those whom another computer has shown again, or the line would hide them anew."""
    shown = before.hidden.keys() - after.hidden.keys()
    if shown.intersection(club.settings.hide):
        _edit(club, {"hide": [entry for entry in club.settings.hide if entry not in shown]})


def _is_shared(name: str) -> bool:
    key, _, within = name.partition("/")
    return key in KEYS and (key in _FOLDERS if within else key not in _OF_THIS_COMPUTER)


def _shows_less(club: Club, name: str, now: Mapping[str, str]) -> bool:
    """Say whether this is the change to count, of two that were made unaware of each other."""
    if "/" in name:
        return name not in now
    value = getattr(club.settings, name)
    return (name, value) in (("hold_hands", True), ("search_engines", "none")) or (
        name in _SHOW_MORE and not value
    )


def _files_in(key: str, folder: Path) -> Iterator[tuple[str, Path]]:
    """Yield the files that the site may use, so that a folder of family photos is not shared."""
    files = (f for f in folder.glob("*") if acbl_number(f.stem)) if key == "photos" else folder.rglob("*")
    for file in sorted(files):
        within = file.relative_to(folder).as_posix()
        if file.suffix.lower() in _FOLDERS[key] and is_within(within):
            yield f"{key}/{within}", file


def _replace(file: Path, sha: str, club: Club) -> bool:
    """Give a file this content, or with none take it away. Return False if the content has not arrived."""
    copy = club.games / PICTURES / sha
    if sha and not (sha.isalnum() and file_digest(copy) == sha):
        return False
    if (old := file_digest(file)) not in ("", sha):
        _write(club.folder / _ARRIVALS / "replaced" / f"{old[:8]} {file.name}", file.read_bytes())
    if sha:
        _write(file, copy.read_bytes())
    else:
        file.unlink(missing_ok=True)
    return True


def _edit(club: Club, edits: Mapping[str, Value]) -> None:
    if edits:
        path = _settings_file(club)
        replace_file(path, edited(path.read_bytes(), path, edits))
        keep_settings_copy(club.games, path)


def _write(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    replace_file(file, data)


def _settings_file(club: Club) -> Path:
    return club.settings.file or club.folder / SETTINGS
