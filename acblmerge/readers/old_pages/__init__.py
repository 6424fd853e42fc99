"""The results pages of a club's old website, by BridgeComposer or the original ACBLmerge, and press lists.

Such a page starts with ACBLscore's own lists of pairs, and then has a diagram and results for each board.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from acblmerge.model.events import Event
from acblmerge.model.phrases import long_date
from acblmerge.model.sources import DealtBoard, Foreign, HandRecord, Layout, Results
from acblmerge.readers import report
from acblmerge.readers.exchange.travellers import table_log, too_large
from acblmerge.readers.hands.collector import Collector
from acblmerge.readers.old_pages.boards import PageRow, collect_deal, read_rows
from acblmerge.readers.old_pages.checks import believed
from acblmerge.readers.old_pages.events import share_out, with_boards, without_boards
from acblmerge.readers.old_pages.lists import COPY_AGAIN, ListedEvent, listed_events
from acblmerge.readers.old_pages.markup import PageText, page_text
from acblmerge.readers.report import press
from acblmerge.readers.report.lines import ReportTooLargeError
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems

_MAKERS = re.compile(
    r"""Created by ACBLmerge|\bid=["']?ACBLmerge\b|BridgeComposer Version|\bclass=["']?bc(?:hd|st)\b"""
)
_FIGURE, _FIGURES_IN_A_LIST = re.compile(r" [0-9]{1,3}\.[0-9]{2}\b"), 6
_MARKUP = re.compile(r"<(?:html|body|pre|table|br|div|p)[\s/>]", re.IGNORECASE)

_SMALL_SCREEN_COPY = re.compile(r"_iphone\.html?$", re.IGNORECASE)  # the original wrote one beside its page


def may_be_page(start: str) -> bool:
    """BridgeComposer's PBN files name it too, and may have tags in their comments."""
    return start.lstrip().startswith("<") or "<html" in start[:1000].lower()


def is_old_page(text: str) -> bool:
    """Say whether it is an old results page. An HTML report that starts with a press list is not."""
    return bool(_MAKERS.search(text)) or (is_press_list(text) and not report.is_report(text))


def is_press_list(text: str) -> bool:
    return bool(press.SIGN.search(text.replace("&nbsp;", " ")))


def read_old_page(text: str, name: str, problems: Problems) -> Results | HandRecord | Foreign:
    """Read a page, or a press list in plain text. A page of diagrams alone is a hand record."""
    try:
        page = page_text(text) if _MARKUP.search(text) else PageText(text, {})
        # A page that was typed round a list need not have closing tags, and has no boards to lose.
        return _read(page if _MAKERS.search(text) else replace(page, ends_early=False), name, problems)
    except ReportTooLargeError as excess:
        raise too_large(name, str(excess).removeprefix("more than ")) from None
    except InputError:
        if _SMALL_SCREEN_COPY.search(name):
            return Foreign()
        raise


def _read(page: PageText, name: str, problems: Problems) -> Results | HandRecord | Foreign:
    if page.ends_in_lists:
        raise InputError("page-incomplete", f"{name} is cut short, in its lists of pairs. {COPY_AGAIN}")
    deals = Collector(name)
    dealt = [found for n, part in page.boards.items() if (found := collect_deal(n, part.text, deals))]
    lines = [row for number, part in page.boards.items() if number for row in read_rows(number, part)]
    rows = [row for row in lines if row]
    # Lists that follow the boards, with nothing to mark them, have gone with the last board.
    after = next(reversed(page.boards.values())).text if page.boards else ""
    listed = listed_events(page.lists, name, problems) or listed_events(after, name, problems)
    if len(lines) + sum(len(event.rows) for event in listed) > limits.RESULTS:
        raise ReportTooLargeError(f"more than {limits.RESULTS:,} results")
    if not listed:
        return _without_lists(page, rows, deals, name, problems)
    shared, unplaced = share_out(rows, [event.parts for event in listed])
    if lost := unplaced + len(lines) - len(rows):
        problems.warn(
            "page-rows-left-out",
            f"{name}: {lost} of its {len(lines)} results cannot be read, or are of a section that it does "
            "not list, and are left out. If you have the game file or ACBLscore's report, add that too.",
        )
    vulnerabilities = {board.number: board.vulnerability for board in dealt}
    events = []
    for event, its_rows in zip(listed, shared, strict=True):
        # On a website, every game's page may be called index.html.
        where = f"{name} ({event.parts[0].header.text('EVENT')} of {long_date(event.date)})"
        its_rows = its_rows or event.rows
        if its_rows:
            whole = with_boards(event.parts, event.date, its_rows, vulnerabilities)
        else:
            whole = without_boards(
                event.parts, event.date, () if page.ends_early else sorted(vulnerabilities)
            )
        events.append(believed(whole, event, its_rows, where, problems, cut_short=page.ends_early))
    # The cut, which has been reported, may go through a diagram.
    return _results(
        events, listed, deals.boards(Problems() if page.ends_early else problems), is_page=bool(rows)
    )


def _results(
    events: Sequence[Event], listed: Sequence[ListedEvent], boards: tuple[DealtBoard, ...], *, is_page: bool
) -> Results:
    layout = report.layout_of(events)
    return Results(
        Layout.OLD_PAGE if is_page and layout is Layout.TRAVELLER_REPORT else layout,
        tuple(events),
        (HandRecord(boards, listed[0].date),) if boards else (),
        table_log(events) if is_page else None,
    )


def _without_lists(
    page: PageText, rows: Sequence[PageRow], deals: Collector, name: str, problems: Problems
) -> HandRecord | Foreign:
    if rows or len(_FIGURE.findall(page.lists)) >= _FIGURES_IN_A_LIST:
        raise InputError(
            "page-without-list",
            f"{name} has results, but no list of pairs in a layout of ACBLscore's, so its date and standings "
            "are unknown. Add the game file or ACBLscore's report instead.",
        )
    boards = deals.boards(problems)
    return HandRecord(boards) if boards else Foreign()
