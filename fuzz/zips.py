"""Fuzz the unpacking of zips with atheris: any bytes must give files inside the cache, or a message.

python fuzz/zips.py [libFuzzer's options]
"""

import importlib
import sys
import tempfile
from pathlib import Path

import atheris  # type: ignore[import-not-found, import-untyped, unused-ignore]

with atheris.instrument_imports(include=["acblmerge", "zipfile"]):
    from acblmerge.readers.zips import zipped_files
    from acblmerge.support.problems import Problems
    from acblmerge.support.store import Store


def main() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    made = importlib.import_module("tests.support.hand_files")
    # libFuzzer ends the process itself, so the folders are left for the system to clear.
    seeds, work = (Path(tempfile.mkdtemp(prefix="fuzz-zips-")).resolve() for _ in range(2))
    for name, data in made.small_files().items():
        (seeds / name).write_bytes(made.zipped({f"Monday/{name}": data[:200], "hands.pdf": b"%PDF-1.4"}))

    def try_one(data: bytes) -> None:
        (work / "game.zip").write_bytes(data)
        problems = Problems()
        files = zipped_files(work / "game.zip", Store(work / "cache"), problems, named=True)
        assert files or any(problems)
        assert all(file.resolve().is_relative_to(work / "cache/unzipped") for file in files)

    atheris.Setup([*sys.argv, str(seeds)], try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
