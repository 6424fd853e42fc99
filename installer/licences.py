"""One text file with the licence of everything that the installer holds."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path

_LICENCE_NAME = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
_NOT_TEXT = (".docx", ".rtf")
_PUBLIC_DOMAIN = {"libsqlite": "SQLite's authors have placed it in the public domain."}
# endplay's wheel holds DDS, but not its licence.
_DDS = (
    "The double dummy solver, dds.dll, is copyright Bo Haglund and Soren Hein. It is under the Apache "
    "License, Version 2.0, which is printed in this file under openssl."
)


@dataclass(frozen=True, slots=True)
class Component:
    name: str
    version: str
    licence: str


def licences_text(conda_prefix: Path, site_packages: Path) -> str:
    components = [*_conda_packages(conda_prefix), *_libraries(site_packages)]
    components.sort(key=lambda each: each.name.lower())
    if unlicensed := [each.name for each in components if not each.licence]:
        raise SystemExit(f"No licence was found for {', '.join(unlicensed)}.")
    contents = "".join(f"  {each.name} {each.version}\n" for each in components)
    texts = "".join(f"\n{'=' * 78}\n{each.name} {each.version}\n\n{each.licence}\n" for each in components)
    return f"This program is made of these parts, each under its own licence:\n\n{contents}\n{_DDS}\n{texts}"


def _conda_packages(prefix: Path) -> Iterator[Component]:
    for path in (prefix / "conda-meta").glob("*.json"):
        record = json.loads(path.read_text(encoding="utf-8"))
        text = _texts_in(Path(record["extracted_package_dir"]) / "info")
        yield Component(record["name"], record["version"], text or _PUBLIC_DOMAIN.get(record["name"], ""))


def _libraries(site_packages: Path) -> Iterator[Component]:
    for library in distributions(path=[str(site_packages)]):
        metadata = next(file for file in library.files or () if file.match("*.dist-info/METADATA"))
        yield Component(library.name, library.version, _texts_in(site_packages / metadata.parent))


def _texts_in(folder: Path) -> str:
    return "\n\n".join(
        path.read_text(encoding="utf-8-sig", errors="replace").strip()
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and _LICENCE_NAME.search(path.relative_to(folder).as_posix())
        and not path.is_relative_to(folder / "recipe")
        and path.suffix.lower() not in _NOT_TEXT
    )
