"""Make the demo club afresh: `python -m sample_data.make`."""

import argparse
import shutil
import tempfile
from pathlib import Path

from acblmerge.support.store import Store
from sample_data.demo.deals import complete_tables, tables_in
from sample_data.demo.files import SETTINGS, picture_files, session_files
from sample_data.demo.season import season

CLUB = Path(__file__).parent / "club"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m sample_data.make", description=f"Rewrite {CLUB}.")
    parser.add_argument("--solve", action="store_true", help="solve every deal again, not only new ones")
    known = {} if parser.parse_args().solve else tables_in(CLUB)
    files = {"club.yaml": SETTINGS.encode("utf-8"), **picture_files()}
    with tempfile.TemporaryDirectory() as scratch:
        store = Store(Path(scratch))
        tables = complete_tables(known, store)
        for session in season(tables):
            files |= session_files(session, tables, store)
    for folder in (CLUB / "games", CLUB / "photos"):
        if folder.exists():
            shutil.rmtree(folder)
    for name, data in files.items():
        (CLUB / name).parent.mkdir(parents=True, exist_ok=True)
        (CLUB / name).write_bytes(data)
    print(f"Wrote {len(files)} files, {sum(map(len, files.values())) // 1024} KB, to {CLUB}")


if __name__ == "__main__":
    main()
