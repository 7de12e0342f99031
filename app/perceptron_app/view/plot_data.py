"""Points and rings as the browser draws them, sampled to the limits that keep the plot smooth."""

import numpy as np

from perceptron_app.model.points import MAX_EQUAL_ASPECT_RATIO, Points
from perceptron_app.model.scenes.base import PointScene
from perceptron_app.runtime.protocol import Bounds, PlotKind, PlotOptions, PointPatch
from perceptron_core.validation import Floats, Integers

MAX_RINGS = 500
MAX_DRAWN_POINTS = 120_000
ALWAYS_DRAWN_ROWS = 200  # the last ones, because clicks append there
TARGET_LEVELS = 10  # on each side of 0, as in web/plot/point-styles.ts
GOLDEN_RATIO = (1 + 5**0.5) / 2


def pack_points(X: Floats, labels: Integers, kept_count: int = 0) -> PointPatch:
    x, y = (X[kept_count:, axis].astype("<f8").tobytes() for axis in (0, 1))
    return PointPatch(kept_count, x, y, labels[kept_count:].astype("i1").tobytes())


def compute_target_limit(targets: Floats) -> float:
    """The value at the end of the colour scale: a whole number, unless noise barely exceeds one."""
    return max(1.0, float(np.ceil(np.abs(targets[:, 0]).max(initial=0) - 0.5)))


def get_drawn_labels(points: Points) -> tuple[Integers, Integers]:
    """Of the training and the test points. For regression, they are levels of the colour scale."""
    if points.targets is None:
        return points.y, points.y_test
    scaled = np.clip(points.targets[:, 0] / compute_target_limit(points.targets), -1, 1)
    levels = np.rint(TARGET_LEVELS * (scaled + 1)).astype(np.int8)
    return levels[~points.held_out], levels[points.held_out]


def sample_indices(total_count: int, max_count: int) -> Integers:
    """One index from each of `max_count` equal intervals, beginning with 0.

    The offset within an interval varies: a fixed stride would select one class of alternating labels.
    """
    if total_count <= max_count:
        return np.arange(total_count)
    edges = np.arange(max_count + 1, dtype=np.int64) * total_count // max_count
    offsets = np.arange(max_count) * GOLDEN_RATIO % 1 * np.diff(edges)
    return edges[:-1] + offsets.astype(np.int64)


def select_drawn_rows(row_count: int) -> Integers | slice:
    if row_count <= MAX_DRAWN_POINTS:
        return slice(None)
    sampled_count = row_count - ALWAYS_DRAWN_ROWS
    sampled = sample_indices(sampled_count, MAX_DRAWN_POINTS - ALWAYS_DRAWN_ROWS)
    return np.concatenate([sampled, np.arange(sampled_count, row_count)])


def _get_max_rings(error_count: int) -> int:
    return MAX_RINGS if error_count <= 5000 else MAX_RINGS // 2  # a large cloud is already slow to paint


def sample_ringed_rows(misclassified: Integers) -> Integers:
    return misclassified[sample_indices(len(misclassified), _get_max_rings(len(misclassified)))]


def sample_rings(X: Floats, misclassified: Integers) -> tuple[list[float], list[float]]:
    ringed = X[sample_ringed_rows(misclassified)]
    return ringed[:, 0].tolist(), ringed[:, 1].tolist()


def describe_sampling(point_count: int, error_count: int, max_points: int = MAX_DRAWN_POINTS) -> list[str]:
    """A note on what the plot omits, if anything."""
    note = f"Drawing {max_points:,} of the {point_count:,} points" if point_count > max_points else ""
    if error_count > MAX_RINGS:
        ring_count = _get_max_rings(error_count)
        note += (
            f" and at most {ring_count} rings"
            if note
            else f"{ring_count} of the {error_count:,} errors are ringed"
        )
    return [f"{note}; all are counted."] if note else []


def can_use_equal_aspect(bounds: Bounds) -> bool:
    """Whether one scale suits both axes."""
    width, height = bounds[1] - bounds[0], bounds[3] - bounds[2]
    return max(width, height) <= MAX_EQUAL_ASPECT_RATIO * min(width, height)


def widen_bounds(bounds: Bounds) -> Bounds:
    """For a network's stored scores, which must fill a plot of unknown aspect ratio."""
    left, right, bottom, top = bounds
    x_margin, y_margin = (right - left) / 2, (top - bottom) / 2
    return left - x_margin, right + x_margin, bottom - y_margin, top + y_margin


def _expand_bounds(scene: PointScene) -> Bounds:
    """The scene's bounds, extended to any points that were added outside them."""
    left, right, bottom, top = scene.bounds
    if scene.points.feature_count != 2 or not len(scene.points.rows):
        return scene.bounds
    x, y = scene.points.rows.T
    x_padding, y_padding = 0.03 * (right - left), 0.03 * (top - bottom)
    return (
        min(left, float(x.min()) - x_padding),
        max(right, float(x.max()) + x_padding),
        min(bottom, float(y.min()) - y_padding),
        max(top, float(y.max()) + y_padding),
    )


def build_plot_options(scene: PointScene, kind: PlotKind) -> PlotOptions:
    """The options that all pages with points share."""
    is_planar = scene.points.feature_count == 2
    return PlotOptions(
        kind,
        _expand_bounds(scene),
        axis_labels=scene.points.names[:2],
        class_names=scene.class_names,
        equal_aspect=is_planar and can_use_equal_aspect(scene.bounds),
        next_label=scene.next_label,
        is_editable=is_planar,
        snap_to_grid="snap" in scene.show,
    )
