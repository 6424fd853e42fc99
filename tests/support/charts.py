"""Checks on charts as a browser lays them out."""

_MEASURE = """() => [...document.querySelectorAll(".chart")].filter(c => c.checkVisibility()).map(chart => ({
  frame: chart.getBoundingClientRect().toJSON(),
  texts: [...chart.querySelectorAll("svg text")].map(text => ({
    text: text.textContent,
    size: parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
    ...text.getBoundingClientRect().toJSON(),
  })),
}))"""


def chart_faults(page):
    """Text in any chart that is too small or too large, leaves its figure, or runs into other text."""
    charts = page.evaluate(_MEASURE)
    faults = [] if charts else ["there is no chart"]
    for chart in charts:
        frame, texts = chart["frame"], chart["texts"]
        for index, text in enumerate(texts):
            if not 16 <= text["size"] <= 20:
                faults.append(f"{text['text']} is {text['size']} px")
            if text["left"] < frame["left"] - 2 or text["right"] > frame["right"] + 2:
                faults.append(f"{text['text']} leaves its chart")
            faults += [f"{text['text']} meets {o['text']}" for o in texts[:index] if _overlap(text, o)]
    return faults


def _overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    # A line of text is taller than its letters.
    return across > 0 and down > 5
