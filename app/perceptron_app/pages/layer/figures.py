"""The Layer page's small figures: the activation, the map of the plane, and the number lines."""

import numpy as np
from markupsafe import Markup

from perceptron_app.pages.layer.evaluation import LayerEvaluation
from perceptron_app.view.charts import ChartArea, create_grid_lines
from perceptron_app.view.templating import render_macro
from perceptron_core.nn.linear import affine

TEMPLATE = "layer/figures.html"
LABEL_WIDTH = 13  # in units of the viewBox
MAX_ROOT = 10**18


def _spread_labels(positions: list[float], width: int) -> list[float]:
    """Move labels apart until none overlaps another, keeping their order and staying within `width`."""
    order = np.argsort(positions, kind="stable")
    offsets = LABEL_WIDTH * np.arange(len(order))
    shifted = np.array(positions)[order] - offsets  # the labels are apart if this never decreases
    monotonic = (np.maximum.accumulate(shifted) + np.minimum.accumulate(shifted[::-1])[::-1]) / 2
    spread = np.clip(monotonic, LABEL_WIDTH / 2, width - LABEL_WIDTH / 2 - offsets[-1]) + offsets
    return spread[np.argsort(order)].round(1).tolist()


def render_activation_chart(evaluation: LayerEvaluation) -> Markup:
    z, a, derivative = (each.astype(float) for each in (evaluation.z, evaluation.a, evaluation.derivative))
    extent = max(3, 1.15 * float(np.abs(z).max()))
    samples = np.union1d(np.linspace(-extent, extent, 41), [*np.linspace(-3, 3, 41), 0, 1e-12])
    curves = evaluation.activation.function(samples), evaluation.activation.derivative(samples)
    low, high = min(0, curves[0].min()), max(1, curves[0].max())
    area = ChartArea(-extent, extent, low - 0.14 * (high - low), high + 0.14 * (high - low), 320, 150)
    dots = list(zip(area.scale_points(z, a), area.scale_points(z, derivative), strict=True))
    polylines = [area.format_polyline(samples, curve) for curve in curves]
    return render_macro(
        TEMPLATE, "activation", area, polylines, dots, _spread_labels(area.scale_x(z), area.width)
    )


def render_plane_map(evaluation: LayerEvaluation) -> Markup:
    """Where the layer maps a grid, the origin and x."""
    W, b, x, z = (each.astype(float) for each in (evaluation.W, evaluation.b, evaluation.x, evaluation.z))
    lines = create_grid_lines((-2, 2, -2, 2), 5, 2)
    images = affine(W, b, lines.reshape(-1, 2))
    extent = 1.12 * float(np.abs(np.vstack([images, z, x, lines[0]])).max())
    area = ChartArea(-extent, extent, -extent, extent, 240, 240)
    before, after = (
        [area.format_polyline(*line.T) for line in each] for each in (lines, images.reshape(lines.shape))
    )
    positions = area.scale_points(*np.array([(0, 0), b, x, z]).T)
    return render_macro(TEMPLATE, "plane_map", area, before, after, positions, bool(b.any()))


def render_number_lines(evaluation: LayerEvaluation) -> Markup:
    """With one input, each row's boundary is the point −b/w."""
    rows = [(-b / w if w else None, w, b) for w, b in zip(evaluation.W[:, 0], evaluation.b, strict=True)]
    positions = [float(min(max(root or 0, -MAX_ROOT), MAX_ROOT)) for root, _, _ in rows]
    x = float(evaluation.x[0])
    extent = 1.25 * max(1, abs(x), *map(abs, positions))
    area = ChartArea(-extent, extent, 0, 1, 320, 46 * len(rows) + 30)
    lines = [
        (root, area.scale_x(position), w, b) for (root, w, b), position in zip(rows, positions, strict=True)
    ]
    return render_macro(TEMPLATE, "number_lines", area, lines, x, area.scale_x(x))
