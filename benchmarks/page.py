"""The Perceptron page in a real browser."""

from functools import partial

import psutil

from benchmarks.paint_timing import (
    FRAME_RATE_GOAL,
    count_text_changes,
    format_latencies,
    measure_frame_rate,
    record_paints,
)
from benchmarks.playground import compare_first_paints, measure_playground_frame_rate
from benchmarks.report import print_row
from tests.support.browser import AppDriver, launch_chromium, run_server


def list_free_positions(app, y):
    """Ten values of x at height `y` with no marker, on which a click would add nothing."""
    points = app.get_source_data("points") if app.count_points() <= 600 else {"x": [], "y": []}
    occupied = [a for a, b in zip(points["x"], points["y"], strict=True) if abs(b - y) < 0.2]
    return [x / 3 for x in sorted(range(-12, 12), key=abs) if all(abs(x / 3 - a) > 0.2 for a in occupied)][
        :10
    ]


def measure_click_to_paint(app, x):
    point_count = app.count_points()
    app.click_plot(x, 3)
    app.page.wait_for_timeout(150)
    return app.page.evaluate(
        "count => paints.find(paint => paint.pointCount > count).time - gestureTime", point_count
    )


def measure_cpu_share(server, app, seconds):
    process = psutil.Process(server.pid)
    start_seconds = sum(process.cpu_times()[:2])
    app.page.wait_for_timeout(seconds * 1000)
    return (sum(process.cpu_times()[:2]) - start_seconds) / seconds


def measure_click_to_reply(app, x):
    app.page.evaluate("window.observeTime = performance.now()")
    app.page.locator(".app").evaluate(
        """root => new MutationObserver((_, observer) => {
            if (root.ariaBusy === 'true' || gestureTime < observeTime) return
            window.replyMs = performance.now() - gestureTime
            observer.disconnect()
        }).observe(root, {attributeFilter: ['aria-busy']})"""
    )
    app.click_plot(x, -3)
    app.page.wait_for_timeout(150)
    return app.page.evaluate("replyMs")


def measure_digit_rates(browser, url):
    """The steps shown per second on the multiclass page's image board, at two speeds."""
    app = AppDriver(browser, f"{url}#page=classes", motion="no-preference")
    app.click_buttons("Your data", "Digits")
    app.page.locator(".image-board").wait_for()
    rates = []
    for speed_index in ("5", "6"):
        app.click_buttons("Reset")
        app.get_field("Speed").fill(speed_index)
        app.click_buttons("Play")
        rates.append(count_text_changes(app.page, "[data-slot=counts]"))
    app.close()
    return rates


def measure_playback(browser, url, prefix=""):
    for point_count in (200, 600, 10_000, 100_000):
        app = AppDriver(browser, url, motion="no-preference")
        record_paints(app)
        app.generate_points("Overlapping", point_count)
        rates = []
        for speed_index in ("5", "8"):
            app.click_buttons("Reset")
            app.get_field("Speed").fill(speed_index)
            app.click_buttons("Play")
            rates.append(
                measure_frame_rate(app, partial(app.page.wait_for_timeout, 1500), only_moving_line=True)
            )
        figure = f"{rates[0]:.0f} at 30 updates/s, {rates[1]:.0f} at maximum speed"
        print_row(
            f"{prefix}Painted frames/s with the line moving, {point_count:,} points", figure, FRAME_RATE_GOAL
        )
        app.get_field("Speed").fill("3")
        times = [measure_click_to_paint(app, x) for x in list_free_positions(app, 3)]
        print_row(
            f"{prefix}Click to the point drawn, {point_count:,} points", format_latencies(times), "50 ms"
        )
        times = [measure_click_to_reply(app, x) for x in list_free_positions(app, -3)]
        print_row(f"{prefix}Click to its reply, {point_count:,} points", format_latencies(times), "50 ms")
        app.close()
    slow_rate, fast_rate = measure_digit_rates(browser, url)
    figure = f"{slow_rate:.0f} at 30 updates/s, {fast_rate:.0f} at 300"
    print_row(f"{prefix}Frames/s with new images, 1,797 digits in 10 classes", figure, "30; 50")


def main():
    with run_server() as server, launch_chromium() as browser:
        app = AppDriver(browser, server.url, motion="no-preference")
        print_row(
            "Server CPU for a viewer of the opening scene",
            f"{measure_cpu_share(server, app, 7):.1%} of a core",
            "under 1%",
        )
        app.click_buttons("Overlapping")
        app.page.evaluate("window.requestAnimationFrame = () => 0")  # as a browser does for a hidden tab
        app.page.wait_for_timeout(500)
        print_row("Server CPU for a hidden tab", f"{measure_cpu_share(server, app, 5):.1%}", "none")
        app.close()
        compare_first_paints(browser, server.url, "Navigation to first paint, empty cache", "500 ms")
        measure_playground_frame_rate(browser)
        measure_playback(browser, server.url)
