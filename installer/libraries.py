"""The libraries that acblmerge needs on Windows, at the versions in constraints.txt."""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable, Iterable, Mapping
from importlib.metadata import distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[1]


def conda_pins() -> list[str]:
    return _lines(ROOT / "installer" / "runtime.txt")


def python_version() -> str:
    return next(pin.split("=")[1] for pin in conda_pins() if pin.startswith("python="))


def library_pins() -> dict[str, str]:
    pins = map(Requirement, _lines(ROOT / "constraints.txt"))
    return {canonicalize_name(pin.name): next(iter(pin.specifier)).version for pin in pins}


def own_requirements() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return list(project["dependencies"])


def needed_on_windows(
    requirements: Iterable[str],
    pins: Mapping[str, str],
    requirements_of: Callable[[list[str]], Mapping[str, list[str]]],
) -> set[str]:
    """Follow the requirements down, a level at a time, and return the names of all that are needed.

    pip cannot do this: even with `--platform` it reads markers for the computer that it runs on, and so
    would leave out what only Windows needs.
    """
    known: dict[str, list[str]] = {}
    followed: set[tuple[str, str]] = set()
    level = _for_windows(requirements, extra="")
    while level:
        wanted: set[tuple[str, str]] = set()
        for requirement in level:
            name = canonicalize_name(requirement.name)
            if name not in pins or pins[name] not in requirement.specifier:
                raise SystemExit(f"Windows needs {requirement}. Pin a version that fits in constraints.txt.")
            wanted |= {(name, extra) for extra in ("", *requirement.extras)} - followed
        if new := sorted({name for name, _ in wanted} - known.keys()):
            found = requirements_of(new)
            known |= {name: found[name] for name in new}
        followed |= wanted
        level = [each for name, extra in sorted(wanted) for each in _for_windows(known[name], extra)]
    return set(known)


def install_libraries(site_packages: Path) -> None:
    """Unpack the Windows wheels, and acblmerge's own."""
    pins = library_pins()
    for_windows: tuple[str, ...] = (
        "--platform=win_amd64",
        f"--python-version={python_version()}",
        "--only-binary=:all:",
    )
    for_windows += ("--no-binary=rcssmin,rjsmin",)  # they have no Windows wheels, and run as plain Python

    def unpack(names: list[str]) -> dict[str, list[str]]:
        _unpack(site_packages, *for_windows, *(f"{name}=={pins[name]}" for name in names))
        unpacked = distributions(path=[str(site_packages)])
        return {canonicalize_name(each.name): each.requires or [] for each in unpacked}

    needed_on_windows(own_requirements(), pins, unpack)
    _unpack(site_packages, str(ROOT))


def _unpack(site_packages: Path, *arguments: str) -> None:
    # By way of an empty folder, because pip will not add to a folder that two libraries share.
    with tempfile.TemporaryDirectory() as target:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
        subprocess.run([*pip, "--target", target, *arguments], check=True)
        shutil.copytree(target, site_packages, dirs_exist_ok=True)


def _for_windows(requirements: Iterable[str], extra: str) -> list[Requirement]:
    version = python_version()
    windows = {
        "extra": extra,
        "implementation_name": "cpython",
        "implementation_version": version,
        "os_name": "nt",
        "platform_machine": "AMD64",
        "platform_python_implementation": "CPython",
        "platform_release": "10",
        "platform_system": "Windows",
        "python_full_version": version,
        "python_version": version.rpartition(".")[0],
        "sys_platform": "win32",
    }
    return [
        each for each in map(Requirement, requirements) if not each.marker or each.marker.evaluate(windows)
    ]


def _lines(path: Path) -> list[str]:
    lines = (line.partition("#")[0].strip() for line in path.read_text(encoding="utf-8").splitlines())
    return [line for line in lines if line]
