"""Reading the tables of a page of races."""

import json
import re
from html import unescape


def race_tables(page):
    """Map each table's anchor to its rows of place, names and figures, and to its unnamed figures by id."""
    html = page.read_text(encoding="utf-8")
    tables = {}
    pattern = r'<table class="race".*?data-anchor="(.*?)".*?data-unnamed=\'(.*?)\'>(.*?)</table>'
    for anchor, unnamed, table in re.findall(pattern, html, re.DOTALL):
        rows = [cells(row) for row in re.findall(r"<tr>(.*?)</tr>", table, re.DOTALL)]
        tables[anchor] = {"columns": rows[0], "rows": rows[1:], "unnamed": json.loads(unnamed)}
    return tables


def cells(row):
    without_notes = re.sub(r' <span class="muted">\(.*?\)</span>', "", row)
    found = re.findall(r"<t[dh]\b[^>]*>(.*?)</t[dh]>", without_notes)
    return tuple(unescape(re.sub("<.*?>", "", cell)) for cell in found)
