"""Fuzz the reader of `club.yaml` with atheris: any bytes must give settings or an InputError.

python fuzz/settings.py [libFuzzer's options]
"""

import contextlib
import re
import sys
import tempfile
from pathlib import Path

import atheris  # type: ignore[import-not-found, import-untyped, unused-ignore]

with atheris.instrument_imports(include=["acblmerge", "yaml"]):
    from acblmerge.settings.read import parse_settings
    from acblmerge.settings.starter import starter_settings
    from acblmerge.support.problems import InputError
    from acblmerge.support.text import decode_text


def try_one(data: bytes) -> None:
    with contextlib.suppress(InputError):
        parse_settings(decode_text(data), Path("club.yaml"))


def main() -> None:
    # libFuzzer ends the process itself, so the folder is left for the system to clear.
    seeds = Path(tempfile.mkdtemp(prefix="fuzz-settings-"))
    lines = re.findall(r"^(?:# )?((?:[a-z_]+:|  ).*\n)", starter_settings(), re.MULTILINE)
    (seeds / "starter").write_text("".join(lines), encoding="utf-8")
    (seeds / "nested").write_text(
        "season: {start: 2026-01-05}\nfield:\n  seed: &a 1\nkey: *a", encoding="utf-8"
    )
    atheris.Setup([*sys.argv, str(seeds)], try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
