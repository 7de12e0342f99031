"""TensorFlow Playground beside the lab. PLAYGROUND_DIRECTORY names its built files (its gh-pages branch)."""

import os
from contextlib import contextmanager
from pathlib import Path

from benchmarks.paint_timing import FIRST_PAINT_SCRIPT, PAINT_TIME, count_text_changes, format_latencies
from benchmarks.report import print_row
from tests.support.static_site import serve_directory

REPEAT_COUNT = 9
PLAYGROUND_PAINT_SCRIPT = f"document.querySelector('#heatmap circle') && {PAINT_TIME}"


@contextmanager
def serve_playground():
    """Yield its URL, or None without PLAYGROUND_DIRECTORY."""
    if directory := os.environ.get("PLAYGROUND_DIRECTORY"):
        with serve_directory(Path(directory), uses_gzip=True) as server:
            yield server.url
    else:
        yield None


@contextmanager
def open_page(browser, url):
    """Start loading `url` with an empty cache. Playground's requests for fonts and analytics are dropped."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        session = context.new_cdp_session(page)  # Playwright's routing would delay every request
        session.send("Network.enable")
        session.send("Network.setBlockedURLs", {"urls": ["https://*", "*.com/*"]})
        page.wait_for_timeout(300)
        page.goto(url, wait_until="commit")
        yield page


def measure_first_paint(browser, url, script=FIRST_PAINT_SCRIPT):
    with open_page(browser, url) as page:
        return page.wait_for_function(script).json_value()


def compare_first_paints(browser, url, description, goal):
    lab_times, playground_times = [], []
    with serve_playground() as playground_url:
        for _ in range(REPEAT_COUNT):
            lab_times.append(measure_first_paint(browser, url))
            if playground_url:
                playground_times.append(measure_first_paint(browser, playground_url, PLAYGROUND_PAINT_SCRIPT))
    print_row(description, format_latencies(lab_times), goal)
    if playground_times:
        print_row("The same for TensorFlow Playground, in turns", format_latencies(playground_times))


def measure_playground_frame_rate(browser):
    with serve_playground() as url:
        if url:
            with open_page(browser, url) as page:
                page.wait_for_function(PLAYGROUND_PAINT_SCRIPT)
                page.locator("#play-pause-button").click()
                print_row(
                    "TensorFlow Playground: frames/s while playing",
                    f"{count_text_changes(page, '#iter-number'):.0f}",
                )
