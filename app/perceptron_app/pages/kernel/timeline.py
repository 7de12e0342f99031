"""The frames of a dual run."""

import math
from functools import cached_property

import numpy as np
from markupsafe import Markup

from perceptron_app.model.scenes.kernel import KernelScene
from perceptron_app.model.symbols import format_subscript
from perceptron_app.pages.kernel import descriptions
from perceptron_app.pages.kernel.trace import KernelTrace
from perceptron_app.runtime.protocol import Bounds, Frame, Mark, PointPatches, ScoreGrid
from perceptron_app.view.formatting import format_cell
from perceptron_app.view.images import render_pixel_image
from perceptron_app.view.metric_history import MetricHistory
from perceptron_app.view.notation import Notation
from perceptron_app.view.plot_data import describe_sampling, pack_points, sample_rings
from perceptron_app.view.projection import Projection, compute_stable_bounds
from perceptron_app.view.score_grid import GRID_SIZE, create_mesh, get_grid_bounds, pack_scores
from perceptron_app.view.status import render_notes
from perceptron_app.view.templating import render_macro
from perceptron_app.view.timeline import FrameOptions
from perceptron_app.view.update_timeline import UpdateTimeline
from perceptron_core.exact import ExactPoints
from perceptron_core.kernel.kernels import create_kernel
from perceptron_core.kernel.training import KernelRun, KernelStep
from perceptron_core.validation import MAX_MAGNITUDE, Floats, Integers

TEMPLATE = "kernel/frame.html"
MAX_GRAM_TABLE_POINTS = 8
MAX_GRAM_IMAGE_POINTS = 100
MAX_HALOS = 80
MAX_ALPHA_LABELS = 6
MAX_LISTED_POINTS_PLAYING = 8
CANCELLATION_TOLERANCE = 1e-13
GRID_BLOCK_ROWS = 32


class KernelTimeline(UpdateTimeline[KernelRun]):
    default_speed_index = 4

    def __init__(self, scene: KernelScene, run: KernelRun) -> None:
        super().__init__(run, scene.points)
        self.scene, self.notation = scene, Notation(scene.conventions)
        self.trace = KernelTrace(run, self.notation, "updates" in scene.show)
        self._kernel = create_kernel(scene.kernel, scene.degree, scene.gamma, scene.coef0)
        cost = run.X.size * len(run.X)
        self._error_history = MetricHistory("Errors", run, self.count_errors, "{:,.0f}".format, cost)
        self._grid: tuple[Bounds, Integers, Floats] | None = None  # the last bounds, α, and Σ αyK over Σ α|K|

    @cached_property
    def _projection(self) -> Projection:
        return Projection(self.points.X)

    @cached_property
    def _gram_cells(self) -> list[list[str]]:
        X, is_exact = self.points.X, self.run.is_exact
        return [
            [*map(format_cell, descriptions.compute_kernel_values(self._kernel, is_exact, X, x))] for x in X
        ]

    @cached_property
    def gram_image(self) -> Markup | None:
        """For problems too large for a table of numbers. The points of class +1 come first."""
        if not MAX_GRAM_TABLE_POINTS < len(self.points) <= MAX_GRAM_IMAGE_POINTS:
            return None
        X = self.points.X[np.argsort(-self.points.y, kind="stable")]
        return render_pixel_image(self._kernel.compute_floats(X, X).ravel(), "The Gram matrix")

    def render_probe(self, step: int, x: tuple[float, float]) -> str:
        if self.points.feature_count != 2 or max(map(abs, x)) > MAX_MAGNITUDE:
            return ""
        return render_macro(TEMPLATE, "probe", x, self.run.compute_scores([x], step).item())

    def render_frame(self, step: int, options: FrameOptions) -> Frame:
        run, points = self.run, self.points
        current = run.step(step) if step else None
        alpha, bias, misclassified = run.get_alpha(step), run.get_bias(step), run.find_misclassified_at(step)
        frame = Frame(step, self.step_count, self.render_progress(step, len(misclassified)))
        frame.slots["step-description"] = self._describe_step(current, alpha, bias)
        frame.slots["weights"] = self._render_weights(alpha, bias)
        if points.feature_count == 2:
            positions = points.X
            frame.score_grid = self._compute_grid(
                alpha, bias, get_grid_bounds(options.viewport, self.scene.bounds)
            )
        else:
            positions = self._draw_projected(frame, step)
        frame.rings = sample_rings(positions, misclassified)
        frame.current_point = positions[current.row].tolist() if current else None
        frame.marks = self._build_alpha_marks(positions, alpha)
        notes = describe_sampling(len(points), len(misclassified))
        if np.count_nonzero(alpha) > MAX_HALOS:
            notes.append(f"Drawing halos for the {MAX_HALOS} largest α.")
        frame.slots["notes"] = render_notes(notes)
        if options.is_detailed and options.tool == "features":
            frame.slots["dual"] = self._render_table(alpha, current, options.is_playing)
        if options.is_detailed and options.tool == "trace":
            frame.slots["trace"] = self.trace.render_page(step)
        return frame

    def _compute_grid(self, alpha: Integers, bias: float, bounds: Bounds) -> ScoreGrid:
        """Playback only adds terms to the previous frame's sums."""
        previous_alpha, sums = np.zeros_like(alpha), np.zeros((2, GRID_SIZE**2))
        if self._grid and self._grid[0] == bounds and (self._grid[1] <= alpha).all():
            _, previous_alpha, sums = self._grid
        coefficients, mesh = (alpha - previous_alpha) * self.run.y, create_mesh(bounds)
        rows = np.flatnonzero(coefficients)
        with np.errstate(over="ignore", invalid="ignore"):  # a high degree, zoomed far out
            for block in np.array_split(rows, len(rows) // GRID_BLOCK_ROWS + 1):
                K, factors = self._kernel.compute_floats(mesh, self.run.X[block]), coefficients[block]
                sums = sums + np.array([K @ factors, np.abs(K) @ np.abs(factors)])
        self._grid = bounds, alpha, sums
        z = sums[0] + bias
        # Where the terms cancel, rounding errors would be drawn as a boundary.
        return pack_scores(np.where(np.abs(z) < CANCELLATION_TOLERANCE * sums[1], 0, z), bounds)

    def _draw_projected(self, frame: Frame, step: int) -> Floats:
        """Plot z against the first principal component, or the only feature; return the training positions."""
        points = self.points
        X = np.vstack([points.X, points.X_test])
        across = X if points.feature_count == 1 else self._projection.project_principal(X)
        projected = np.column_stack([across[:, 0], self.run.compute_scores(X, step)])
        training, test = np.split(projected, [len(points)])
        frame.projected_points = PointPatches(
            pack_points(training, points.y), pack_points(test, points.y_test)
        )
        frame.lines, frame.bounds = [(0, 1, 0)], compute_stable_bounds(projected)
        return training

    def _build_alpha_marks(self, positions: Floats, alpha: Integers) -> list[Mark]:
        """A halo's area, outside its point, is in proportion to α."""
        is_small = len(alpha) <= MAX_GRAM_TABLE_POINTS
        rows = _find_largest_rows(alpha, MAX_HALOS)
        point_radius, area = 9 if is_small else 6, 300 / int(alpha.max(initial=3))
        marks = [
            Mark(disc=(x, y, math.sqrt(point_radius**2 + area * alpha[row])), color="accent", alpha=0.24)
            for row, (x, y) in zip(rows, positions[rows].tolist(), strict=True)
        ]
        for row in range(len(alpha)) if is_small else rows[:MAX_ALPHA_LABELS]:
            if is_small or alpha[row] > 1:
                text = f"α{format_subscript(row + 1)} = {alpha[row]}" if is_small else str(alpha[row])
                marks.append(Mark(label_position=positions[row].tolist(), text=text, color="accent"))
        return marks

    def _describe_step(self, step: KernelStep | None, alpha: Integers, bias: float) -> Markup:
        scene, notation = self.scene, self.notation
        if not step:
            formulas = descriptions.format_score_formula(notation), descriptions.format_kernel(scene)
            return render_macro(TEMPLATE, "start_description", scene, notation, *formulas)
        score = descriptions.format_score(self.run, self._kernel, step, notation)
        z, new_alpha = descriptions.format_value(step.z), int(alpha[step.row])
        return render_macro(TEMPLATE, "step_description", step, scene, notation, score, z, new_alpha, bias)

    def _render_weights(self, alpha: Integers, bias: float) -> Markup:
        run, w = self.run, None
        if self.scene.kernel == "linear":
            rows = np.flatnonzero(alpha)
            w = ExactPoints(run.X).sum_rows(rows, alpha[rows] * run.y[rows]).to_fractions()[:-1]
        listed = alpha.tolist() if 0 < len(alpha) <= MAX_GRAM_TABLE_POINTS else None
        formula = descriptions.format_kernel(self.scene)
        return render_macro(
            TEMPLATE, "weights", listed, np.count_nonzero(alpha), bias, w, formula, self.notation
        )

    def _render_table(self, alpha: Integers, current: KernelStep | None, is_playing: bool) -> Markup:
        max_rows = MAX_LISTED_POINTS_PLAYING if is_playing else MAX_HALOS
        has_gram = len(alpha) <= MAX_GRAM_TABLE_POINTS
        rows = list(range(len(alpha))) if has_gram else _find_largest_rows(alpha, max_rows)
        gram = self._gram_cells if has_gram else None
        return render_macro(TEMPLATE, "dual_table", rows, self.points, alpha, gram, current, self.notation)


def _find_largest_rows(alpha: Integers, max_count: int) -> list[int]:
    return np.argsort(-alpha, kind="stable")[: min(max_count, np.count_nonzero(alpha))].tolist()
