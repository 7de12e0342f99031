"""A network's run as a script, an HTML file and a GIF."""

import numpy as np

from perceptron_app.model.scenes.network import NetworkScene
from perceptron_app.pages.network.base_timeline import NetworkTimeline
from perceptron_app.pages.page import Exports
from perceptron_app.pages.parts.run_exporter import RunExporter, format_array, format_script_header
from perceptron_app.runtime.protocol import Slots
from perceptron_app.view.formatting import format_count, format_rounded
from perceptron_app.view.templating import render_template
from perceptron_core.nn.parameters import unflatten_parameters

DEFAULT_EPOCHS = 200  # of a run that is exported at epoch 0
DEFAULT_SECONDS = 2  # the estimated time that those may take


class NetworkExporter(RunExporter[NetworkScene, NetworkTimeline]):
    """An export covers the run up to the epoch on screen."""

    def get_exports(self) -> Exports:
        return {} if self.page.scene.backprop else super().get_exports()

    def get_last_step(self) -> int:
        timeline = self.page.timeline
        if self.page.scene.backprop:
            raise ValueError("Go back to training to export the run.")
        epoch_count = max(1, min(DEFAULT_EPOCHS, int(DEFAULT_SECONDS / timeline.training.epoch_seconds)))
        return self.page.step or min(epoch_count, timeline.step_count)

    def select_keyframes(self, timeline: NetworkTimeline, last_step: int, max_count: int) -> list[int]:
        """Denser at the start, where the boundary changes fastest."""
        if last_step < max_count:
            return list(range(last_step + 1))
        indices = np.arange(max_count)
        return (
            (indices + np.rint((last_step + 1 - max_count) * (indices / indices[-1]) ** 2))
            .astype(int)
            .tolist()
        )

    def select_recorded_steps(
        self, timeline: NetworkTimeline, last_step: int, max_count: int
    ) -> tuple[list[int], str]:
        steps = self.select_keyframes(timeline, last_step, max_count)
        note = f"This recording shows {len(steps) - 1:,} of the {last_step:,} epochs."
        return steps, note if len(steps) <= last_step else ""

    def format_caption(self, timeline: NetworkTimeline, step: int) -> str:
        training, test = timeline.training.metrics[step]
        parts = [f"Epoch {step:,}", f"loss {format_rounded(training.loss, 3)}"]
        if len(timeline.scene.points.y_test):
            parts.append(f"test loss {format_rounded(test.loss, 3)}")
        if not timeline.problem.is_regression:
            parts.append(format_count(training.error_count, "error"))
        return "     ".join(parts)

    def render_recorded_slots(self) -> Slots:
        context = self.page.get_context() | {"is_recording": True}
        templates = {"panel": "readouts", "legend": "legend", "hint": "hint"}
        return {slot: render_template(f"network/{name}.html", **context) for slot, name in templates.items()}

    def write_script(self) -> str:
        scene, training = self.page.scene, self.page.timeline.training
        problem, trainer = training.problem, training.trainer
        layers = unflatten_parameters(training.get_parameters(0), scene.layer_sizes)
        summary = f"It trains for {format_count(self.get_last_step(), 'epoch')}, and prints the final loss and weights."
        arguments = {
            "activation": scene.activation,
            "epochs": self.get_last_step(),
            "batch_size": scene.batch_size,
            "seed": scene.seed,
            "learning_rate": scene.learning_rate,
            "loss": scene.loss_name,
            "output_activation": scene.output_activation if scene.loss_name == "squared" else None,
            "l1": scene.l1,
            "l2": scene.l2,
            "shuffle": scene.shuffle,
            "frozen": scene.frozen,
        }
        scaling = f"mean = {format_array(trainer.mean)}\ndeviation = {format_array(trainer.deviation)}\nX = (X - mean) / deviation\n"
        initial_layers = "".join(f"    Linear({format_array(W)}, {format_array(b)}),\n" for W, b in layers)
        settings = "".join(f"    {name}={value!r},\n" for name, value in arguments.items())
        names = [*scene.points.names, *problem.input_titles[scene.points.feature_count :]]
        return f"""{format_script_header(summary, problem.X, problem.y, *(W for W, _ in layers))}
from perceptron_core import Linear, train_network

features = {names!a}
X = {format_array(problem.X)}
y = {format_array(problem.y)}
{scaling if scene.standardise else ""}initial_layers = [
{initial_layers}]

network = train_network(
    X,
    y,
    initial_layers=initial_layers,
{settings})
print("loss =", network.loss(X, y))
for number, layer in enumerate(network.layers, 1):
    print(f"W{{number}} =", layer.W.tolist())
    print(f"b{{number}} =", layer.b.tolist())
"""
