"""The static site, on an empty cache."""

import tempfile
from pathlib import Path

from benchmarks.page import measure_playback
from benchmarks.paint_timing import FIRST_PAINT_SCRIPT, PAINT_TIME, format_latencies, record_paints
from benchmarks.playground import compare_first_paints
from benchmarks.report import print_row
from benchmarks.tools import measure_network_page
from tests.support.browser import IDLE_SELECTOR, AppDriver, launch_chromium
from tests.support.static_site import build_site, serve_directory

REPEAT_COUNT = 5


def measure_first_click(browser, url):
    """From navigation to the painted reply to a click that is made as soon as there is a picture."""
    app = AppDriver(browser, url, motion="no-preference", waits=False)
    app.page.wait_for_function(FIRST_PAINT_SCRIPT)
    app.page.mouse.click(*app.to_screen_position(1, -3))
    elapsed_ms = app.page.wait_for_function(
        f"document.querySelector('{IDLE_SELECTOR} [data-action=undo]:enabled') && {PAINT_TIME}"
    ).json_value()
    app.close()
    return elapsed_ms


def measure_downloads(browser, server):
    """Bytes up to the first picture, and up to the first reply."""
    server.sent_files.clear()
    release_worker = server.hold_file("worker.js")
    app = AppDriver(browser, server.url, waits=False)
    app.page.wait_for_function(FIRST_PAINT_SCRIPT)
    picture_bytes = sum(byte_count for _, byte_count in server.sent_files)
    release_worker()
    app.click_plot(1, -3)
    app.close()
    return picture_bytes, sum(byte_count for _, byte_count in server.sent_files)


def measure_opening(browser, server):
    picture_bytes, reply_bytes = measure_downloads(browser, server)  # also fills the server's gzip cache
    print_row("Site: download before the first picture, gzipped", f"{picture_bytes / 1e3:,.0f} kB", "700 kB")
    print_row("Site: download before the first reply, gzipped", f"{reply_bytes / 1e6:.1f} MB", "10 MB")
    compare_first_paints(browser, server.url, "Site: navigation to first paint", "350 ms")
    times = [measure_first_click(browser, server.url) for _ in range(REPEAT_COUNT)]
    print_row("Site: navigation to the first click's reply", format_latencies(times), "2,500 ms")


def main():
    with (
        tempfile.TemporaryDirectory() as directory,
        serve_directory(build_site(Path(directory)), uses_gzip=True) as server,
        launch_chromium() as browser,
    ):
        measure_opening(browser, server)
        measure_playback(browser, server.url, "Site: ")
        app = AppDriver(browser, server.url, motion="no-preference")
        record_paints(app)
        measure_network_page(app, "Site: ", factor=2)
