"""A run as one HTML file that plays without a server or a network."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

from msgspec import structs

from perceptron_app.runtime.codec import encode_message
from perceptron_app.runtime.host import PlotAssets
from perceptron_app.runtime.jobs import Job
from perceptron_app.runtime.protocol import RecordedFrame, Recording, View
from perceptron_app.view.formatting import format_count
from perceptron_app.view.plot_data import widen_bounds
from perceptron_app.view.templating import read_static_file, render_template
from perceptron_app.view.timeline import FrameOptions, Timeline

# Takes the last step and the maximum count; returns the steps to record, and a note on what that omits.
type StepSelector[T] = Callable[[T, int, int], tuple[list[int], str]]

MAX_FRAMES = 1500
MAX_FRAME_BYTES = 12 * 2**20  # in total
FRAME_RATES = [0.5, 1, 2, 4, 10, 30, 60]
DEFAULT_SPEED_INDEX = 3


def _find_targets(timeline: Timeline, steps: list[int], step: int) -> dict[str, int]:
    """The frame that each player control leads to: the nearest recorded one in its direction."""
    targets: dict[str, int] = {
        name: min(bisect_left(steps, timeline.resolve_target(step, name)), len(steps) - 1)
        for name in ("step", "update", "end")
    }
    targets["back"] = bisect_right(steps, timeline.resolve_target(step, "back")) - 1
    replay_step = 0 if step == steps[-1] < timeline.step_count else timeline.get_replay_step(step)
    return targets | {"reset": 0, "replay": bisect_left(steps, replay_step)}


def export_html[T: Timeline](
    timeline: T, last_step: int, select_steps: StepSelector[T], view: View, assets: PlotAssets
) -> Job[str]:
    """`view` is the page as a new browser would receive it."""
    yield from timeline.compute_until(last_step)
    last_step = min(last_step, timeline.step_count)
    options = FrameOptions(is_playing=True, viewport=widen_bounds(view.default_bounds))
    frame_bytes = len(encode_message(timeline.render_frame(last_step, options)))
    steps, note = select_steps(timeline, last_step, max(10, min(MAX_FRAMES, MAX_FRAME_BYTES // frame_bytes)))
    frames: list[RecordedFrame] = []
    for step in steps:
        yield len(frames) / len(steps)
        frame = structs.replace(timeline.render_frame(step, options), step_count=last_step)
        frames.append(RecordedFrame(frame, _find_targets(timeline, steps, step)))
    read_only_view = structs.replace(
        view,
        tool="",
        plot=structs.replace(
            view.plot, is_editable=False, has_probe=False, is_choosing=False, boundary_drag=None
        ),
        frame=frames[0].frame,
        speed_labels=[
            f"1 {timeline.step_name} in 2 s"
            if rate < 1
            else f"{format_count(int(rate), timeline.step_name)}/s"
            for rate in FRAME_RATES
        ],
        default_speed_index=DEFAULT_SPEED_INDEX,
        playback="stop",
        can_undo=False,
        can_redo=False,
        has_random_start=False,
    )
    recording = encode_message(Recording(assets.plot, read_only_view, frames, FRAME_RATES))
    return render_template(
        "parts/recording.html",
        recording=recording.replace("<", "\\u003c"),
        bokeh_script=assets.bokeh_script,
        script=read_static_file("recording.js"),
        style=read_static_file("app.css"),
        note=note,
    )
