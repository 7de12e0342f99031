"""The Perceptron page: its parts, and the actions that set the start and the order."""

from typing import Any, ClassVar

import numpy as np
from msgspec import structs

from perceptron_app.model.points import Points
from perceptron_app.model.scenes.base import Number
from perceptron_app.model.scenes.perceptron import PerceptronScene
from perceptron_app.model.symbols import format_subscript
from perceptron_app.pages.page import Page, Part, Tool
from perceptron_app.pages.parts.data_importer import DATA_TOOL, DataImporter
from perceptron_app.pages.parts.dataset_picker import BINARY_DATASETS, DatasetPicker
from perceptron_app.pages.parts.image_board import ImageBoard
from perceptron_app.pages.parts.point_editor import PointEditor
from perceptron_app.pages.parts.point_table import PointTable
from perceptron_app.pages.parts.trace_panel import TracePanel
from perceptron_app.pages.perceptron.comparison import ComparisonPanel
from perceptron_app.pages.perceptron.conventions import (
    CONVENTION_PARSERS,
    ConventionSettings,
    resolve_conflicts,
)
from perceptron_app.pages.perceptron.convergence_proof import ConvergenceProofPanel
from perceptron_app.pages.perceptron.experiment import ExperimentPanel
from perceptron_app.pages.perceptron.exporter import PerceptronExporter
from perceptron_app.pages.perceptron.feature_panel import FEATURES_TOOL, FeaturePanel
from perceptron_app.pages.perceptron.fitted_models import FITTED_MODELS
from perceptron_app.pages.perceptron.practice import PracticePanel
from perceptron_app.pages.perceptron.presets import PRESETS
from perceptron_app.pages.perceptron.random_start import create_demo_scene, sample_start
from perceptron_app.pages.perceptron.separability import SeparabilityPanel
from perceptron_app.pages.perceptron.sheets.panel import SheetPanel
from perceptron_app.pages.perceptron.timeline import PerceptronTimeline
from perceptron_app.pages.perceptron.weight_space import WeightSpacePanel
from perceptron_app.pages.perceptron.work_checker import WorkChecker
from perceptron_app.pages.settings import TRAINING_PARSERS
from perceptron_app.runtime.actions import action
from perceptron_app.runtime.protocol import PlotOptions
from perceptron_app.view.plot_data import build_plot_options
from perceptron_app.view.projection import PROJECTION_AXIS_LABELS
from perceptron_core.io.number_parsing import parse_integer, parse_number
from perceptron_core.validation import check_choice, check_integer

MAX_NUMBERED_POINTS = 12
COMPARE_OPTIONS = ("pocket", "averaged", "loss")


class PerceptronPage(Page[PerceptronScene, PerceptronTimeline]):
    name = template_prefix = "perceptron"
    tab = "Perceptron"
    tools: ClassVar = {
        "points": Tool("Problem", "Type in your homework", "Points"),
        "settings": Tool("Problem", section_title="Rule", parent="points"),
        "sheets": Tool("Problem", section_title="Sheets", parent="points"),
        "trace": Tool("Trace", "Every step; check your work", "Table"),
        "check": Tool("Trace", section_title="Check my work", parent="trace"),
        "practice": Tool("Trace", section_title="Practice", parent="trace"),
        "geometry": Tool("Geometry", "The neuron; weight space", "Neuron"),
        "weight-space": Tool("Geometry", section_title="Weight space", parent="geometry"),
        "verdict": Tool("Convergence", "Does a line exist at all?", "Separability"),
        "proof": Tool("Convergence", section_title="Why it stops", parent="verdict"),
        "experiments": Tool("Convergence", section_title="Experiments", parent="verdict"),
        "compare": Tool("Compare", "SVM and other better lines"),
        **FEATURES_TOOL,
    } | DATA_TOOL
    display_options = ("snap", "updates", "sum", "strip", "space", *COMPARE_OPTIONS, *FITTED_MODELS)
    setting_parsers: ClassVar = TRAINING_PARSERS | CONVENTION_PARSERS

    def create_default_scene(self) -> PerceptronScene:
        return create_demo_scene(np.random.default_rng())

    def create_timeline(
        self, scene: PerceptronScene, previous: PerceptronTimeline | None
    ) -> PerceptronTimeline:
        is_same_run = previous and previous.scene.has_same_problem(scene)
        return PerceptronTimeline(scene, previous.run if previous and is_same_run else scene.start_run())

    def create_parts(self) -> list[Part[PerceptronScene, PerceptronTimeline]]:
        self._separability = SeparabilityPanel(self)
        self._experiments = ExperimentPanel(self)
        self._proof, self._comparison = ConvergenceProofPanel(self, self._separability), ComparisonPanel(self)
        return [
            PointEditor(self),
            DatasetPicker(self, BINARY_DATASETS),
            DataImporter(self),
            PointTable(self),
            ConventionSettings(self),
            SheetPanel(self),
            TracePanel(self, whole_run_tools=("trace", "verdict")),
            WorkChecker(self),
            PracticePanel(self),
            self._separability,
            self._proof,
            self._comparison,
            WeightSpacePanel(self),
            self._experiments,
            PerceptronExporter(self),
            FeaturePanel(self),
            ImageBoard(self),
        ]

    def open_tool(self, name: str) -> None:
        # Links and lessons of format version 1 show these options under "verdict".
        is_comparing = name == "verdict" and not set(COMPARE_OPTIONS).isdisjoint(self.scene.show)
        super().open_tool("compare" if is_comparing else name)

    def apply_settings(self, **changes: Any) -> None:
        super().apply_settings(**resolve_conflicts(self.scene, changes))

    def get_context(self) -> dict[str, Any]:
        preset_key = next(
            (key for key, each in PRESETS.items() if each.scene.points is self.scene.points), ""
        )
        return super().get_context() | {
            "presets": PRESETS,
            "preset_key": preset_key,
        }

    def get_plot_options(self) -> PlotOptions:
        scene, points = self.scene, self.scene.points
        options = build_plot_options(scene, "regions" if scene.features else "unit")
        if space_box := self.timeline.get_space_box(self.tool):
            options.space = space_box.space
        if points.feature_count != 2:
            return structs.replace(options, axis_labels=PROJECTION_AXIS_LABELS, is_projected=True)
        parts = self._proof, self._comparison, self._separability, self._experiments
        numbered_rows = (
            range(len(points)) if len(points) <= MAX_NUMBERED_POINTS else self._separability.get_proof_rows()
        )
        return structs.replace(
            options,
            boundary_drag=None
            if scene.features
            else "free"
            if self.timeline.notation.has_bias
            else "through-origin",
            has_probe=True,
            is_choosing=scene.order == "chosen",
            numbered_rows=list(numbered_rows),
            marks=[mark for part in parts for mark in part.build_marks()],
        )

    def _load_problem(self, problem: PerceptronScene) -> None:
        """Keep the learner's conventions, except those that the problem itself states."""
        old, kept = self.scene, {}
        if not problem.textbook:
            kept = old.conventions._asdict() | {"textbook": old.textbook}
            if not problem.fit_bias:
                kept |= {"fit_bias": False, "fixed_bias": False}
            elif old.fixed_bias:
                kept["start"] = (*problem.start[:-1], old.start[-1])
            elif len(problem.points):
                kept["fit_bias"] = True
        self.replace_scene(structs.replace(problem, show=old.show, **kept), "stop")

    @action("preset")
    def load_preset(self, value: str) -> None:
        self._load_problem(PRESETS[check_choice("The preset", value, PRESETS)].scene)

    @action("blank")
    def load_blank_problem(self) -> None:
        points = Points.from_arrays(np.empty((0, 2)), [])
        self._load_problem(PerceptronScene.from_points(points, order=self.scene.order, seed=self.scene.seed))

    @action("new_start")
    def randomize_start(self) -> None:
        scene = self.scene
        *weights, bias = sample_start(scene.inputs, scene.fit_bias, np.random.default_rng())
        self.edit_scene(scene.restart(start=(*weights, scene.fixed_nonzero_bias or bias)), "resume")

    @action("zero_start")
    def zero_start(self) -> None:
        self.edit_scene(self.scene.restart(start=self.scene.create_zero_start(self.scene.points)), "stop")

    @action("start")
    def set_start_weight(self, index: int, value: str) -> None:
        """The other boxes keep the values on screen, which after a gesture are those of `resume`."""
        scene = self.scene
        start = list(scene.resume or scene.start)
        is_bias = check_integer("index", index, 0, len(start) - 1) == len(start) - 1
        notation = self.timeline.notation
        number = parse_number(
            value, f"Start {notation.bias.symbol if is_bias else 'w' + format_subscript(index + 1)}"
        )
        start[index] = notation.convert_bias(number) if is_bias else number
        self.edit_scene(scene.restart(start=tuple(start), first_row=scene.initial_row), "stop")

    @action("first_row")
    def set_first_row(self, value: str) -> None:
        number = parse_integer(value, "The first point", 1, max(1, len(self.scene.points)))
        self.apply_settings(first_row=number - 1)

    @action("hold")
    def set_boundary(self, line: tuple[Number, Number, Number], drag: int | None = None) -> None:
        scene = self.scene
        self.edit_scene(scene.restart(resume=line, resume_row=scene.first_row), "stop", drag=drag)

    @action("choose")
    def choose_point(self, row: int) -> None:
        chosen = (*self.scene.chosen[: self.step], row)
        self.edit_scene(structs.replace(self.scene, order="chosen", chosen=chosen), "stop", len(chosen))
