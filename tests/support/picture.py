"""What the plot paints, read from its SVG picture in the browser."""

from typing import NamedTuple

import numpy as np

from tests.support.browser import PLOT_VIEW

READ_SVG_SCRIPT = f"""markup => {{
    const view = {PLOT_VIEW}, container = document.createElement('div')
    container.style = 'position: fixed; top: 0; left: 0'
    container.attachShadow({{mode: 'open'}}).innerHTML = markup
    document.documentElement.append(container)
    const svg = container.shadowRoot.querySelector('svg')
    const legendHeight = svg.getBoundingClientRect().height - Math.round(view.el.getBoundingClientRect().height)
    const toData = (x, y) => [view.frame.x_scale.invert(x - 0.5), view.frame.y_scale.invert(y - legendHeight - 0.5)]
    const paths = [...svg.querySelectorAll('path')].filter(path => !path.closest('defs') && path.getTotalLength()).map(path => {{
        const length = path.getTotalLength(), matrix = path.getScreenCTM(), {{fill, stroke, strokeWidth}} = getComputedStyle(path)
        const vertices = Array.from({{length: 301}}, (_, index) => path.getPointAtLength(length * index / 300).matrixTransform(matrix))
        return [fill, stroke, parseFloat(strokeWidth), vertices.map(({{x, y}}) => toData(x, y))]
    }})
    const texts = [...svg.querySelectorAll('text')].filter(text => text.getAttribute('fill') !== 'none').map(text => {{
        const {{left, right, top, bottom}} = text.getBoundingClientRect(), isLabel = text.getAttribute('font-weight') === 'bold'
        return [text.textContent, bottom <= legendHeight ? 'legend' : isLabel ? 'label' : 'axis', toData(left, bottom - 2), toData(right, top + 2)]
    }})
    container.remove()
    return [paths, texts]
}}"""


class Path(NamedTuple):
    fill: str
    stroke: str
    width: float
    vertices: np.ndarray  # evenly spaced, in data coordinates


class Text(NamedTuple):
    text: str
    role: str  # "legend", "label" or "axis"
    lower_left: list[float]
    upper_right: list[float]

    def contains_any(self, vertices):
        return bool(((vertices > self.lower_left) & (vertices < self.upper_right)).all(axis=1).any())


class Picture(NamedTuple):
    paths: list[Path]
    texts: list[Text]

    def list_texts(self, role):
        return [text.text for text in self.texts if text.role == role]


def read_picture(app):
    paths, texts = app.page.evaluate(READ_SVG_SCRIPT, app.download_file("SVG").read_text(encoding="utf-8"))
    return Picture(
        [Path(*style, np.array(vertices)) for *style, vertices in paths], [Text(*each) for each in texts]
    )


def read_underlay_colors(app):
    """The RGB values of the canvas under the points, by decreasing share of its pixels, with those shares."""
    counts = app.page.locator(".underlay").evaluate(
        """canvas => {
            const pixels = new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer)
            const counts = new Map()
            for (const pixel of pixels) counts.set(pixel, (counts.get(pixel) ?? 0) + 1 / pixels.length)
            return [...counts].sort((first, second) => second[1] - first[1])
        }"""
    )
    return {tuple(pixel.to_bytes(4, "little")[:3]): share for pixel, share in counts}
