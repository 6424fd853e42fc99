"""Fuzz a BWS or hand record reader with atheris: any bytes must give a result or an InputError.

    python fuzz/hands.py PARSER [libFuzzer's options] [WORK_FOLDER]

Without a folder, it starts from the tests' small made files, in a temporary folder.
"""

import contextlib
import importlib
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import atheris  # type: ignore[import-not-found, import-untyped, unused-ignore]

with atheris.instrument_imports(include=["acblmerge"]):
    from acblmerge.readers import bws
    from acblmerge.readers.hands import dlm, gib, lin, machine, pbn
    from acblmerge.support.problems import InputError, Problems
    from acblmerge.support.text import decode_text

Reader = Callable[[bytes], object]


def _binary(recognise: Reader, read: Callable[[bytes, str, Problems], object]) -> Reader:
    return lambda data: (recognise(data), read(data, "fuzzed", Problems()))


def _text(recognise: Callable[[str], bool], read: Callable[[str, str, Problems], object]) -> Reader:
    return lambda data: (recognise(text := decode_text(data)), read(text, "fuzzed", Problems()))


PARSERS = {
    "bws": _binary(bws.is_bws, bws.read_bws),
    "pbn": _text(pbn.is_pbn, pbn.read_pbn),
    "gib": _text(gib.is_gib, gib.read_gib),
    "lin": _text(lin.is_lin, lin.read_lin),
    "dlm": _text(dlm.is_dlm, dlm.read_dlm),
    "dup": _binary(machine.is_machine_file, machine.read_machine_file),
    "bri": _binary(machine.is_machine_file, machine.read_machine_file),
    "dge": _binary(machine.is_machine_file, machine.read_machine_file),
}


def _write_seeds(parser: str, folder: Path) -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    seeds: dict[str, bytes] = importlib.import_module("tests.support.hand_files").small_files()
    for name, data in seeds.items():
        if name.endswith(parser):
            (folder / name).write_bytes(data)


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in PARSERS:
        sys.exit(f"usage: python fuzz/hands.py {{{','.join(PARSERS)}}} [libFuzzer's options] [WORK_FOLDER]")
    program, parser, *arguments = sys.argv

    def try_one(data: bytes) -> None:
        with contextlib.suppress(InputError):
            PARSERS[parser](data)

    if all(argument.startswith("-") for argument in arguments):
        # libFuzzer ends the process itself, so the folder is left for the system to clear.
        arguments.append(tempfile.mkdtemp(prefix=f"fuzz-{parser}-"))
        _write_seeds(parser, Path(arguments[-1]))
    atheris.Setup([program, *arguments], try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
