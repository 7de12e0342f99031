"""The Network page: its parts, its settings and its examples."""

from functools import partial
from typing import Any, ClassVar

from msgspec import structs

from perceptron_app.model.scenes.base import PointScene
from perceptron_app.model.scenes.network import MAX_BATCH_SIZE, BackpropPoint, NetworkScene
from perceptron_app.pages.network.backprop.panel import BackpropPanel
from perceptron_app.pages.network.backprop.timeline import BackpropTimeline
from perceptron_app.pages.network.base_timeline import NetworkTimeline
from perceptron_app.pages.network.datasets import NetworkDataImporter, NetworkDatasetPicker
from perceptron_app.pages.network.examples import create_default_scene, find_example, get_examples
from perceptron_app.pages.network.exporter import NetworkExporter
from perceptron_app.pages.network.problem import LOSS_TITLES
from perceptron_app.pages.network.score_maps import format_scale_labels
from perceptron_app.pages.network.timeline import EpochTimeline
from perceptron_app.pages.network.training import NetworkTraining
from perceptron_app.pages.network.weight_editor import WeightEditor
from perceptron_app.pages.page import Page, Part, Tool
from perceptron_app.pages.parts.data_importer import DATA_TOOL
from perceptron_app.pages.parts.point_editor import PointEditor
from perceptron_app.pages.settings import (
    ACTIVATION_TITLES,
    TRAINING_PARSERS,
    create_choice_parser,
    parse_checkbox,
)
from perceptron_app.runtime.actions import action, query
from perceptron_app.runtime.protocol import Bounds, PlotOptions
from perceptron_app.view.plot_data import build_plot_options, compute_target_limit
from perceptron_app.view.timeline import FrameOptions
from perceptron_core.io.number_parsing import parse_integer, parse_number
from perceptron_core.nn.sgd import MAX_PENALTY
from perceptron_core.validation import check_choice

OUTPUT_ACTIVATION_TITLES = {name: title for name, title in ACTIVATION_TITLES.items() if name != "threshold"}


def _parse_penalty(name: str, text: str) -> float:
    strength = parse_number(text, f"The {name} strength")
    if not 0 <= strength <= MAX_PENALTY:
        raise ValueError(f"The {name} strength must be between 0 and {MAX_PENALTY:,.0f}, not {strength:g}.")
    return strength


class NetworkPage(Page[NetworkScene, NetworkTimeline]):
    name = template_prefix = "network"
    tab = "Network"
    default_tool = "diagram"
    tools: ClassVar = {
        "diagram": Tool("Diagram", "Every unit and weight"),
        "backprop": Tool("Backprop", "One point, value by value"),
        "collapse": Tool("Collapse", "The layers multiplied out"),
        "hidden": Tool("Hidden space", "What the last layer sees"),
        "examples": Tool("Examples", "Worked cases and failures"),
        "settings": Tool("Settings", "Loss, regularisation, batches"),
    } | DATA_TOOL
    display_options = ("gradients", "discrete", "freezing")
    inline_seek_seconds = 0.04
    setting_parsers: ClassVar = TRAINING_PARSERS | {
        "activation": create_choice_parser("activation", ACTIVATION_TITLES),
        "output_activation": create_choice_parser("output_activation", OUTPUT_ACTIVATION_TITLES),
        "loss": create_choice_parser("loss", LOSS_TITLES),
        "batch_size": lambda text: parse_integer(text, "The batch size", 1, MAX_BATCH_SIZE),
        "standardise": parse_checkbox,
        "shuffle": parse_checkbox,
        "l1": partial(_parse_penalty, "L1"),
        "l2": partial(_parse_penalty, "L2"),
    }

    _pointed_unit: tuple[int, int] | None = None

    def create_default_scene(self) -> NetworkScene:
        return create_default_scene()

    def create_timeline(self, scene: NetworkScene, previous: NetworkTimeline | None) -> NetworkTimeline:
        training = (
            previous.training
            if previous and previous.scene.has_same_training(scene)
            else NetworkTraining(scene)
        )
        return (BackpropTimeline if scene.backprop else EpochTimeline)(scene, training)

    def create_parts(self) -> list[Part[NetworkScene, NetworkTimeline]]:
        return [
            PointEditor(self),
            NetworkDatasetPicker(self),
            NetworkDataImporter(self),
            WeightEditor(self),
            BackpropPanel(self),
            NetworkExporter(self),
        ]

    def get_context(self) -> dict[str, Any]:
        return super().get_context() | {
            "activation_titles": ACTIVATION_TITLES,
            "output_activation_titles": OUTPUT_ACTIVATION_TITLES,
            "loss_titles": LOSS_TITLES,
            "examples": get_examples(),
            "current_example": find_example(self.scene),
            "timeline": self.timeline,
            "problem": self.timeline.problem,
            "target_labels": self._get_target_labels(),
            "is_recording": False,
        }

    def _get_target_labels(self) -> tuple[str, ...]:
        targets = self.scene.points.targets
        return () if targets is None else format_scale_labels(compute_target_limit(targets))

    def get_plot_options(self) -> PlotOptions:
        scene = self.scene
        if scene.backprop:
            return PlotOptions("none")
        options = build_plot_options(scene, "regions")
        options.is_discrete = "discrete" in scene.show
        options.target_labels = self._get_target_labels()
        if not self.timeline.problem.is_planar:
            subject = "Last hidden layer" if scene.hidden else "Inputs"
            options.is_projected = True
            options.axis_labels = (f"{subject}, projected on the plane of greatest variance", " ")
        return options

    def get_frame_options(self, viewport: Bounds | None) -> FrameOptions:
        sizes, unit = self.scene.layer_sizes, self._pointed_unit
        if unit and self.tool == "diagram" and 0 <= unit[0] < len(sizes) and 0 <= unit[1] < sizes[unit[0]]:
            return FrameOptions(self.tool, viewport=viewport, unit=unit)
        return super().get_frame_options(viewport)

    @query("point_at_unit")
    def set_pointed_unit(self, unit: tuple[int, int] | None) -> None:
        """Later frames shade the plot by this unit's output. Layer 0 is the inputs."""
        self._pointed_unit = unit

    def apply_settings(self, **changes: Any) -> None:
        """In backpropagation, the weights and the step on screen stay."""
        if self.scene.backprop:
            scene = self.timeline.resume_scene(self.step)
            self.edit_scene(scene.restart(resume=scene.resume, **changes), step=self.step)
        else:
            super().apply_settings(**changes)

    def set_scene(self, scene: NetworkScene, step: int) -> None:
        super().set_scene(scene, step)
        if scene.backprop or self.tool == "backprop":
            self.tool = "backprop" if scene.backprop else "diagram"

    @action("tool")
    def toggle_tool(self, name: str) -> None:
        """Backpropagation is part of the scene, because it changes what a step is."""
        point = self.scene.backprop
        if point:
            self.edit_scene(structs.replace(self.scene, backprop=None), "stop", point.epoch)
            self.tool = "diagram" if name in ("", "backprop") else check_choice("name", name, self.tools)
        elif name == "backprop":
            point = BackpropPoint(epoch=self.step)
            self.edit_scene(structs.replace(self.scene, backprop=point), "stop")
        else:
            super().toggle_tool(name)

    def import_points(self, other: PointScene) -> None:
        """Train on the points of another page."""
        scene = self.scene.replace_points(other.points, other.dataset_config)
        self.replace_scene(structs.replace(scene, start=(), test_share=other.test_share), "resume")

    @action("example")
    def load_example(self, name: str) -> None:
        example = get_examples()[check_choice("The example", name, get_examples())]
        self.replace_scene(example.scene, example.playback)
        self.tool = example.tool
