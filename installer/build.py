"""Builds dist/acblmerge-setup.exe on Linux: `python -m installer.build`. It needs makensis and micromamba."""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from acblmerge import __version__
from installer.libraries import ROOT, conda_pins, install_libraries, python_version
from installer.licences import licences_text

_HERE = ROOT / "installer"
_TOOLS = {"makensis": "Debian's package nsis has it", "micromamba": "it fetches Python from conda-forge"}
# Windows 10 has the api-ms-* libraries itself. Without _wmi, which Wine cannot run, Python asks another way.
_UNUSED = shutil.ignore_patterns(
    *("api-ms-*", "*.pdb", "__pycache__", "_test*", "_ctypes_test.pyd", "xxlimited*", "_tkinter.pyd"),
    *("_wmi.pyd", "ensurepip", "idlelib", "site-packages", "test", "tkinter", "turtledemo", "venv"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "dist" / "acblmerge-setup.exe")
    parser.add_argument("--quick", action="store_true", help="compress lightly, for a trial")
    options = parser.parse_args()
    for tool, hint in _TOOLS.items():
        if not shutil.which(tool):
            raise SystemExit(f"{tool} is not on PATH: {hint}.")
    output = options.output.resolve()
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="acblmerge-installer-") as scratch:
        program = Path(scratch) / "program"
        _gather(Path(scratch) / "conda", program)
        definitions = {
            "FILES": program,
            "OUTPUT": output,
            "VERSION": __version__,
            "KILOBYTES": sum(path.stat().st_size for path in program.rglob("*")) // 1024,
            "COMPRESSOR": "zlib" if options.quick else "/SOLID lzma",
        }
        defines = [f"-D{name}={value}" for name, value in definitions.items()]
        subprocess.run(["makensis", "-V2", "-WX", *defines, _HERE / "setup.nsi"], check=True)
    print(f"{output} ({output.stat().st_size / 2**20:.0f} MB)")


def _gather(conda: Path, program: Path) -> None:
    site_packages = program / "Lib" / "site-packages"
    _install_python(conda, program)
    install_libraries(site_packages)
    # The scripts are for the building computer, and direct_url.json names a folder on it.
    for unused in (site_packages / "bin", *site_packages.glob("numpy/**/tests")):
        shutil.rmtree(unused, ignore_errors=True)
    for path in site_packages.glob("*.dist-info/direct_url.json"):
        path.unlink()
    licences = licences_text(conda, site_packages)
    (program / "Licences.txt").write_text(licences, encoding="utf-8-sig", newline="\r\n")
    shutil.copy(_HERE / "start.py", program)
    _icon().save(program / "acblmerge.ico", sizes=[(size, size) for size in (16, 24, 32, 48, 256)])


def _install_python(conda: Path, program: Path) -> None:
    create = ["micromamba", "create", "--yes", "--quiet", "--no-deps", "--platform=win-64"]
    channel = ["--override-channels", "--channel=conda-forge"]
    subprocess.run([*create, *channel, "--prefix", conda, *conda_pins()], check=True)
    for folder in ("DLLs", "Lib"):
        shutil.copytree(conda / folder, program / folder, ignore=_UNUSED)
    # Beside python.exe, Windows finds a library before any that another program has put on PATH.
    for path in (*conda.glob("*.exe"), *conda.glob("*.dll"), *conda.glob("Library/bin/*.dll")):
        if not _UNUSED(str(conda), [path.name]):
            shutil.copy(path, program)
    # With this file, Python ignores PYTHONHOME, PYTHONPATH, the registry and the current folder.
    name = "python" + "".join(python_version().split(".")[:2])
    (program / f"{name}._pth").write_text("DLLs\nLib\nLib\\site-packages\n", encoding="ascii")


def _icon() -> Image.Image:
    """A white spade on the site's green."""
    icon = Image.new("RGBA", (1024, 1024))
    draw = ImageDraw.Draw(icon)
    draw.rounded_rectangle((32, 32, 992, 992), radius=190, fill="#14594a")
    draw.polygon([(512, 150), (768, 458), (512, 640), (256, 458)], fill="white")
    draw.ellipse((218, 404, 530, 716), fill="white")
    draw.ellipse((494, 404, 806, 716), fill="white")
    draw.polygon([(512, 560), (612, 860), (412, 860)], fill="white")
    return icon


if __name__ == "__main__":
    main()
