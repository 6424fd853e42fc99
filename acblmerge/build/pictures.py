"""Photos, the logo and other pictures: made small, stripped of metadata, and published under our names."""

import io
from collections.abc import Mapping
from pathlib import Path

from acblmerge.build.people import People
from acblmerge.model.paths import OWN_PICTURES, Files
from acblmerge.model.people import acbl_number
from acblmerge.support.digests import digest
from acblmerge.support.problems import Problems
from acblmerge.support.store import Derived, Store

_PHOTO_SIZE = (240, 300)  # twice the size shown, for sharp phone screens
_LOGO_SIZE = (480, 240)
_PAGE_SIZE = (1600, 1600)


def photo_files(folder: Path | None, people: People, problems: Problems) -> Files:
    """Return the site's photos, and tell `people` where they are."""
    photos = player_photos(folder, people.shown_numbers(), problems) if folder else {}
    people.use_photos({person: f"photos/{person}.jpg" for person in photos})
    return {f"photos/{person}.jpg": photo for person, photo in photos.items()}


def player_photos(folder: Path, ids: Mapping[str, str], problems: Problems) -> dict[str, bytes]:
    """Return a JPEG by public id for each `<ACBL number>.jpg` whose number is in `ids`."""
    if not folder.is_dir():
        problems.warn(
            "photos-missing",
            f"{folder} is not a folder, so no photos are shown. Correct `photos:` in club.yaml.",
        )
        return {}
    photos, store = {}, Store.default()
    for path in sorted(folder.iterdir()):
        person = ids.get(acbl_number(path.stem)) if path.suffix.lower() in (".jpg", ".jpeg", ".png") else None
        if person and (photo := _small_copy(path, _PHOTO_SIZE, "JPEG", store, problems)):
            photos[person] = photo
    return photos


def logo_file(path: Path, problems: Problems) -> Files:
    """Return the logo as the site's one file, or nothing if it cannot be used."""
    if path.suffix.lower() == ".svg" and path.is_file():
        logo, suffix = path.read_bytes(), "svg"
    else:
        logo, suffix = _small_copy(path, _LOGO_SIZE, "PNG", Store.default(), problems), "png"
    return {f"assets/logo.{digest(logo)[:10]}.{suffix}": logo} if logo else {}


def page_picture(path: Path, problems: Problems) -> Files:
    """Return a picture for one of the club's pages, or nothing if it cannot be used."""
    kind, suffix = ("PNG", "png") if path.suffix.lower() in (".png", ".gif") else ("JPEG", "jpg")
    picture = _small_copy(path, _PAGE_SIZE, kind, Store.default(), problems)
    return {f"{OWN_PICTURES}{digest(picture)[:10]}.{suffix}": picture} if picture else {}


def _small_copy(path: Path, size: tuple[int, int], kind: str, store: Store, problems: Problems) -> bytes:
    try:
        return store.value(Derived(f"picture {path}", _shrink, (path.read_bytes(), size, kind)))
    except Exception as error:  # Pillow's decoders raise many kinds
        cause = "is not there" if isinstance(error, FileNotFoundError) else "cannot be read as a picture"
        problems.warn(
            "picture-unreadable",
            f"{path} {cause}, so it is left out. Save a JPEG or PNG picture under that name.",
        )
        return b""


def _shrink(original: bytes, size: tuple[int, int], kind: str) -> bytes:
    from PIL import Image, ImageOps  # only for a club that has pictures

    with Image.open(io.BytesIO(original)) as opened:
        opened.draft("RGB", (2 * max(size), 2 * max(size)))
        upright = ImageOps.exif_transpose(opened).convert("RGBA")
    upright.thumbnail(size)
    # Only pixels are carried to a new image, so no place, date, caption or comment goes with them.
    clean = Image.new("RGBA", upright.size, (255, 255, 255, 255 if kind == "JPEG" else 0))
    clean.alpha_composite(upright)
    output = io.BytesIO()
    (clean.convert("RGB") if kind == "JPEG" else clean).save(output, kind, quality=82)
    return output.getvalue()
