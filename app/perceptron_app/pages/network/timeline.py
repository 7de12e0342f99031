"""The frames of a network's run. A step is an epoch."""

from functools import cached_property

import numpy as np

from perceptron_app.model.scenes.network import NetworkScene
from perceptron_app.pages.network import weight_views
from perceptron_app.pages.network.base_timeline import NetworkTimeline
from perceptron_app.pages.network.diagram import render_diagram
from perceptron_app.pages.network.hidden_space import HiddenProjection, render_hidden_space
from perceptron_app.pages.network.loss_chart import render_loss_chart
from perceptron_app.pages.network.problem import LOSS_TITLES
from perceptron_app.pages.network.score_maps import ScoreMapper
from perceptron_app.pages.network.training import NetworkTraining
from perceptron_app.runtime.jobs import Job
from perceptron_app.runtime.protocol import Frame, Slots
from perceptron_app.view.formatting import format_count, format_rounded
from perceptron_app.view.plot_data import describe_sampling, sample_indices
from perceptron_app.view.status import render_counters, render_limit_status, render_notes, render_status
from perceptron_app.view.templating import render_macro
from perceptron_app.view.timeline import FrameOptions, Speed
from perceptron_core import Network

TEMPLATE = "network/frame.html"
FRAME_RATE = 40
MAX_BATCHES_PER_SECOND = 12_000  # a fraction of a core, so that a class can share one
MAX_GRADIENT_SECONDS = 0.012  # beyond this estimate, the gradients on screen are those of a sample


class EpochTimeline(NetworkTimeline):
    default_speed_index = 2
    step_name = "epoch"

    def __init__(self, scene: NetworkScene, training: NetworkTraining) -> None:
        super().__init__(scene, training)
        batch_count = training.batch_count
        factor = 20 // batch_count if batch_count <= 5 else 1  # an epoch of few batches changes little
        paced = (
            Speed(f"{format_count(rate * factor, 'epoch')}/s", rate * factor) for rate in (1, 3, 8, 25, 80)
        )
        self.speeds = (
            *paced,
            Speed("Maximum", max(160 * factor, MAX_BATCHES_PER_SECOND / max(batch_count, 5))),
        )
        self._mapper = ScoreMapper(scene, self.problem)
        self.gradient_rows = sample_indices(
            len(scene.points), int(MAX_GRADIENT_SECONDS / training.row_seconds)
        )

    @cached_property
    def _projection(self) -> HiddenProjection:
        return HiddenProjection(self.scene, self.problem)

    @property
    def step_count(self) -> int:
        training = self.training
        return (
            training.completed_epochs
            if training.divergence_message
            else training.budget_epochs * self.scene.budgets
        )

    @property
    def computed_steps(self) -> int:
        return min(self.training.completed_epochs, self.step_count)

    def compute_until(self, step: int) -> Job[None]:
        return self.training.train_until(min(step, self.step_count))

    def get_epoch(self, step: int) -> int:
        return step

    def get_next_step(self, step: int, speed_index: int) -> tuple[int, float]:
        rate = self.speeds[speed_index].rate
        epoch_count = max(1, int(min(rate, 1 / self.training.epoch_seconds) / FRAME_RATE))
        return step + epoch_count, epoch_count / rate

    def render_frame(self, step: int, options: FrameOptions) -> Frame:
        frame = Frame(step, self.step_count, self._render_progress(step))
        metrics, points = self.training.metrics[step].training, self.scene.points
        if self.problem.is_planar:
            self._draw_plane(frame, options)
            notes = describe_sampling(len(points), metrics.error_count)
        else:
            self._projection.draw_points(self.training.get_stepped_network(step), frame)
            notes = describe_sampling(len(points.rows), 0, self._projection.point_count)
        if metrics.dead_units:
            notes.append(f"{format_count(len(metrics.dead_units), 'dead ReLU')}: off for every point.")
        frame.slots["notes"] = render_notes(notes)
        if options.is_detailed:
            loss_title = LOSS_TITLES[self.scene.loss_name].removeprefix("Softmax ").capitalize()
            frame.slots["chart"] = render_loss_chart(
                self.training.metrics, step, loss_title, bool(len(points.y_test))
            )
            frame.slots |= self._render_tool(options.tool, step)
        return frame

    def _draw_plane(self, frame: Frame, options: FrameOptions) -> None:
        network, points = self.training.get_network(frame.step), self.scene.points
        bounds = options.viewport or self.scene.bounds
        frame.score_grid, scale = (
            self._mapper.map_unit(network, bounds, *options.unit)
            if options.unit
            else self._mapper.map_output(network, bounds)
        )
        frame.slots["color-scale"] = render_macro(
            TEMPLATE, "color_scale", scale, bool(frame.score_grid.labels), "discrete" in self.scene.show
        )
        training, test = self.training.metrics[frame.step]
        ringed = np.vstack([points.X[training.ringed_rows], points.X_test[test.ringed_rows]])
        frame.rings = ringed[:, 0].tolist(), ringed[:, 1].tolist()
        if options.tool == "diagram":
            frame.unit_maps = self._mapper.map_all_units(network)

    def _render_tool(self, tool: str, step: int) -> Slots:
        scene, training = self.scene, self.training
        if tool == "diagram":
            return self._render_diagram(step, training.get_stepped_network(step))
        if tool == "collapse":
            raw_network = training.get_network(step) if scene.standardise else None
            return {
                "collapse": render_macro(
                    TEMPLATE, "collapse", training.get_stepped_network(step), raw_network
                )
            }
        if tool == "hidden" and scene.hidden[-1:] == (2,):
            return {"hidden": render_hidden_space(training.get_network(step), scene, self.problem)}
        return {}

    def _render_diagram(self, step: int, network: Network) -> Slots:
        scene, training = self.scene, self.training
        gradient = training.trainer.compute_gradient(training.get_parameters(step), self.gradient_rows)
        # With one batch, the gradient on screen is exactly that of the next step.
        shows_gradients = training.batch_count == 1 or "gradients" in scene.show
        slots: Slots = {
            "gradient-norms": weight_views.render_gradient_norms(scene, gradient),
            "matrices": weight_views.render_matrices(scene, network, gradient if shows_gradients else None),
        }
        if self.problem.image_side:
            test_rows = training.metrics[step].test.ringed_rows
            return slots | {
                "diagram": weight_views.render_images(scene, training.get_network(step), network, test_rows)
            }
        if self.problem.is_regression:
            labels = (
                ("a",) if scene.output_count == 1 else tuple(str(i + 1) for i in range(scene.output_count))
            )
        else:
            labels = ("z",) if scene.output_count == 1 else scene.points.classes
        dead_units = training.metrics[step].training.dead_units
        return slots | {"diagram": render_diagram(network, self.problem, labels, dead_units)}

    def _render_progress(self, step: int) -> Slots:
        metrics, test_count = self.training.metrics, len(self.scene.points.y_test)
        (training, test), is_regression = metrics[step], self.problem.is_regression
        counters: dict[str, int | str] = {
            "Epoch": step,
            "Errors": "–" if is_regression else training.error_count,
            "Loss": format_rounded(training.loss, 3),
            "Test loss": format_rounded(test.loss, 3) if test_count else "–",
        }
        return {
            "counts": render_counters(counters, test.error_count, 0 if is_regression else test_count),
            "step-description": render_macro(
                TEMPLATE,
                "step_description",
                step,
                self.scene,
                self.training,
                self.training.find_overfitting_start(step),
            ),
            "status": self._render_end_status(training.error_count) if step == self.step_count else "",
        }

    def _render_end_status(self, error_count: int) -> str:
        if self.training.divergence_message:
            return render_status(self.training.divergence_message, "error")
        duration = format_count(self.step_count, "epoch")
        if self.problem.is_regression and len(self.scene.points):
            return render_status(f"Stopped after {duration}.", "stopped")
        return render_limit_status(len(self.scene.points), duration, error_count)
