"""The Verdict panel: whether a line exists, with the margin or a proof."""

import sys
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from perceptron_app.model.points import Points
from perceptron_app.model.scenes.perceptron import PerceptronScene
from perceptron_app.pages.page import Page, Part
from perceptron_app.pages.perceptron.cycle import Cycle, find_cycle
from perceptron_app.pages.perceptron.descriptions import format_solved_form
from perceptron_app.pages.perceptron.timeline import PerceptronTimeline
from perceptron_app.runtime.protocol import Color, Mark, Point
from perceptron_app.view.formatting import format_computed, remove_rounding_error
from perceptron_core import Run, Separability, separability
from perceptron_core.margin import Proof, Strip

MAX_FEATURES = 100 if sys.platform == "emscripten" else 200  # without threads, the check blocks the session
MAX_INLINE_POINTS = 1000
MAX_INLINE_FEATURES = 3


def _get_constraint_points(scene: PerceptronScene) -> Points:
    """A fixed bias decides the side of the origin, so the origin counts as one more point."""
    points, bias = scene.inputs, scene.fixed_nonzero_bias
    return points.append_rows(np.zeros((1, points.feature_count)), [bias > 0]) if bias else points


def _has_constant_feature(scene: PerceptronScene) -> bool:
    return scene.fit_bias or bool(scene.fixed_nonzero_bias)


def check_separability(scene: PerceptronScene) -> Separability | str:
    """The result, or the reason why there is none."""
    if scene.points.feature_count > MAX_FEATURES:
        return f"The page decides separability for up to {MAX_FEATURES} features. From Python, separability(X, y) takes more."
    try:
        points = _get_constraint_points(scene)
        return separability(points.X, points.y, _has_constant_feature(scene))
    except ValueError as error:
        return str(error)


def _find_common_point(proof: Proof, points: Points) -> list[float]:
    """The point that the proof shows to be in the convex hulls of both classes."""
    X, coefficients = points.X[proof.rows], proof.shares * points.y[proof.rows]
    point = coefficients @ X / coefficients.sum()
    return np.where(np.abs(point) < 1e-12 * np.abs(X).max(), 0, point).tolist()


def _build_proof_marks(proof: Proof, scene: PerceptronScene) -> list[Mark]:
    points = _get_constraint_points(scene)
    X, y = points.X[proof.rows, :2], points.y[proof.rows]
    marks = [Mark(circle=x, color="accent") for x in X.tolist()]
    if len(scene.points) in proof.rows:
        marks.append(Mark(label_position=(0, 0), text="O"))
    if scene.features:  # the hulls meet in feature space, not in the plane
        return marks
    hulls: list[tuple[list[Point], Color]]
    if _has_constant_feature(scene):
        hulls = [(X[y == label].tolist(), label) for label in (0, 1)]
        common_x, common_y = _find_common_point(proof, points)
    else:
        hulls = [((X * (2 * y[:, None] - 1)).tolist(), "accent")]
        common_x = common_y = 0
        for x in X[y == 0]:
            marks.append(Mark(path=[x.tolist(), (-x).tolist()], color=0, dash="dotted"))
            marks.append(Mark(label_position=(-x).tolist(), text="y·x", color="accent"))
    for hull, color in hulls:
        marks += [Mark(area=hull, color=color, alpha=0.25), Mark(path=[*hull, hull[0]], color=color, width=3)]
    return [*marks, Mark(dot=(common_x, common_y), color="accent")]


def _build_strip_marks(strip: Strip) -> list[Mark]:
    w1, w2 = strip.normal.tolist()
    lines = [
        Mark(line=(w1, w2, strip.offset + shift), color="success", dash="solid" if shift else "dashed")
        for shift in (-strip.half_width, 0, strip.half_width)
    ]
    return [Mark(band=(w1, w2, strip.offset, strip.half_width), color="success", alpha=0.18), *lines]


def _format_strip_centre(strip: Strip) -> str:
    *normal, offset = (np.append(strip.normal, strip.offset) / np.abs(strip.normal).max()).tolist()
    w = [remove_rounding_error(value) if round(value, 11) else Fraction() for value in normal]
    return format_solved_form(
        w, remove_rounding_error(offset) if round(offset / strip.half_width, 9) else Fraction()
    )


class SeparabilityPanel(Part[PerceptronScene, PerceptronTimeline]):
    def __init__(self, page: Page[PerceptronScene, PerceptronTimeline]) -> None:
        super().__init__(page)
        self._cycle: tuple[Run, Cycle | None] | None = None
        self._start_check()

    def handle_scene_change(self, previous: PerceptronScene) -> None:
        scene = self.page.scene
        old_bias, new_bias = ((each.fit_bias, np.sign(each.fixed_nonzero_bias)) for each in (previous, scene))
        if previous.points is not scene.points or previous.features != scene.features or old_bias != new_bias:
            self._start_check()

    def _start_check(self) -> None:
        page, points = self.page, self.page.scene.inputs
        page.jobs.cancel("separability")
        self._result: Separability | str | None = None  # None while it is being computed
        if len(points) <= MAX_INLINE_POINTS and points.feature_count <= MAX_INLINE_FEATURES:
            self._set_result(check_separability(page.scene))
        else:
            job = page.host.run_blocking(partial(check_separability, page.scene))
            page.jobs.start("separability", "", job, self._set_result, inline_seconds=0)

    def _set_result(self, result: Separability | str) -> None:
        self._result = result

    @property
    def result(self) -> Separability | str | None:
        return self._result

    def _get_cycle(self) -> Cycle | None:
        run = self.page.timeline.run
        if not self._cycle or self._cycle[0] is not run:
            self._cycle = run, find_cycle(run, self.page.scene)
        return self._cycle[1]

    def get_context(self) -> dict[str, Any]:
        result, scene, run = self._result, self.page.scene, self.page.timeline.run
        context: dict[str, Any] = {
            "separability": result,
            "is_origin_added": bool(scene.fixed_nonzero_bias),
            "is_inseparable": isinstance(result, Separability) and not result.separable,
        }
        if self.page.tool != "verdict" or not isinstance(result, Separability):
            return context
        update_count = run.updates if run.is_complete else None
        context |= {"has_converged": run.converged and run.is_exact, "update_count": update_count}
        if result.proof:
            points = _get_constraint_points(scene)
            common_point = _find_common_point(result.proof, points) if _has_constant_feature(scene) else []
            return context | {
                "proof_labels": points.y,
                "common_point": [*map(format_computed, common_point)],
                "cycle": self._get_cycle() if run.is_complete and not run.converged else None,
            }
        *weights, bias = scene.initial_parameters
        strip = result.strip if "strip" in scene.show and scene.inputs.feature_count == 2 else None
        return context | {
            "bound": result.bound_from(weights, bias, scene.step_size) if scene.has_mistake_bound else None,
            "strip": strip,
            "strip_centre": _format_strip_centre(strip) if strip else "",
        }

    def _get_shown_proof(self) -> Proof | None:
        is_shown = self.page.tool == "verdict"
        return self._result.proof if is_shown and isinstance(self._result, Separability) else None

    def get_proof_rows(self) -> list[int]:
        """The points that the proof on screen names, other than the origin."""
        proof = self._get_shown_proof()
        return [row for row in proof.rows.tolist() if row < len(self.page.scene.points)] if proof else []

    def build_marks(self) -> list[Mark]:
        result, page = self._result, self.page
        if not isinstance(result, Separability):
            return []
        if proof := self._get_shown_proof():
            return _build_proof_marks(proof, page.scene)
        return (
            _build_strip_marks(result.strip)
            if "strip" in page.scene.show
            and not (page.scene.fixed_nonzero_bias or page.scene.features)
            and result.strip
            else []
        )
