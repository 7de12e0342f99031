"""The examples of the Layer page."""

from typing import NamedTuple

from perceptron_app.model.scenes.layer import LayerScene


class Preset(NamedTuple):
    title: str
    scene: LayerScene


PRESETS = {
    "three": Preset(
        "Three outputs",
        LayerScene(
            W=((1, 2), (-1, 1), (2, -1)), b=(-1, 0, -2), x=(2, 1), activation="relu", target=(1, 2, -1)
        ),
    ),
    "map": Preset(
        "A map of the plane", LayerScene(W=((1, 0.5), (-0.5, 1)), b=(1, 2), x=(2, 1), target=(1, -1))
    ),
    "exercise-4": Preset(
        "Three inputs, two outputs",
        LayerScene(W=((1, -1, 2), (0, 3, 1)), b=(2, -1), x=(2, 1, -1), target=(1, 2)),
    ),
    "sigmoid": Preset(
        "One sigmoid unit", LayerScene(W=((2, -1),), b=(-1,), x=(1.5, 2), activation="sigmoid", target=(1,))
    ),
    "relu": Preset(
        "A ReLU at z = −0.4", LayerScene(W=((2,),), b=(-1,), x=(0.3,), activation="relu", target=(1,))
    ),
}
