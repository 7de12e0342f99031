"""The dual form's page: its parts and settings."""

from functools import partial
from typing import Any, ClassVar

from msgspec import structs

from perceptron_app.model.generators import generate_points
from perceptron_app.model.scenes.base import DatasetConfig, compute_budget_epochs
from perceptron_app.model.scenes.kernel import MAX_POINTS, KernelScene
from perceptron_app.pages.kernel.timeline import MAX_GRAM_IMAGE_POINTS, MAX_GRAM_TABLE_POINTS, KernelTimeline
from perceptron_app.pages.page import Page, Part, Tool
from perceptron_app.pages.parts.data_importer import DATA_TOOL, DataImporter
from perceptron_app.pages.parts.dataset_picker import BINARY_DATASETS, DatasetPicker
from perceptron_app.pages.parts.point_editor import PointEditor
from perceptron_app.pages.parts.point_table import PointTable
from perceptron_app.pages.parts.trace_panel import TracePanel
from perceptron_app.pages.perceptron.conventions import CHOICE_TITLES, CONVENTION_PARSERS, list_tie_titles
from perceptron_app.pages.perceptron.feature_panel import FEATURES_TOOL
from perceptron_app.pages.perceptron.script import write_kernel_script
from perceptron_app.pages.settings import create_choice_parser
from perceptron_app.runtime.actions import action
from perceptron_app.runtime.protocol import Playback, PlotOptions
from perceptron_app.view.plot_data import build_plot_options
from perceptron_app.view.projection import PRINCIPAL_AXIS_LABELS
from perceptron_core.io.number_parsing import parse_integer, parse_number
from perceptron_core.kernel.kernels import MAX_DEGREE

KERNEL_TITLES = {"linear": "Linear", "poly": "Polynomial", "rbf": "RBF"}
ORDER_TITLES = {name: CHOICE_TITLES["order"][name] for name in ("cyclic", "shuffled")}


class KernelPage(Page[KernelScene, KernelTimeline]):
    name = template_prefix = "kernel"
    tab = "Perceptron"
    tools: ClassVar = {
        "points": Tool("Problem", "Type the points"),
        "trace": Tool("Trace", "Every step"),
        **FEATURES_TOOL,
        **DATA_TOOL,
    }
    default_tool = "features"
    display_options = ("updates",)
    setting_parsers: ClassVar = {
        "kernel": create_choice_parser("kernel", KERNEL_TITLES),
        "degree": partial(parse_integer, name="The degree", minimum=1, maximum=MAX_DEGREE),
        "gamma": partial(parse_number, name="γ"),
        "coef0": partial(parse_number, name="c"),
        "order": create_choice_parser("order", ORDER_TITLES),
        "ties": CONVENTION_PARSERS["ties"],
        "fit_bias": CONVENTION_PARSERS["fit_bias"],
    }

    def create_default_scene(self) -> KernelScene:
        config = DatasetConfig("xor", 4)
        points = generate_points(config)
        return KernelScene(points=points, bounds=points.compute_bounds(), dataset_config=config)

    def create_timeline(self, scene: KernelScene, previous: KernelTimeline | None) -> KernelTimeline:
        is_same_run = previous and previous.scene.has_same_problem(scene)
        return KernelTimeline(scene, previous.run if previous and is_same_run else scene.start_run())

    def create_parts(self) -> list[Part[KernelScene, KernelTimeline]]:
        return [
            PointEditor(self),
            DatasetPicker(self, (*BINARY_DATASETS, "moons", "spiral")),
            DataImporter(self),
            PointTable(self),
            TracePanel(self),
        ]

    def edit_scene(
        self, scene: KernelScene, playback: Playback = "keep", step: int = 0, drag: int | None = None
    ) -> None:
        """α belongs to the points, so a gesture cannot resume from it: the new run is shown at the same step."""
        if scene.resume is not None:
            has_converged = self.timeline.run.converged and self.step == self.timeline.step_count
            step = compute_budget_epochs(scene.points) * len(scene.points) if has_converged else self.step
            scene = structs.replace(scene, resume=None, resume_row=0)
        super().edit_scene(scene, playback, step, drag)

    def apply_settings(self, **changes: Any) -> None:
        self.edit_scene(self.scene.restart(**changes), "resume")

    def get_context(self) -> dict[str, Any]:
        return super().get_context() | {
            "notation": self.timeline.notation,
            "choice_titles": {
                "kernel": KERNEL_TITLES,
                "order": ORDER_TITLES,
                "ties": list_tie_titles(self.timeline.notation),
            },
            "gram_image": self.timeline.gram_image if self.tool == "features" else None,
            "limits": {"table": MAX_GRAM_TABLE_POINTS, "image": MAX_GRAM_IMAGE_POINTS, "points": MAX_POINTS},
        }

    def get_exports(self) -> dict[str, dict[str, str]]:
        exports = super().get_exports()
        exports["Numbers"]["Python script"] = "save_script"
        return exports

    def get_plot_options(self) -> PlotOptions:
        points = self.scene.points
        if points.feature_count == 2:
            return structs.replace(build_plot_options(self.scene, "regions"), has_probe=True)
        across = points.names[0] if points.feature_count == 1 else PRINCIPAL_AXIS_LABELS[0]
        return structs.replace(build_plot_options(self.scene, "unit"), axis_labels=(across, "Score z"))

    @action("save_script")
    def save_script(self) -> None:
        self.outbox.save_file("kernel_perceptron_run.py", write_kernel_script(self.scene, self.mid_run_step))
