"""Comparing the figures of two sites, in one of which someone is hidden."""

import json
import re
from collections import Counter
from html import unescape

_ROW = re.compile(r"<(tr|li|p|dd)\b[^>]*>((?:(?!<\1\b).)*?)</\1>", re.DOTALL)
_NUMBER = re.compile(r"\d+(?:\.\d+)?=?")


def moved_figures(everyone_shown, one_hidden, her_name, surnames):
    """List each line of the second site that the first lacks, and each without her that the second lacks."""
    pages = [{path.stem for path in (site / "players").iterdir()} for site in (everyone_shown, one_hidden)]
    her_id, moved = min(pages[0] - pages[1]), []
    for path in sorted(path for path in one_hidden.rglob("*") if path.suffix in (".html", ".tsv", ".js")):
        place = path.relative_to(one_hidden).as_posix()
        if place.startswith("assets/") or "hidden" in path.name or place == "players/index.html":
            continue
        before, after = (list(_lines(site / place, her_id)) for site in (everyone_shown, one_hidden))
        without_her = [line for line in before if her_name.split()[-1] not in line and her_id not in line]
        before, without_her, after = (
            Counter(filter(None, (_gist(line, surnames) for line in lines)))
            for lines in (before, without_her, after)
        )
        moved += [(place, line) for line in (after - before) + (without_her - after)]
    return moved


def _lines(path, her_id):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".html":
        text = re.sub(f'(?s)<details class="account" id="games-{her_id}">.*?</details>', "", text)
        text = re.sub(r'(?s)<(script|svg)\b.*?</\1>|<span class="muted">\(.*?\)</span>', "", text)
        yield from (unescape(re.sub("<[^>]*>", " ", row)) for _, row in _ROW.findall(text))
    elif path.suffix == ".tsv":
        yield from re.sub(r" \(\d+\)", "", text).splitlines()  # which tells two of one name apart
    elif path.name in ("places.js", "ratings.js"):
        data = json.loads(text.splitlines()[0].rpartition(" = ")[2].rstrip(";"))
        yield from (f"{who} {figures}" for who, figures in data.get("players", data).items())


def _gist(line, surnames):
    """Its numbers in order, and who they belong to."""
    numbers = tuple(_NUMBER.findall(line))
    return numbers and (numbers, tuple(sorted(surnames.intersection(re.findall(r"[\w'-]+", line)))))
