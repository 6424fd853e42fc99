"""The page's solver in Chromium against endplay, on Linux: `python -m benchmarks.page_solver`."""

import argparse
import contextlib
import importlib
import os
import random
import re
import signal
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

browsing = importlib.import_module("tests.support.browsing")
positions = importlib.import_module("tests.support.positions")

MOST_TIMES = 3
MOST_MB = 150
SLOWDOWN = 4
# How late a timer is ever run shows how long the page could not have answered a tap.
WATCH_THE_PAGE = """() => {
    let last = performance.now();
    window.longestPause = 0;
    setInterval(() => {
        longestPause = Math.max(longestPause, performance.now() - last);
        last = performance.now();
    }, 10);
}"""


def opening_leads(count: int) -> list[Any]:
    """The strain changes with each deal, which empties the solver's memory."""
    chance = random.Random(0)
    return [
        positions.Played(positions.deal_hands(chance), positions.STRAINS[number % 5], number % 4, [])
        for number in range(count)
    ]


def renderers(browser: Browser) -> dict[int, float]:
    """The processor seconds so far of each process that runs pages and their workers."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return {process["id"]: process["cpuTime"] for process in processes if process["type"] == "renderer"}


def peak_mb(process: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text("ascii"))[0]) / 1024


@contextlib.contextmanager
def slowed(process: int) -> Iterator[None]:
    """Let a process run for only a share of the time. Chromium's own throttle spares workers."""
    done = threading.Event()

    def throttle() -> None:
        while not done.is_set():
            os.kill(process, signal.SIGSTOP)
            time.sleep(0.005 * (SLOWDOWN - 1))
            os.kill(process, signal.SIGCONT)
            time.sleep(0.005)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def compare(browser: Browser, page: Page, deals: list[Any]) -> bool:
    before = renderers(browser)
    idle_mb = {process: peak_mb(process) for process in before}
    our_wait = their_wait = their_work = 0.0
    for deal in deals:
        ours, seconds = positions.page_values(page, deal)
        our_wait += seconds
        wall, work = time.perf_counter(), time.process_time()
        theirs = positions.endplay_values(deal)
        their_wait += time.perf_counter() - wall
        their_work += time.process_time() - work
        if ours != theirs:
            raise SystemExit(f"The solvers disagree on {deal}")
    after = renderers(browser)
    process = max(after, key=lambda each: after[each] - before[each])
    our_work, added_mb = after[process] - before[process], peak_mb(process) - idle_mb[process]
    print(f"Every card at the opening lead of {len(deals)} random deals")
    print(f"endplay   {their_wait:6.2f} s, {their_work:6.2f} s of processor")
    print(f"the page  {our_wait:6.2f} s, {our_work:6.2f} s of processor")
    print(f"{our_work / their_work:.2f} times as much of the processor (target {MOST_TIMES})")
    print(f"The solver added {added_mb:.0f} MB to the page's {idle_mb[process]:.0f} MB (target {MOST_MB})")

    page.evaluate("solver.close(), void (solver = new table.Solver())")
    with slowed(process):
        page.evaluate(WATCH_THE_PAGE)
        waits = [positions.page_values(page, deal)[1] for deal in deals]
        pause = page.evaluate("longestPause")
    print(f"Slowed {SLOWDOWN} times: median wait {median(waits):.2f} s, worst {max(waits):.2f} s")
    print(f"The page itself paused for at most {pause:.0f} ms")
    return our_work <= MOST_TIMES * their_work and added_mb <= MOST_MB


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200)
    deals = opening_leads(parser.parse_args().deals)
    if not (program := browsing.find_chromium()):
        raise SystemExit("Chromium is not on PATH, and ACBLMERGE_CHROMIUM does not name it.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        with positions.table_modules(browser.new_page()) as page:
            return 0 if compare(browser, page, deals) else 1


if __name__ == "__main__":
    raise SystemExit(main())
