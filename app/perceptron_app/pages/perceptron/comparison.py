"""The Compare panel: other lines for the same points, in one table, with their losses."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from msgspec import structs

from perceptron_app.model.scenes.perceptron import PerceptronScene
from perceptron_app.pages.perceptron.fitted_models import (
    FITTED_MODELS,
    FittedModel,
    describe_obstacle,
    fit_models,
)
from perceptron_app.pages.perceptron.line_styles import LINE_STYLES, build_line_marks
from perceptron_app.pages.perceptron.step_panel import PerceptronPageBase, StepPanel
from perceptron_app.runtime.actions import action
from perceptron_app.runtime.protocol import Mark, Slots
from perceptron_app.view.charts import ChartArea
from perceptron_app.view.plot_data import sample_indices
from perceptron_app.view.templating import render_macro
from perceptron_core import Unit
from perceptron_core.io.number_parsing import parse_number
from perceptron_core.validation import Floats, check_real

TEMPLATE = "perceptron/compare_frame.html"
MAX_INLINE_VALUES = 4000
MAX_MARKED_SUPPORT_VECTORS = 150
MAX_LOSS_DOTS = 200
LOSS_AREA = ChartArea(-2.25, 4.1, -0.55, 4.6, 450, 124)
LOSS_MARGINS = np.linspace(-2, 4, 61)  # the values of yz on the chart, with the corners 0 and 1


class Loss(NamedTuple):
    formula: str
    function: Callable[[Floats], Floats]  # of yz


LOSSES = {
    "latest": Loss("max(0, −yz)", lambda margins: np.maximum(0, -margins)),
    "svm": Loss("max(0, 1 − yz)", lambda margins: np.maximum(0, 1 - margins)),
    "logistic": Loss("ln(1 + exp(−yz))", lambda margins: np.logaddexp(0, -margins)),
    "least-squares": Loss("(1 − yz)²", lambda margins: (1 - margins) ** 2),
}
STEPPED_LOSSES = {"logistic": "logistic", "adaline": "least-squares"}  # by update rule


class Row(NamedTuple):
    name: str
    parameters: tuple[Any, ...]
    margin: float | None  # the least yz/‖w‖
    error_count: int
    test_error_count: int
    loss_dots: str


class ComparisonPanel(StepPanel):
    tool = "compare"

    def __init__(self, page: PerceptronPageBase) -> None:
        super().__init__(page)
        self._start_fit()

    @property
    def _is_drawn(self) -> bool:
        return self.page.timeline.run.X.shape[1] == 2

    def _list_fitted_names(self, scene: PerceptronScene) -> list[str]:
        return [name for name in FITTED_MODELS if name in scene.show]

    def handle_scene_change(self, previous: PerceptronScene) -> None:
        super().handle_scene_change(previous)
        scene, run = self.page.scene, self.page.timeline.run
        if (
            scene.C != previous.C
            or self._list_fitted_names(scene) != self._list_fitted_names(previous)
            or (
                self._list_fitted_names(scene)
                and not all(map(np.array_equal, self._data, (run.X, run.y), strict=True))
            )
        ):
            self._start_fit()

    def _start_fit(self) -> None:
        page, run, names = self.page, self.page.timeline.run, self._list_fitted_names(self.page.scene)
        page.jobs.cancel("fit")
        self._data = run.X, run.y
        self._models: dict[str, FittedModel] = {}
        self._fitted_rows: tuple[PerceptronScene, list[Row]] | None = None
        self._message = describe_obstacle(run.X, run.y) if names else ""
        if self._message or not names:
            return
        fit = partial(fit_models, names, run.X, run.y, page.scene.C)
        if run.X.size <= MAX_INLINE_VALUES and run.X.shape[1] <= 8:
            self._set_models(fit())
        else:
            self._message = "Fitting…"
            page.jobs.start("fit", "", page.host.run_blocking(fit), self._set_models, inline_seconds=0)

    def _set_models(self, models: dict[str, FittedModel]) -> None:
        self._models, self._message, self._fitted_rows = models, "", None

    def _create_row(self, name: str, unit: Unit, loss_name: str) -> Row:
        timeline = self.page.timeline
        run, points = timeline.run, timeline.points
        margins, norm = run.y * (run.X @ unit.weights + unit.bias), math.hypot(*unit.weights)
        margin = None
        if norm and len(margins):
            row = int(margins.argmin())
            margin = float(run.y.item(row) * run.compute_score(unit, run.X[row])) / norm
        dots = ""
        if loss_name:
            drawn = margins[sample_indices(len(margins), MAX_LOSS_DOTS)]
            drawn = drawn[(drawn >= LOSS_MARGINS[0]) & (drawn <= LOSS_MARGINS[-1])]
            positions = LOSS_AREA.scale_points(drawn, LOSSES[loss_name].function(drawn))
            dots = "".join([f"M{x} {y}h0" for x, y in positions])
        test_error_count = len(run.find_misclassified(unit, points.X_test, points.y_test))
        return Row(name, unit.exact, margin, run.errors(unit), test_error_count, dots)

    def render_slots(self, step: int) -> Slots:
        scene, timeline = self.page.scene, self.page.timeline
        run, variants = timeline.run, timeline.variants
        if not self._fitted_rows or self._fitted_rows[0] is not scene:
            fitted_rows = [self._create_row(name, model.unit, name) for name, model in self._models.items()]
            self._fitted_rows = scene, fitted_rows
        unit, stepped_loss = run.at(step), STEPPED_LOSSES.get(scene.update_rule, "latest")
        rows = [
            self._create_row("latest", unit, stepped_loss),
            *(
                self._create_row(name, each, "")
                for name, each in variants.get_units(step, scene.show).items()
            ),
            *self._fitted_rows[1],
        ]
        has_test_data = bool(len(timeline.points.y_test))
        return {
            "variants": render_macro(
                TEMPLATE, "line_table", rows, LINE_STYLES, timeline.notation, has_test_data
            ),
            "loss-dots": render_macro(TEMPLATE, "loss_dots", rows, LINE_STYLES, LOSS_AREA),
            "pocket-limit": render_macro(TEMPLATE, "pocket_limit", variants.get_pocket_limit(step)),
            "loss": variants.render_loss(step, unit, run.step(step) if step else None)
            if "loss" in scene.show
            else "",
        }

    def get_context(self) -> dict[str, Any]:
        context: dict[str, Any] = {
            "line_styles": LINE_STYLES,
            "fitted_models": self._models,
            "fit_message": self._message,
            "is_comparison_drawn": self._is_drawn,
        }
        if self.page.tool != self.tool:
            return context
        curves = [
            (name, loss.formula, LOSS_AREA.format_polyline(LOSS_MARGINS, loss.function(LOSS_MARGINS)))
            for name, loss in LOSSES.items()
        ]
        return context | {
            "loss_area": LOSS_AREA,
            "loss_curves": curves,
            "max_marked_support_vectors": MAX_MARKED_SUPPORT_VECTORS,
        }

    def build_marks(self) -> list[Mark]:
        if not self._is_drawn:
            return []
        X = self.page.timeline.run.X
        marks = build_line_marks({name: model.unit for name, model in self._models.items()})
        if (svm := self._models.get("svm")) and svm.support_rows is not None:
            (w1, w2), b, color = svm.unit.weights.tolist(), svm.unit.bias, LINE_STYLES["svm"].color
            rows = svm.support_rows[sample_indices(len(svm.support_rows), MAX_MARKED_SUPPORT_VECTORS)]
            marks += [Mark(disc=(x1, x2, 12), color=color, alpha=0.3) for x1, x2 in X[rows].tolist()]
            if w1 or w2:
                marks.append(Mark(band=(w1, w2, b, 1), color=color, alpha=0.12))
        return marks

    @action("compare_all")
    def show_all_lines(self) -> None:
        page = self.page
        show = {*page.scene.show, *LINE_STYLES} - {"latest"}
        page.set_scene(structs.replace(page.scene, show=tuple(sorted(show))), page.step)

    @action("penalty")
    def set_penalty(self, value: str) -> None:
        """C changes no step of the run, so the step on screen stays."""
        C = check_real("C", parse_number(value, "C"), 1e-50, 1e50) if value.strip() else None
        self.page.edit_scene(structs.replace(self.page.scene, C=C), step=self.page.step)
