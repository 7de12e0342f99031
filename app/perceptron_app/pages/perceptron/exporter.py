"""The exports of a run: a script, an HTML file, and the frames of a GIF."""

import numpy as np

from perceptron_app.model.scenes.perceptron import PerceptronScene
from perceptron_app.pages.parts.run_exporter import RunExporter
from perceptron_app.pages.perceptron.descriptions import format_caption
from perceptron_app.pages.perceptron.script import write_script
from perceptron_app.pages.perceptron.timeline import PerceptronTimeline
from perceptron_app.runtime.protocol import Slots
from perceptron_app.view.plot_data import sample_indices
from perceptron_app.view.templating import render_template


class PerceptronExporter(RunExporter[PerceptronScene, PerceptronTimeline]):
    def write_script(self) -> str:
        return write_script(self.page.scene, self.page.mid_run_step)

    def get_last_step(self) -> int:
        return self.page.timeline.step_count

    def select_keyframes(self, timeline: PerceptronTimeline, last_step: int, max_count: int) -> list[int]:
        """The start, the end, and up to `max_count` − 2 of the updates."""
        run = timeline.run
        update_steps = run.update_steps[sample_indices(run.updates, max_count - 2)] + 1
        return np.unique([0, *update_steps.tolist(), run.steps]).tolist()

    def select_recorded_steps(
        self, timeline: PerceptronTimeline, last_step: int, max_count: int
    ) -> tuple[list[int], str]:
        run = timeline.run
        if run.steps < max_count:
            return list(range(run.steps + 1)), ""
        updates = (
            "the updates only"
            if run.updates <= max_count - 2
            else f"{max_count - 2:,} of the {run.updates:,} updates"
        )
        return self.select_keyframes(timeline, last_step, max_count), f"This recording shows {updates}."

    def format_caption(self, timeline: PerceptronTimeline, step: int) -> str:
        run = timeline.run
        return format_caption(
            run.count_updates_before(step), run.at(step), timeline.count_errors(step), timeline.notation
        )

    def render_recorded_slots(self) -> Slots:
        context = self.page.get_context()
        return {
            "panel": render_template("pages/readouts.html", **context),
            "legend": render_template("perceptron/legend.html", **context | {"tool": ""}),
            "images": render_template("pages/images.html", **context, is_recording=True),
        }
