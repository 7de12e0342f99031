"""The pacing, counters and status that the timelines of mistake-driven rules share."""

import math
import time
from typing import Any

from perceptron_app.model.points import Points
from perceptron_app.runtime.jobs import Job
from perceptron_app.runtime.protocol import Slots
from perceptron_app.view.formatting import format_count
from perceptron_app.view.image_frames import ImageFrames
from perceptron_app.view.metric_history import MetricHistory
from perceptron_app.view.status import render_counters, render_limit_status, render_status
from perceptron_app.view.timeline import ClassifierTimeline, Speed
from perceptron_app.view.trace import Trace
from perceptron_core import MulticlassRun, Run
from perceptron_core.kernel.training import KernelRun

FRAME_RATE = 60
FIRST_UPDATE_SPEED = 3  # slower speeds show every step; this one and the faster ones are paced by updates
LOOKAHEAD_SECONDS = 0.002  # finds the end of a short run at once, so that the slider has its true length


class UpdateTimeline[R: Run | MulticlassRun | KernelRun](ClassifierTimeline):
    speeds = (
        Speed("1 step in 2 s", 0.5),
        Speed("1 step/s", 1),
        Speed("4 steps/s", 4),
        Speed("2 updates/s", 2),
        Speed("6 updates/s", 6),
        Speed("30 updates/s", 30),
        Speed("300 updates/s", 300),
        Speed("3,000 updates/s", 3000),
        Speed("Maximum", math.inf),
    )
    default_speed_index = 3

    trace: Trace[Any]
    images: ImageFrames | None = None  # set while the image board is shown

    def __init__(self, run: R, points: Points, shows_clean_epoch: bool = False) -> None:
        self.run, self.points, self._shows_clean_epoch = run, points, shows_clean_epoch
        self._error_history = MetricHistory("Errors", run, self.count_errors, "{:,.0f}".format)
        self._compute_updates(min_updates=0, max_updates=math.inf)

    @property
    def step_count(self) -> int:
        return self.computed_steps if self.run.is_complete else self.run.max_steps

    @property
    def computed_steps(self) -> int:
        return self.run.steps_with_clean_epoch if self._shows_clean_epoch else self.run.steps

    def compute_until(self, step: int) -> Job[None]:
        run = self.run
        while not run.is_complete and run.steps <= step:  # one step further shows whether `step` is the last
            yield run.steps / (step + 1)
            run.advance()

    def _compute_updates(self, min_updates: int, max_updates: float) -> None:
        """Compute `min_updates` updates, then go on towards `max_updates` for the lookahead time."""
        run, deadline = self.run, time.perf_counter() + LOOKAHEAD_SECONDS
        while not run.is_complete and (
            run.updates < min_updates or (run.updates < max_updates and time.perf_counter() < deadline)
        ):
            run.advance()

    def count_errors(self, step: int) -> int:
        return len(self.run.find_misclassified_at(step))

    def get_parameters(self, step: int) -> tuple[float, ...]:
        run: Run | MulticlassRun | KernelRun = self.run
        return () if isinstance(run, KernelRun) else tuple(run.get_parameters(step).tolist())

    def find_next_update(self, step: int, update_count: int = 1) -> int:
        """The step `update_count` updates later, or fewer if computing them would delay the frame."""
        run = self.run
        completed_updates = run.count_updates_before(step)
        target = completed_updates + update_count
        self._compute_updates(completed_updates + 1, target)
        if run.is_complete and target > run.updates:
            return self.step_count
        return int(run.update_steps[min(target, run.updates) - 1]) + 1

    def get_next_step(self, step: int, speed_index: int) -> tuple[int, float]:
        if speed_index < FIRST_UPDATE_SPEED:
            return super().get_next_step(step, speed_index)
        rate = self.speeds[speed_index].rate
        if rate == math.inf:  # the whole run within three seconds
            estimated_updates = self.run.updates * self.step_count / max(1, self.run.steps)
            rate = max(6000, estimated_updates / 3) if estimated_updates > 3000 else 600
        update_count = max(1, round(rate / FRAME_RATE))
        next_step = self.find_next_update(step, update_count)
        if speed_index == FIRST_UPDATE_SPEED:  # slow enough to show one correct point before each update
            return (next_step - 1, 0.3 / rate) if next_step > step + 1 else (next_step, 0.8 / rate)
        return next_step, update_count / rate

    def render_progress(self, step: int, error_count: int) -> Slots:
        run, points = self.run, self.points
        counters: dict[str, int | str] = {
            "Epoch": -(-step // max(1, run.steps_per_epoch)),
            "Steps": step,
            "Updates": run.count_updates_before(step),
            "Errors": error_count,
        }
        test_count = len(points.y_test)
        test_errors = run.find_misclassified_at(step, points.X_test, points.y_test) if test_count else ()
        return {
            "counts": render_counters(counters, len(test_errors), test_count),
            "chart": self._error_history.render_chart(step, error_count),
            "status": self.render_end_status(error_count) if step == self.step_count else "",
        }

    def render_end_status(self, error_count: int) -> str:
        run, point_count = self.run, len(self.points)
        if run.converged and point_count:
            updates = (
                f"after {format_count(run.updates, 'update')}" if run.updates else "with no update needed"
            )
            return render_status(f"Converged {updates}.", "success")
        epochs, extra_steps = divmod(run.steps, max(1, run.steps_per_epoch))
        duration = format_count(run.steps, "step") if extra_steps else format_count(epochs, "epoch")
        return render_limit_status(point_count, duration, error_count, can_converge=True)
