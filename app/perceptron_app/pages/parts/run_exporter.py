"""The exports that every run has: a script, an HTML file, and the frames of a GIF."""

import base64
import textwrap
import zlib
from abc import ABC, abstractmethod
from functools import partial
from typing import Any

from numpy.typing import NDArray

from perceptron_app.model.scenes.base import Scene
from perceptron_app.pages.page import Exports, Part
from perceptron_app.pages.parts.recording import export_html
from perceptron_app.runtime.actions import action, query
from perceptron_app.runtime.jobs import run_to_completion
from perceptron_app.runtime.protocol import Bounds, ExportFrame, Slots
from perceptron_app.view.differ import ViewDiffer
from perceptron_app.view.timeline import FrameOptions, Timeline
from perceptron_core.validation import check_integer

MAX_GIF_FRAMES = 60
MAX_LITERAL_VALUES = 4000  # larger arrays are compressed


def format_array(array: NDArray[Any]) -> str:
    """A Python expression for `array`."""
    if not array.size:
        return f"np.empty({array.shape})"
    if array.size <= MAX_LITERAL_VALUES:
        return textwrap.fill(
            f"np.array({array.tolist()})", 100, subsequent_indent="    ", break_on_hyphens=False
        )
    packed = base64.b64encode(zlib.compress(array.astype("<f8").tobytes(), 1)).decode()
    return f"np.frombuffer(zlib.decompress(base64.b64decode({packed!r})), '<f8').reshape({array.shape})"


def format_script_header(summary: str, *arrays: NDArray[Any]) -> str:
    """The docstring, and the imports that `format_array` needs for these arrays."""
    is_packed = any(array.size > MAX_LITERAL_VALUES for array in arrays)
    imports = "import base64\nimport zlib\n\n" if is_packed else ""
    docstring = f"A run from Perceptron Lab. Run it where that package is installed.\n\n{summary}\n"
    return f'"""{docstring}"""\n\n{imports}import numpy as np\n'


class RunExporter[S: Scene, T: Timeline](Part[S, T], ABC):
    _gif_timeline: T | None = None  # so that an edit cannot change a GIF in progress

    @abstractmethod
    def write_script(self) -> str: ...

    @abstractmethod
    def get_last_step(self) -> int:
        """The step at which an exported run ends, unless the run ends sooner."""

    @abstractmethod
    def select_keyframes(self, timeline: T, last_step: int, max_count: int) -> list[int]:
        """The steps that best summarise a computed run, including the first and the last."""

    @abstractmethod
    def select_recorded_steps(self, timeline: T, last_step: int, max_count: int) -> tuple[list[int], str]:
        """The steps of the HTML file, and a note on what that omits."""

    @abstractmethod
    def format_caption(self, timeline: T, step: int) -> str: ...

    @abstractmethod
    def render_recorded_slots(self) -> Slots:
        """The parts of the page that the HTML file shows."""

    def get_exports(self) -> Exports:
        return {
            "Numbers": {"Python script": "save_script"},
            "The run, for a lecture": {
                "HTML file that plays offline": "save_recording",
                "Animated GIF": "save_gif",
            },
        }

    @action("save_script")
    def save_script(self) -> None:
        self.page.outbox.save_file(f"{self.page.name}_run.py", self.write_script())

    @action("save_recording")
    def save_recording(self) -> None:
        page = self.page
        view = page.render_view(self.render_recorded_slots(), ViewDiffer(), None)
        job = export_html(
            page.timeline,
            self.get_last_step(),
            self.select_recorded_steps,
            view,
            page.host.load_plot_assets(),
        )
        page.jobs.start(
            "recording", "Recording the run", job, partial(page.outbox.save_file, f"{page.name}-run.html")
        )

    @query("get_export_steps")
    def get_export_steps(self) -> list[int]:
        timeline = self._gif_timeline = self.page.timeline
        last_step = self.get_last_step()
        run_to_completion(timeline.compute_until(last_step))
        return self.select_keyframes(timeline, min(last_step, timeline.step_count), MAX_GIF_FRAMES)

    @query("get_export_frame")
    def get_export_frame(self, step: int, viewport: Bounds | None = None) -> ExportFrame:
        timeline = self._gif_timeline or self.page.timeline
        check_integer("step", step, 0, timeline.computed_steps)
        frame = timeline.render_frame(step, FrameOptions(viewport=viewport))
        return ExportFrame(frame, self.format_caption(timeline, step))
