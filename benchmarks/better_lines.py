"""Weight space, the convergence proof and Compare in a real browser."""

from functools import partial

from benchmarks.paint_timing import format_latencies, measure_frame_rate, record_paints
from benchmarks.report import print_row
from tests.support.browser import AppDriver, launch_chromium, run_server

FRAME_RATE_GOAL = 50
MOVE_COUNT = 20
# From each pointer move to the paint after the session's reply has changed `slot`.
RECORD_LATENCIES_SCRIPT = """slot => {
    window.latencies = []
    let moveTime = null
    addEventListener('pointermove', event => { moveTime = event.timeStamp }, true)
    new MutationObserver(() => {
        const start = moveTime
        moveTime = null
        if (start) requestAnimationFrame(() => setTimeout(() => latencies.push(performance.now() - start)))
    }).observe(slot, {subtree: true, attributes: true, characterData: true, childList: true})
}"""


def measure_playback(app, title):
    app.click_buttons("Reset")
    app.get_field("Speed").fill("5")
    app.click_buttons("Play")
    rate = measure_frame_rate(app, partial(app.page.wait_for_timeout, 1500), only_moving_line=True)
    print_row(f"Frames/s at 30 updates/s, {title}", f"{rate:.0f}", FRAME_RATE_GOAL)
    app.click_buttons("Reset")


def measure_drag(app, title, slot, start):
    page, (x, y) = app.page, start
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 15, y)
    page.wait_for_timeout(500)
    page.locator(f"[data-slot={slot}]").evaluate(RECORD_LATENCIES_SCRIPT)
    for index in range(MOVE_COUNT):
        page.mouse.move(x + 15, y + (30 if index % 2 else -30))
        page.wait_for_timeout(150)
    print_row(f"Drag to the panel redrawn, {title}", format_latencies(page.evaluate("latencies")), "50 ms")
    page.mouse.up()
    app.wait_until_idle()


def main():
    with run_server() as server, launch_chromium() as browser:
        app = AppDriver(browser, server.url, motion="no-preference")
        record_paints(app)
        app.click_buttons("Narrow gap", "Problem")
        app.fill_field("Learning rate η", 0.002)  # so that the run outlasts the measurement
        app.click_buttons("Convergence", "Why it stops")
        measure_playback(app, "Why it stops")
        app.click_buttons("Problem")
        app.fill_field("Learning rate η", 0.05)
        app.click_buttons("Overlapping", "Close this panel")
        measure_playback(app, "no panel, for comparison")
        app.click_buttons("Geometry", "Weight space")
        measure_playback(app, "Weight space")
        box = app.page.locator(".weight-handle").bounding_box()
        centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        measure_drag(app, "w in weight space", "weight-space", centre)
        app.click_buttons("Compare", "All")
        measure_playback(app, "Compare with every line")
        points = app.get_source_data("points")
        start = app.to_screen_position(points["x"][0], points["y"][0])
        measure_drag(app, "a point under Compare", "variants", start)
        app.select_option("Update rule", "Logistic: ηyσ(−yz)x")
        measure_playback(app, "Compare, stepping logistic regression")
