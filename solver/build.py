"""Compile solver.c into static/table/solver-code.js, or with --check, see that the two agree.

Needs Debian's clang-14 and lld-14; another version gives other bytes. The result is committed, so that
installing acblmerge needs no compiler.
"""

import argparse
import base64
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILT = HERE.parent / "static" / "table" / "solver-code.js"
# iOS 12 has only the first version of WebAssembly.
COMPILE = "clang-14 --target=wasm32 -mcpu=mvp -Os -std=c11 -ffreestanding -nostdlib -Wall -Wextra -Werror"
LINK = "wasm-ld-14 --no-entry --strip-all --stack-first -z stack-size=131072"


def built_script() -> str:
    # Linked apart, since clang would also run binaryen's optimiser wherever it found one.
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([*COMPILE.split(), "-c", HERE / "solver.c", "-o", "solver.o"], cwd=scratch, check=True)
        subprocess.run([*LINK.split(), "solver.o", "-o", "solver.wasm"], cwd=scratch, check=True)
        code = base64.b64encode((Path(scratch) / "solver.wasm").read_bytes()).decode("ascii")
    return f'// Written by solver/build.py: WebAssembly, in base 64.\nexport const SOLVER_CODE = "{code}";\n'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    if not parser.parse_args().check:
        BUILT.write_text(built_script(), encoding="ascii", newline="\n")
    elif BUILT.read_text(encoding="ascii") != built_script():
        sys.exit(f"{BUILT.name} is not what solver/ builds. Run: python solver/build.py")


if __name__ == "__main__":
    main()
