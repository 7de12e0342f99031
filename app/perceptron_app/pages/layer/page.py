"""The Layer page: z = Wx + b, forward and backward."""

from fractions import Fraction
from functools import partial
from typing import Any, ClassVar, Literal

import numpy as np
from msgspec import structs

from perceptron_app.model.scenes.layer import MAX_ENTRY, MAX_LAYER_SIZE, Entry, LayerScene
from perceptron_app.model.symbols import format_subscript
from perceptron_app.pages.layer import figures
from perceptron_app.pages.layer.descriptions import LOSS_FORMULAS
from perceptron_app.pages.layer.matrix_export import write_latex, write_numpy
from perceptron_app.pages.layer.presets import PRESETS
from perceptron_app.pages.layer.timeline import LayerTimeline
from perceptron_app.pages.page import Page, Tool
from perceptron_app.pages.parts.chain_rule import ACTIVATION_FORMULAS, describe_gradient
from perceptron_app.pages.settings import (
    ACTIVATION_TITLES,
    check_index,
    create_choice_parser,
    parse_learning_rate,
)
from perceptron_app.runtime.actions import action
from perceptron_app.runtime.protocol import PlotOptions
from perceptron_app.view.formatting import format_distinct
from perceptron_core.io.number_parsing import parse_number
from perceptron_core.validation import Floats, check_choice, check_integer

LOSS_TITLES = {"given": "Upstream gradient", "squared": "Squared error", "log": "Log loss"}


def _convert_to_tuples(values: Floats) -> tuple[Any, ...]:
    return tuple(values.tolist() if values.ndim == 1 else map(tuple, values.tolist()))


def _resize_tuple[T](items: tuple[T, ...], size: int, fill_value: T) -> tuple[T, ...]:
    return (items + (fill_value,) * size)[:size]


class LayerPage(Page[LayerScene, LayerTimeline]):
    name = template_prefix = "layer"
    tab = "Layer"
    tools: ClassVar = {"backward": Tool("Backward", "The chain rule")}
    initial_playback = "stop"
    display_options = ("absorbed",)
    setting_parsers: ClassVar = {
        "activation": create_choice_parser("activation", ACTIVATION_TITLES),
        "loss": create_choice_parser("loss", LOSS_TITLES),
        "learning_rate": partial(parse_learning_rate, maximum=MAX_ENTRY),
    }

    # The scene that the last gradient step produced, and the loss before that step.
    _last_gradient_step: tuple[LayerScene, Fraction] | None = None

    def create_default_scene(self) -> LayerScene:
        return PRESETS["three"].scene

    def create_timeline(self, scene: LayerScene, previous: LayerTimeline | None) -> LayerTimeline:
        return LayerTimeline(scene)

    def get_context(self) -> dict[str, Any]:
        return (
            super().get_context()
            | {
                "evaluation": self.timeline.evaluation,
                "presets": PRESETS,
                "activation_titles": ACTIVATION_TITLES,
                "sizes": {size: size for size in range(1, MAX_LAYER_SIZE + 1)},
            }
            | (self._get_backward_context() if self.tool == "backward" else self._get_forward_context())
        )

    def _get_forward_context(self) -> dict[str, Any]:
        scene, evaluation = self.scene, self.timeline.evaluation
        outputs = zip(evaluation.z, evaluation.derivative, strict=True)
        return {
            "activation_formula": ACTIVATION_FORMULAS[scene.activation].function,
            "activation_chart": figures.render_activation_chart(evaluation),
            "gradient_remarks": [
                describe_gradient(scene.activation, z, derivative) for z, derivative in outputs
            ],
            "number_lines": figures.render_number_lines(evaluation) if len(scene.x) == 1 else None,
            "plane_map": figures.render_plane_map(evaluation) if evaluation.W.shape == (2, 2) else None,
        }

    def _get_backward_context(self) -> dict[str, Any]:
        loss_change = None
        if self._last_gradient_step and self._last_gradient_step[0] is self.scene:
            before, after = self._last_gradient_step[1], self.timeline.evaluation.loss
            loss_change = (after - before, *format_distinct(before, after))
        return {
            "loss_titles": LOSS_TITLES,
            "loss_formula": LOSS_FORMULAS[self.scene.loss].function,
            "loss_change": loss_change,
        }

    def get_plot_options(self) -> PlotOptions:
        x = self.scene.x
        if len(x) != 2 or self.tool:
            return PlotOptions("none")
        return PlotOptions(
            "rows", self.scene.bounds, ("x₁", "x₂"), equal_aspect=True, input_point=(x[0], x[1])
        )

    def apply_settings(self, **changes: Any) -> None:
        self._change_fields(None, **changes)

    def _change_fields(self, drag: int | None, **changes: Any) -> None:
        self.edit_scene(structs.replace(self.scene, **changes), step=self.step, drag=drag)

    @action("preset")
    def load_preset(self, name: str) -> None:
        self.edit_scene(PRESETS[check_choice("The preset", name, PRESETS)].scene, "stop")

    @action("entry")
    def set_entry(
        self, name: Literal["W", "b", "x", "target"], index: list[int], value: str, drag: int | None = None
    ) -> None:
        entry_name = name + "".join(format_subscript(i + 1) for i in index)
        number = parse_number(value, entry_name)
        if abs(number) > MAX_ENTRY:
            raise ValueError(f"{entry_name} must be between −{MAX_ENTRY:,.0f} and {MAX_ENTRY:,.0f}.")
        values = np.array(getattr(self.scene, name), float)
        values[check_index(index, values.shape)] = number
        changes = {name: _convert_to_tuples(values)}
        if name == "x":
            extent = max(4, 1.3 * float(np.abs(values).max()))
            return self._change_fields(drag, bounds=(-extent, extent, -extent, extent), **changes)
        self._change_fields(drag, **changes)

    @action("spot")
    def set_input(self, x: Entry, y: Entry, drag: int | None = None) -> None:
        self._change_fields(drag, x=(x, y))

    @action("size")
    def resize_layer(self, name: Literal["inputs", "outputs"], value: int) -> None:
        """Existing entries are kept. A new entry is 1, or 0 in b."""
        scene = self.scene
        check_integer(f"The number of {name}", value, 1, MAX_LAYER_SIZE)
        output_count, input_count = (len(scene.b), value) if name == "inputs" else (value, len(scene.x))
        self.apply_settings(
            W=tuple(_resize_tuple(row, input_count, 1.0) for row in _resize_tuple(scene.W, output_count, ())),
            b=_resize_tuple(scene.b, output_count, 0.0),
            x=_resize_tuple(scene.x, input_count, 1.0),
            target=_resize_tuple(scene.target, output_count, 1.0),
        )

    @action("descend")
    def apply_gradient_step(self) -> None:
        evaluation = self.timeline.evaluation
        W, b = evaluation.compute_gradient_step(self.scene.learning_rate)
        if max(np.abs(W).max(), np.abs(b).max()) > MAX_ENTRY:
            raise ValueError(
                f"That step would take a weight past {MAX_ENTRY:,.0f}: the steps are overshooting. "
                "Try a smaller η, or Undo."
            )
        self.apply_settings(W=_convert_to_tuples(W), b=_convert_to_tuples(b))
        self.seek_target("end")
        self._last_gradient_step = self.scene, evaluation.loss

    @action("copy")
    def copy_matrices(self, kind: Literal["LaTeX", "NumPy"]) -> None:
        write_source = write_latex if kind == "LaTeX" else write_numpy
        source = write_source(self.timeline.evaluation, includes_gradients=self.tool == "backward")
        self.outbox.copy_text(source, f"Copied the matrices as {kind}.")
