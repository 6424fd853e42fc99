"""The real files, read in place, and comparison with their expected results."""

import json
from pathlib import Path

import pytest

CORPUS = Path(__file__).resolve().parents[3] / "shared" / "corpus"

_IDENTITY = {
    "pairs": lambda pair: pair["id"],
    "teams": lambda team: team["number"],
    "boards": lambda board: (board["number"], board.get("sections")),
    "results": lambda result: (result["ns"], result["ew"], str(result["ns_score"])),
}


def expected_events(game_file):
    path = CORPUS / "expected" / f"{game_file.relative_to(CORPUS)}.json"
    return json.loads(path.read_text(encoding="utf-8"))


def assert_covers(actual, expected, where="results.json"):
    """Every expected key has the same value. There may be more keys, and pairs and results in any order."""
    if isinstance(expected, dict):
        if where.endswith("_rank"):
            assert actual == expected, where
        for key, value in expected.items():
            assert key in actual, f"{where} lacks {key}"
            order = _IDENTITY.get(key)
            both = [sorted(side, key=order) if order else side for side in (actual[key], value)]
            assert_covers(*both, f"{where}.{key}")
    elif isinstance(expected, list):
        assert len(actual) == len(expected), where
        for index, both in enumerate(zip(actual, expected, strict=True)):
            assert_covers(*both, f"{where}[{index}]")
    else:
        assert actual == (pytest.approx(expected, abs=1e-9) if isinstance(expected, float) else expected), (
            where
        )
