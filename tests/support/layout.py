"""Finds text that prints over other text, words broken in two, and sideways scroll."""

import re
from typing import NamedTuple

from tests.support.browsing import scrolls_sideways

# The window's width in pixels, and the browser's own text size in percent.
SIZES = ((280, 100), (360, 200), (280, 200), (1280, 200))
HARDEST_SIZES = SIZES[2:]
_STYLES = ["overflow-x", "position", "visibility"]
# A longer word may have to break on the narrowest screen.
_SHORT_WORD = re.compile(r"[\w.,%+]{2,7}")


class Words(NamedTuple):
    top: float
    bottom: float
    left: float
    right: float
    text: str
    layer: int  # text in a fixed or sticky box is meant to cover the rest


def large_text_faults(page, sizes=SIZES):
    """The faults of the view now showing, at each of these sizes. Chromium only."""
    tools, before = page.context.new_cdp_session(page), page.viewport_size
    faults = []
    for width, percent in sizes:
        tools.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * percent // 100}})
        page.set_viewport_size({"width": width, "height": before["height"]})
        if page.locator("#card-table").count():  # it measures its text in the next frame
            page.evaluate("new Promise(requestAnimationFrame)")
        found = ["scrolls sideways"] if scrolls_sideways(page) else []
        snapshot = tools.send("DOMSnapshot.captureSnapshot", {"computedStyles": _STYLES})
        words, broken = _visible_words(snapshot["documents"][0], snapshot["strings"])
        found += [*_overlaps(words), *broken]
        faults += [f"{width} px, text {percent}%: {fault}" for fault in dict.fromkeys(found)]
    tools.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    tools.detach()
    page.set_viewport_size(before)
    return faults


def _visible_words(document, strings):
    """Each line of each run of text, labels from the style sheet included; and the short words broken."""
    layout, boxes = document["layout"], document["textBoxes"]
    box_of = {node: index for index, node in reversed(list(enumerate(layout["nodeIndex"])))}
    # Parents come before their children. For each node: the rectangle that clips it, and its layer.
    frames = []
    for node, parent in enumerate(document["nodes"]["parentIndex"]):
        clip, layer = frames[parent] if parent >= 0 else ((-1e9, -1e9, 1e9, 1e9), 0)
        is_element = document["nodes"]["nodeType"][node] == 1
        if is_element and node in box_of and (styles := layout["styles"][box_of[node]]):
            overflow, position, _ = (strings[index] for index in styles)
            if overflow != "visible":
                clip = _within(clip, *layout["bounds"][box_of[node]])
            layer = node if position in ("fixed", "sticky") else layer
        frames.append((clip, layer))
    words, broken = [], []
    for index, bounds, start, length in zip(
        *(boxes[name] for name in ("layoutIndex", "bounds", "start", "length")), strict=True
    ):
        whole = strings[layout["text"][index]]
        clip, layer = frames[layout["nodeIndex"][index]]
        x, y, width, height = bounds
        # A font leaves room above and below its letters.
        left, top, right, bottom = _within(clip, x, y + 0.2 * height, width, 0.6 * height)
        text, end = whole[start : start + length].strip(), start + length
        if text and right - left > 1 and bottom > top and strings[layout["styles"][index][2]] == "visible":
            words.append(Words(top, bottom, left, right, text, layer))
            head, tail = re.search(r"[^\s/-]*$", whole[:end])[0], re.match(r"\S*", whole[end:])[0]
            if head and tail and _SHORT_WORD.fullmatch(head + tail):
                broken.append(f"{head + tail!r} is broken across lines")
    return words, broken


def _within(clip, x, y, width, height):
    return (max(clip[0], x), max(clip[1], y), min(clip[2], x + width), min(clip[3], y + height))


def _overlaps(words):
    above = []
    for each in sorted(words):
        above = [other for other in above if other.bottom > each.top + 1]
        for other in above:
            if other.layer == each.layer and min(each.right, other.right) - max(each.left, other.left) > 1.5:
                yield f"{each.text!r} overlaps {other.text!r}"
        above.append(each)
