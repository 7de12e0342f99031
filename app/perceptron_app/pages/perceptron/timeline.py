"""The frames of a perceptron's run."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from perceptron_app.model.feature_maps import apply_feature_map
from perceptron_app.model.scenes.perceptron import PerceptronScene
from perceptron_app.pages.perceptron import descriptions
from perceptron_app.pages.perceptron.gradient_status import render_gradient_status
from perceptron_app.pages.perceptron.images import render_error_images, render_step_images
from perceptron_app.pages.perceptron.line_styles import build_line_marks
from perceptron_app.pages.perceptron.space import SpaceBox, is_space_visible
from perceptron_app.pages.perceptron.trace import PerceptronTrace
from perceptron_app.pages.perceptron.variants import PerceptronVariants
from perceptron_app.runtime.protocol import Frame, Mark, PointPatches, Slots
from perceptron_app.view.image_frames import ImageFrames
from perceptron_app.view.notation import Notation
from perceptron_app.view.plot_data import (
    can_use_equal_aspect,
    describe_sampling,
    pack_points,
    sample_indices,
    sample_rings,
)
from perceptron_app.view.projection import Projection, compute_stable_bounds
from perceptron_app.view.score_grid import create_mesh, get_grid_bounds, pack_scores
from perceptron_app.view.status import render_notes, render_status
from perceptron_app.view.templating import render_macro
from perceptron_app.view.timeline import FrameOptions
from perceptron_app.view.update_timeline import UpdateTimeline
from perceptron_core import Run, Step, Unit
from perceptron_core.perceptron.gradient_run import GradientRun
from perceptron_core.validation import MAX_MAGNITUDE, Integers

# Projected points move with the weights, so every frame carries them.
MAX_PROJECTED_POINTS_PLAYING = 2000
MAX_PROJECTED_POINTS_PAUSED = 20_000
MAX_WEIGHT_BARS = 30


class PerceptronTimeline(UpdateTimeline[Run]):
    def __init__(self, scene: PerceptronScene, run: Run) -> None:
        super().__init__(run, scene.inputs, scene.clean_epoch)
        self.scene, self.notation = scene, Notation(scene.conventions, bool(scene.features))
        self.trace = PerceptronTrace(run, self.notation, "updates" in scene.show, lambda: self.computed_steps)
        self.variants = PerceptronVariants(run, self.notation)
        self.tool_renderers: dict[str, Callable[[int], Slots]] = {}  # by tool; each takes the step
        self.images = ImageFrames.create(scene)

    @cached_property
    def _projection(self) -> Projection:
        return Projection(self.points.X)

    @cached_property
    def _space_box(self) -> SpaceBox:
        return SpaceBox(self.scene)

    def get_space_box(self, tool: str) -> SpaceBox | None:
        return self._space_box if is_space_visible(self.scene, tool) else None

    def render_end_status(self, error_count: int) -> str:
        run = self.run
        if self.scene.order == "chosen" and not (run.divergence or (run.converged and run.is_exact)):
            return render_status("You choose: click the point to show next.", "neutral")
        if isinstance(run, GradientRun):
            return render_gradient_status(run, error_count)
        return super().render_end_status(error_count)

    def render_probe(self, step: int, x: tuple[float, float]) -> str:
        if self.scene.points.feature_count != 2 or max(map(abs, x)) > MAX_MAGNITUDE:
            return ""
        inputs = apply_feature_map(np.array([x]), self.scene.features)[0]
        if np.abs(inputs).max() > MAX_MAGNITUDE:
            return ""
        return descriptions.describe_position(inputs.tolist(), self.run, step, self.notation)

    def render_frame(self, step: int, options: FrameOptions) -> Frame:
        scene, run = self.scene, self.run
        current = run.step(step) if step else None
        unit = current.after if current else run.at(0)
        misclassified = run.find_misclassified_at(step)
        error_count = len(misclassified)
        frame = Frame(step, self.step_count, self.render_progress(step, error_count))
        frame.slots["step-description"] = (
            descriptions.describe_step(current, scene, self.notation)
            if current
            else descriptions.describe_start(scene, self.notation, error_count)
        )
        frame.slots["weights"] = render_macro(
            descriptions.TEMPLATE,
            "weights",
            unit.exact,
            self.notation,
            descriptions.format_equations(unit, self.notation, scene.features),
        )
        if self.points.feature_count == 2:
            notes = self._draw_planar(frame, unit, misclassified, current)
            frame.marks = build_line_marks(self.variants.get_units(step, scene.show))
            frame.marks += self._build_update_marks(current)
        elif scene.features:
            notes = self._draw_curved(frame, unit, misclassified, current, options)
        elif self.images and options.is_playing:
            notes, frame.keeps_plot = [], True
        else:
            notes = self._draw_projected(frame, unit, misclassified, current, options.is_playing)
            frame.slots["bars"] = self._render_weight_bars(unit)
        if space_box := self.get_space_box(options.tool):
            frame.space = space_box.build_frame(unit, misclassified, current)
        if not unit.weights.any():
            notes.append("w = 0, so there is no line and no arrow.")
        frame.slots["notes"] = render_notes(notes)
        if options.is_detailed:
            frame.slots |= self._render_tool(options.tool, step, unit, current)
        if self.images:
            frame.slots |= render_step_images(self.images, run, current, self.notation)
            if options.is_detailed:
                frame.slots |= render_error_images(self.images, run, self.points, step, misclassified)
        return frame

    def _draw_planar(
        self, frame: Frame, unit: Unit, misclassified: Integers, current: Step | None
    ) -> list[str]:
        """Fill in the geometry of `frame`, and return the notes on it."""
        w1, w2 = unit.weights.tolist()
        frame.lines = [(w1, w2, unit.bias)]
        frame.rings = sample_rings(self.points.X, misclassified)
        frame.current_point = current.x.tolist() if current and not self.scene.batch else None
        notes = describe_sampling(len(self.points), len(misclassified))
        if not can_use_equal_aspect(self.scene.bounds):
            notes.append(
                "The axes differ in scale, so the arrow w is left out. Standardise (under Data) to see it."
            )
        return notes

    def _draw_curved(
        self, frame: Frame, unit: Unit, misclassified: Integers, current: Step | None, options: FrameOptions
    ) -> list[str]:
        bounds = get_grid_bounds(options.viewport, self.scene.bounds)
        inputs = apply_feature_map(create_mesh(bounds), self.scene.features, is_exact=False)
        frame.score_grid = pack_scores(inputs @ unit.weights + unit.bias, bounds)
        frame.rings = sample_rings(self.points.X, misclassified)
        frame.current_point = current.x[:2].tolist() if current and not self.scene.batch else None
        return describe_sampling(len(self.points), len(misclassified))

    def _draw_projected(
        self, frame: Frame, unit: Unit, misclassified: Integers, current: Step | None, is_playing: bool
    ) -> list[str]:
        points = self.points
        max_points = MAX_PROJECTED_POINTS_PLAYING if is_playing else MAX_PROJECTED_POINTS_PAUSED
        max_points = min(max_points, max(500, 100 * max_points // points.feature_count))
        rows, test_rows = (
            sample_indices(len(points), max_points),
            sample_indices(len(points.y_test), max_points // 4),
        )
        X = np.vstack([points.X[rows], points.X_test[test_rows], *([current.x] if current else [])])
        projected = self._projection.project_points(X, unit)
        frame.projected_points = PointPatches(
            pack_points(projected[: len(rows)], points.y[rows]),
            pack_points(projected[len(rows) :][: len(test_rows)], points.y_test[test_rows]),
        )
        frame.rings = sample_rings(projected, np.flatnonzero(np.isin(rows, misclassified, kind="table")))
        frame.current_point = projected[-1].tolist() if current else None
        frame.lines = [(0, 1, 0) if unit.weights.any() else (0, 0, unit.bias)]
        frame.bounds = compute_stable_bounds(projected)
        return describe_sampling(len(points), len(misclassified), max_points)

    def _build_update_marks(self, current: Step | None) -> list[Mark]:
        if "sum" not in self.scene.show or not current or not current.is_update:
            return []
        w1, w2 = current.before.weights.tolist()
        return [
            Mark(line=(w1, w2, current.before.bias), color="muted", dash="dashed", text="old line"),
            Mark(
                previous_weights=(w1, w2),
                color="accent" if self.scene.batch else int(current.y > 0),
                text=self.notation.change_formula + "x",
            ),
        ]

    def _render_weight_bars(self, unit: Unit) -> str:
        """The largest weights by name, in column order."""
        magnitudes = np.abs(unit.weights)
        columns = np.sort(np.argsort(-magnitudes, kind="stable")[:MAX_WEIGHT_BARS]).tolist()
        bars = [(self.points.names[j], unit.exact[j]) for j in columns]
        return render_macro("view/charts.html", "bars", bars, float(magnitudes.max()) or 1, len(magnitudes))

    def _render_tool(self, tool: str, step: int, unit: Unit, current: Step | None) -> Slots:
        match tool:
            case "trace":
                return {"trace": self.trace.render_page(step)}
            case "features" if len(self.scene.features) > 1 or "space" in self.scene.show:
                return {"feature-weights": self._render_weight_bars(unit)}
            case "geometry":
                return {"neuron": descriptions.render_neuron(current, unit, self.notation)}
        return self.tool_renderers[tool](step) if tool in self.tool_renderers else {}
