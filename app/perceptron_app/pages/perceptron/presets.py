"""Problems from books and courses."""

from typing import Any, NamedTuple

from perceptron_app.model.points import Points
from perceptron_app.model.scenes.perceptron import PerceptronScene
from perceptron_app.model.textbooks import TEXTBOOKS

CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]


class Preset(NamedTuple):
    title: str
    source: str
    scene: PerceptronScene


def _create_scene(rows: Any, labels: list[int], **settings: Any) -> PerceptronScene:
    return PerceptronScene.from_points(Points.from_arrays(rows, [label > 0 for label in labels]), **settings)


def _create_mit_preset(height: float) -> Preset:
    scene = _create_scene([(-1, -1), (1, 0), (-1, height)], [1, -1, 1], fit_bias=False)
    return Preset(f"MIT, no bias, third point (−1, {height:g})", "MIT 6.86x, homework 1.", scene)


def _create_gate_preset(name: str, labels: list[int]) -> Preset:
    return Preset(
        name, f"The truth table of {name}, in the order 00, 01, 10, 11.", _create_scene(CORNERS, labels)
    )


PRESETS = {
    "li-hang": Preset(
        "Li Hang, example 2.1",
        "Li Hang, Statistical Learning Methods, example 2.1.",
        _create_scene([(3, 3), (4, 3), (1, 1)], [1, 1, -1]),
    ),
    "mit": _create_mit_preset(1.5),
    "mit-tall": _create_mit_preset(10),
    "and": _create_gate_preset("AND", [-1, -1, -1, 1]),
    "or": _create_gate_preset("OR", [-1, 1, 1, 1]),
    "nand": _create_gate_preset("NAND", [1, 1, 1, -1]),
    "xor": _create_gate_preset("XOR", [-1, 1, 1, -1]),
    "and-threshold": Preset(
        "AND with a fixed threshold",
        "The truth table of AND with targets 0 and 1, in Negnevitsky’s convention.",
        _create_scene(
            CORNERS,
            [0, 0, 0, 1],
            start=(0.3, -0.1, -0.2),
            learning_rate=0.1,
            textbook="negnevitsky",
            **TEXTBOOKS["negnevitsky"].conventions._asdict(),
        ),
    ),
    "lesson": Preset(
        "Five points, from w = (2, −1)",
        "A start other than zero: w = (2, −1) and b = −1.",
        _create_scene([(3, 1), (0, 2), (2, 0), (1, 3), (2, 2)], [1, -1, 1, -1, -1], start=(2.0, -1.0, -1.0)),
    ),
}
