"""Feature vectors that are square images, such as digits, and their weights, as small pictures."""

import base64
import math
import re
from collections.abc import Sequence
from typing import Literal

import numpy as np
from markupsafe import Markup, escape
from numpy.typing import ArrayLike

from perceptron_core.validation import Floats

MIN_IMAGE_SIDE = 5
MAX_IMAGE_SIDE = 32
MAX_LEVEL = 127  # opaque


def find_square_side(feature_count: int) -> int | None:
    """The side of a square image with so many pixels, if it is of a size that is shown."""
    side = math.isqrt(feature_count)
    return side if side * side == feature_count and MIN_IMAGE_SIDE <= side <= MAX_IMAGE_SIDE else None


def detect_image_side(names: Sequence[str], X: Floats) -> int | None:
    """The side of the image that each row of X forms, row by row; None if the features are not pixels.

    Pixels are a square number of features whose names differ only in digits, and whose neighbours in the next
    row of the image are correlated.
    """
    side = find_square_side(len(names))
    if side is None or not len(X):
        return None
    stems = {re.sub(r"[\d₀-₉]+", "", name).lower() for name in names}
    if len(stems) > 1:
        return None
    if re.match(r"pix|px", stems.pop()):
        return side
    sample = X[:: max(1, len(X) // 200)]
    centred = sample - sample.mean(axis=0)
    return side if (centred[:, side:] * centred[:, :-side]).sum() > 0.25 * (centred**2).sum() else None


def _render_image(values: Floats, maximum: float, palette: Literal["text", "classes"], label: str) -> Markup:
    """An empty canvas, which web/plot/pixel-images.ts paints in the theme's colours."""
    levels = np.rint(np.clip(values / (maximum or 1), -1, 1) * MAX_LEVEL).astype(np.int8)
    name = f'role="img" aria-label="{escape(label)}"' if label else 'aria-hidden="true"'
    side = math.isqrt(len(values))
    return Markup(
        f'<canvas class="pixel-image" {name} width="{side}" height="{side}" data-palette="{palette}" '
        f'data-levels="{base64.b64encode(levels.tobytes()).decode()}"></canvas>'
    )


def render_pixel_image(pixels: ArrayLike, label: str, maximum: float | None = None) -> Markup:
    """Pixels in the text colour, from transparent at 0 (or a lower minimum) to opaque at `maximum`."""
    values = np.asarray(pixels, float)
    minimum = min(0.0, float(values.min()))
    span = (float(values.max()) if maximum is None else maximum) - minimum
    return _render_image(values - minimum, span, "text", label)


def render_weight_image(weights: ArrayLike, label: str, maximum: float | None = None) -> Markup:
    """Weights in the colours of −1 and +1, opaque at ±`maximum`, which defaults to the largest magnitude."""
    values = np.asarray(weights, float)
    maximum = float(np.abs(values).max()) if maximum is None else maximum
    return _render_image(values, maximum, "classes", label)
