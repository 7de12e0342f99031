"""A short Python script that reproduces a run."""

import numpy as np

from perceptron_app.model.points import Points
from perceptron_app.model.scenes.kernel import KernelScene
from perceptron_app.model.scenes.perceptron import PerceptronScene
from perceptron_app.pages.parts.run_exporter import format_array, format_script_header
from perceptron_app.view.notation import Notation


def _write_training(
    scene: PerceptronScene | KernelScene,
    points: Points,
    mid_run_step: int | None,
    function: str,
    weights_line: str,
) -> str:
    notation = Notation(scene.conventions)
    y = points.y if scene.label_coding == "binary" else 2 * points.y - 1
    settings = "".join(f"    {name}={value!r},\n" for name, value in scene.get_train_arguments().items())
    summary = "It trains to the end of the run and prints the final weights."
    if mid_run_step is not None:
        summary += f"\nThey can differ from those on screen when it was saved, at step {mid_run_step:,}."
    return f'''{format_script_header(summary, points.X)}
from perceptron_core import {function}

features = {list(points.names)!a}
classes = {dict(zip(map(notation.get_label_value, (-1, 1)), scene.class_names, strict=True))!a}
X = {format_array(points.X)}
y = {format_array(y.astype(np.int64))}{" == 1" if scene.label_coding == "binary" else ""}

run = {function}(
    X,
    y,
{settings})
print("converged" if run.converged else "stopped", "after", run.updates, "updates")
{weights_line}
print("{notation.bias.ascii_name} =", {"0 - " if notation.bias.sign < 0 else ""}run.bias)
'''


def write_script(scene: PerceptronScene, mid_run_step: int | None) -> str:
    return _write_training(scene, scene.inputs, mid_run_step, "train", 'print("w =", run.weights.tolist())')


def write_kernel_script(scene: KernelScene, mid_run_step: int | None) -> str:
    return _write_training(
        scene, scene.points, mid_run_step, "train_kernel_perceptron", 'print("alpha =", run.alpha.tolist())'
    )
