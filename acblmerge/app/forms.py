"""From what the director typed to changes in `club.yaml`."""

import re
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from werkzeug.datastructures import MultiDict

from acblmerge.build.pictures import logo_file
from acblmerge.club.folder import SETTINGS, Club
from acblmerge.settings.edit import Value, edited
from acblmerge.settings.values import Settings
from acblmerge.support.digests import digest
from acblmerge.support.files import replace_file
from acblmerge.support.problems import InputError, Problems

_USUAL_COLOR = "#14594a"  # --accent in static/base/10-tokens.css; a color picker cannot be blank


@dataclass(frozen=True, slots=True)
class ClubForm:
    name: str = ""
    color: str = _USUAL_COLOR
    sources: tuple[str, ...] = ()  # one for each box, blank ones too
    hold_hands: bool = False
    publish_pdf: bool = False
    photos: str = ""
    new_logo: str = ""  # chosen, but not yet saved


def as_saved(settings: Settings) -> ClubForm:
    sources = tuple(map(str, settings.sources))
    return ClubForm(
        settings.name,
        settings.color or _USUAL_COLOR,
        sources,
        settings.hold_hands,
        settings.publish_pdf,
        str(settings.photos or ""),
    )


def submitted(form: "MultiDict[str, str]") -> ClubForm:
    return ClubForm(
        name=" ".join(form.get("name", "").split()),
        color=form.get("color", _USUAL_COLOR),
        # File Explorer's "Copy as path" adds quotes.
        sources=tuple(source.strip().strip('"') for source in form.getlist("source")),
        hold_hands="hold_hands" in form,
        publish_pdf="publish_pdf" in form,
        photos=form.get("photos", "").strip().strip('"'),
        new_logo=form.get("new_logo", "")
        if re.fullmatch(r"([0-9a-f]{2})*", form.get("new_logo", ""))
        else "",
    )


def first_settings(form: ClubForm, folder: Path) -> dict[str, Value]:
    """Checked before the club folder is made, so that a slip brings the first form back."""
    changes = changed_settings(form, Club(folder, Settings()))
    _edited(b"", folder / SETTINGS, changes)
    return changes


def changed_settings(form: ClubForm, club: Club) -> dict[str, Value]:
    if not form.name:
        raise InputError("entry-invalid", "Type the club's name. It stands at the top of every page.")
    old = as_saved(club.settings)
    changes: dict[str, Value] = {
        key: getattr(form, key)
        for key in ("name", "color", "hold_hands", "publish_pdf")
        if getattr(form, key) != getattr(old, key)
    }
    # A name that is not valid text was shown with question marks.
    as_shown = {source.encode("utf-8", "replace").decode("utf-8"): source for source in old.sources}
    sources = tuple(dict.fromkeys(as_shown.get(source, source) for source in form.sources if source))
    if sources != old.sources:
        # A folder that is already listed may be on a drive that is unplugged.
        _check_sources([source for source in sources if source not in old.sources], club)
        changes["sources"] = [_as_written(club.folder / source, club) for source in sources]
    if form.photos != old.photos:
        _check_sources([form.photos] if form.photos else [], club)
        changes["photos"] = form.photos and _as_written(club.folder / form.photos, club)
    return changes


def _check_sources(sources: Sequence[str], club: Club) -> None:
    for source in sources:
        folder = club.folder / source
        if not folder.is_dir():
            raise InputError(
                "folder-unknown",
                f"There is no folder called {source}. Open the folder in File Explorer, click its address "
                "bar, and copy the address from there.",
            )
        if any(folder.resolve().is_relative_to(ours) for ours in (club.site, club.games)):
            raise InputError(
                "folder-unknown",
                f"{source} is one of acblmerge's own folders. Name the one where the files are first saved.",
            )


def _as_written(folder: Path, club: Club) -> str:
    """Name a folder for club.yaml: from the club's folder if it is inside, so that the club can be moved."""
    return str(folder.relative_to(club.folder) if folder.is_relative_to(club.folder) else folder)


def small_logo(data: bytes) -> str:
    """A small copy of a picture, as text that a form can carry."""
    with tempfile.TemporaryDirectory(prefix="acblmerge-logo-") as folder:
        original = Path(folder) / "logo"
        original.write_bytes(data)
        small = next(iter(logo_file(original, Problems()).values()), None)
    if small is None:
        raise InputError("logo-unreadable", "That file is not a picture. Choose a PNG or JPEG for the logo.")
    return small.hex()


def keep_logo(carried: str, club: Club) -> str:
    """Put the picture in the club folder, and return its name."""
    small = bytes.fromhex(carried)
    name = f"logo-{digest(small)[:8]}.png"
    replace_file(club.folder / name, small)
    return name


def save(club: Club, changes: Mapping[str, Value]) -> None:
    path = club.settings.file or club.folder / SETTINGS
    if changes:
        replace_file(path, _edited(path.read_bytes(), path, changes))


def _edited(data: bytes, path: Path, changes: Mapping[str, Value]) -> bytes:
    try:
        return edited(data, path, changes)
    except InputError as error:
        if error.problem.code == "settings-not-saved":
            raise
        # The reader's message points at a line of club.yaml that was never written.
        advice = (
            "Type one player's name, or their seven-character ACBL number."
            if "hide" in changes
            else "Type it again, with ordinary letters and punctuation."
        )
        raise InputError("entry-invalid", f"That cannot be saved. {advice}") from error
