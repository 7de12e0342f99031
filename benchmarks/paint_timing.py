"""Record the plot's paints inside the page."""

import statistics
from itertools import pairwise

from tests.support.browser import FIND_SOURCE, PLOT, PLOT_VIEW

FRAME_RATE_GOAL = 57
RECORD_PAINTS_SCRIPT = f"""() => {{
    const view = {PLOT_VIEW}, paint = view._actual_paint
    const points = {FIND_SOURCE}('points'), boundary = {FIND_SOURCE}('boundary')
    window.paints = []
    for (const type of ['pointerup', 'input']) addEventListener(type, event => window.gestureTime = event.timeStamp, true)
    view._actual_paint = function () {{
        paint.call(this)
        paints.push({{time: performance.now(), pointCount: points.data.x.length, line: `${{boundary.data.y}}${{boundary.data.x}}`}})
    }}
}}"""
PAINT_TIME = (
    "new Promise(resolve => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))))"
)
FIRST_PAINT_SCRIPT = (
    f"window.Bokeh?.documents?.[0] && {PLOT} && {FIND_SOURCE}('boundary')?.data.x.length && {PAINT_TIME}"
)
COUNT_TEXT_CHANGES_SCRIPT = """async element => {
    const start = performance.now()
    let text = element.textContent, frameCount = 0
    while (performance.now() < start + 2000) {
        await new Promise(requestAnimationFrame)
        frameCount += text !== element.textContent
        text = element.textContent
    }
    return 1000 * frameCount / (performance.now() - start)
}"""


def count_text_changes(page, selector):
    """The animation frames per second in which the text at `selector` has changed."""
    return page.locator(selector).evaluate(COUNT_TEXT_CHANGES_SCRIPT)


def record_paints(app):
    app.page.evaluate(RECORD_PAINTS_SCRIPT)


def measure_frame_rate(app, workload, only_moving_line=False):
    """Return the paints per second while `workload` runs."""
    start = app.page.evaluate("(paints.length = 0, performance.now())")
    workload()
    paints, end = app.page.evaluate("[paints, performance.now()]")
    paint_count = sum(
        not only_moving_line or paint["line"] != previous["line"] for previous, paint in pairwise(paints)
    )
    return paint_count / (end - start) * 1000


def format_latencies(milliseconds):
    return f"{statistics.median(milliseconds):.0f} ms (worst {max(milliseconds):.0f})"
