"""The thumbnails and settings of the generated data sets."""

from functools import cache
from typing import Any, Literal

import numpy as np
from markupsafe import Markup
from msgspec import structs

from perceptron_app.model.generators import GENERATORS, generate_points
from perceptron_app.model.scenes.base import MAX_GENERATED_POINTS, DatasetConfig, PointScene
from perceptron_app.pages.page import Page, Part
from perceptron_app.pages.settings import parse_seed
from perceptron_app.runtime.actions import action
from perceptron_app.view.images import render_weight_image
from perceptron_app.view.templating import render_macro
from perceptron_app.view.timeline import Timeline
from perceptron_core.io.number_parsing import parse_integer, parse_number
from perceptron_core.validation import check_choice

BINARY_DATASETS = ("clouds", "narrow", "overlapping", "off-centre", "and", "or", "xor", "circles")
TRUTH_TABLE_ROWS = 4
HEAT_MAP_SIZE = 13
HEAT_MAP_OPACITY = 0.8  # as on the plot


def _is_truth_table(name: str) -> bool:
    return GENERATORS[name].row_count == TRUTH_TABLE_ROWS


@cache
def _render_thumbnail(name: str) -> Markup:
    if compute_targets := GENERATORS[name].compute_targets:
        coordinates = np.linspace(-4.5, 4.5, HEAT_MAP_SIZE)
        mesh = np.stack(np.meshgrid(coordinates, -coordinates), axis=-1).reshape(-1, 2)
        targets = compute_targets(mesh)
        return render_weight_image(targets, "", float(np.abs(targets).max()) / HEAT_MAP_OPACITY)
    is_truth_table = _is_truth_table(name)
    points = generate_points(DatasetConfig(name, TRUTH_TABLE_ROWS if is_truth_table else 110))
    left, right, bottom, top = points.compute_bounds()
    X = (points.X - [(left + right) / 2, (bottom + top) / 2]) / max(right - left, top - bottom)
    scale, marker_size = (84, 11) if is_truth_table else (108, 2.7)
    positions = ((X * scale * [1, -1] + 50) / marker_size).round(1)  # in radii of a marker
    positions_by_class = [positions[points.y == label].tolist() for label in range(len(points.classes))]
    return render_macro("view/charts.html", "thumbnail", positions_by_class, round(100 / marker_size, 1))


class DatasetPicker[S: PointScene, T: Timeline](Part[S, T]):
    def __init__(
        self, page: Page[S, T], names: tuple[str, ...], default_row_count: int | None = None
    ) -> None:
        super().__init__(page)
        self._names, self._default_row_count = names, default_row_count

    def get_context(self) -> dict[str, Any]:
        return {
            "thumbnails": [(name, GENERATORS[name].title, _render_thumbnail(name)) for name in self._names]
        }

    def _get_default_row_count(self, name: str) -> int:
        row_count = GENERATORS[check_choice("The data set", name, GENERATORS)].row_count
        return row_count if _is_truth_table(name) else self._default_row_count or row_count

    @action("dataset")
    def select_dataset(self, name: str) -> None:
        """A count that the learner typed is kept; otherwise each data set has its own."""
        row_count = self._get_default_row_count(check_choice("The data set", name, self._names))
        config = self.get_current_config() or DatasetConfig(name, row_count)
        if config.row_count != self._get_default_row_count(config.name):
            row_count = config.row_count
        self._generate_points(structs.replace(config, name=name, row_count=row_count), is_selection=True)

    @action("recipe")
    def configure_dataset(self, name: Literal["count", "seed", "noise"], value: str) -> None:
        config = self.page.scene.dataset_config
        if config is None:
            raise ValueError("Count, noise and seed belong to the generated data sets. Pick one first.")
        if name == "count":
            config = structs.replace(
                config, row_count=parse_integer(value, "The count", 1, MAX_GENERATED_POINTS)
            )
        elif name == "seed":
            config = structs.replace(config, seed=parse_seed(value))
        else:
            config = structs.replace(config, noise=min(100, max(0, parse_number(value, "The noise"))))
        self._generate_points(config)

    def get_current_config(self) -> DatasetConfig | None:
        """The count, noise and seed that a chosen data set inherits."""
        return self.page.scene.dataset_config

    def prepare_scene(self, is_selection: bool) -> S:
        """The scene that receives new points: of a chosen data set, or else after a change of its settings."""
        return self.page.scene

    def _generate_points(self, config: DatasetConfig, is_selection: bool = False) -> None:
        scene = self.prepare_scene(is_selection)
        points = generate_points(config).split_test_rows(scene.test_share)
        scene = scene.replace_points(points, config)
        if is_selection and _is_truth_table(config.name):
            scene = scene.start_from_zeros()  # XOR's cycle then begins in the first epoch
        self.page.replace_scene(scene, "resume")
