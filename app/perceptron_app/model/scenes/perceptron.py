"""The scene of the Perceptron page, and the run that it defines."""

from typing import Annotated, Any, Literal, Self

from msgspec import Meta, structs
from numpy.typing import NDArray

from perceptron_app.model.feature_maps import FeatureName, map_points
from perceptron_app.model.points import LABEL_NAMES, Points
from perceptron_app.model.scenes.base import (
    BUDGET_MULTIPLICATIONS,
    Margin,
    PointScene,
    Scene,
    compute_budget_epochs,
)
from perceptron_app.model.textbooks import BiasForm, Conventions, LabelCoding, TieRule, UpdateRuleName
from perceptron_core import Run
from perceptron_core.perceptron.gradient_rules import GRADIENT_RULES
from perceptron_core.perceptron.orders import MISTAKE_ORDERS
from perceptron_core.perceptron.training import start_training

DEMO_LEARNING_RATE = 0.05  # slow enough to watch the line turn


class PerceptronScene(PointScene, frozen=True, kw_only=True, tag="perceptron"):
    """`start` is the weights, then the bias."""

    order: Literal["cyclic", "shuffled", "first-mistake", "random-mistake", "chosen"] = "cyclic"
    chosen: tuple[int, ...] = ()  # the rows picked so far, in the "chosen" order
    first_row: Annotated[int, Meta(ge=0)] = 0
    textbook: str = ""  # the last one selected; the fields below decide the run
    label_coding: LabelCoding = "signed"
    update_rule: UpdateRuleName = "perceptron"
    ties: TieRule = "mistake"
    bias_form: BiasForm = "b"
    fit_bias: bool = True
    fixed_bias: bool = False  # without `fit_bias`, the bias keeps its start value instead of being 0
    margin: Margin = 0.0
    C: Annotated[float, Meta(ge=1e-50, le=1e50)] | None = None  # of the fitted lines under Compare
    batch: bool = False
    clean_epoch: bool = False  # a converged run goes on through one epoch without an update
    features: Annotated[tuple[FeatureName, ...], Meta(max_length=6)] = ()  # derived from x₁ and x₂

    @classmethod
    def from_points(cls, points: Points, **settings: Any) -> Self:
        settings.setdefault("start", (0.0,) * (points.feature_count + 1))
        return cls(points=points, bounds=points.compute_bounds(), **settings)

    @property
    def initial_parameters(self) -> tuple[float, ...]:
        *weights, bias = self.resume or self.start
        return (*weights, bias if self.fit_bias or self.fixed_bias else 0.0)

    @property
    def inputs(self) -> Points:
        """The points as the rule sees them: with the derived features."""
        return map_points(self.points, self.features) if self.features else self.points

    @property
    def conventions(self) -> Conventions:
        return Conventions(*(getattr(self, name) for name in Conventions._fields))

    @property
    def label_names(self) -> tuple[str, ...]:
        return LABEL_NAMES[self.label_coding]

    @property
    def y(self) -> NDArray[Any]:
        """The training labels in the scene's coding, which sets the size of t − o."""
        return self.points.y > 0 if self.label_coding == "binary" else 2 * self.points.y - 1

    @property
    def step_size(self) -> float:
        """The multiple of yx in an update."""
        return self.learning_rate * (2 if (self.update_rule, self.label_coding) == ("error", "signed") else 1)

    @property
    def is_gradient_rule(self) -> bool:
        return self.update_rule in GRADIENT_RULES

    @property
    def has_mistake_bound(self) -> bool:
        """Whether the convergence theorem covers this rule."""
        return not (self.batch or self.margin or self.fixed_nonzero_bias or self.is_gradient_rule)

    @property
    def fixed_nonzero_bias(self) -> float:
        return 0.0 if self.fit_bias else self.initial_parameters[-1]

    def create_zero_start(self, points: Points) -> tuple[float, ...]:
        derived_count = len(self.features) if points.feature_count == 2 else 0
        return (0.0,) * (points.feature_count + derived_count) + (
            self.start[-1] if self.fixed_bias and not self.fit_bias else 0.0,
        )

    @property
    def initial_row(self) -> int:
        """The row at which a cyclic or shuffled order begins."""
        return min(self.resume_row if self.resume else self.first_row, max(0, len(self.points) - 1))

    def restart(self, **changes: Any) -> Self:
        points = changes.get("points", self.points)
        if changes.get("order", self.order) != self.order or self.first_row >= len(points):
            changes.setdefault("first_row", 0)
        if points.feature_count != 2:
            changes.setdefault("features", ())
        elif "features" in changes:  # a new feature starts with the weight 0
            weights = dict(zip(self.features, self.start[2:], strict=False))
            derived = (weights.get(name, 0.0) for name in changes["features"])
            changes.setdefault("start", (*self.start[:2], *derived, self.start[-1]))
        return super().restart(chosen=(), **changes)

    def has_same_problem(self, other: Scene) -> bool:
        return isinstance(other, PerceptronScene) and super().has_same_problem(
            structs.replace(other, C=self.C)
        )

    def start_from_zeros(self) -> Self:
        learning_rate = 1.0 if self.learning_rate == DEMO_LEARNING_RATE else self.learning_rate
        return structs.replace(self, start=self.create_zero_start(self.points), learning_rate=learning_rate)

    def prepare_for_first_file(self) -> Self:
        return self.start_from_zeros() if self.learning_rate == DEMO_LEARNING_RATE else self

    def get_train_arguments(self, max_epochs: int | None = None) -> dict[str, Any]:
        """The arguments of `train` after X and y."""
        *weights, bias = self.initial_parameters
        # A search for a mistake can scan every point, so those orders get fewer steps.
        budget_updates = min(10_000, max(20, BUDGET_MULTIPLICATIONS // max(1, self.points.X.size)))
        return {
            "learning_rate": self.learning_rate,
            "weights": weights,
            "bias": bias,
            "fit_bias": self.fit_bias,
            "order": list(self.chosen) if self.order == "chosen" else self.order,
            "ties": self.ties,
            "max_epochs": max_epochs or compute_budget_epochs(self.points) * self.budgets,
            "max_updates": budget_updates * self.budgets if self.order in MISTAKE_ORDERS else None,
            "seed": self.seed,
            "first_row": self.initial_row,
            "update_rule": self.update_rule,
            "margin": self.margin,
            "batch": self.batch,
        }

    def apply_train_arguments(self, arguments: dict[str, Any]) -> Self:
        """The scene whose run has these other arguments of `train`, and the same start."""
        *weights, bias = self.initial_parameters
        changes: dict[str, Any] = {"start": (*weights, bias), "first_row": self.initial_row, **arguments}
        if "bias" in changes:
            changes["start"] = (*weights, changes.pop("bias"))
        if not changes.get("fit_bias", True):
            changes["fixed_bias"] = bool(changes["start"][-1])
        return self.restart(**changes)

    def start_run(self, max_epochs: int | None = None) -> Run:
        """The run, with no step computed yet."""
        points = self.inputs
        parameter_counts = {len(self.start), len(self.resume or self.start)}
        if parameter_counts != {points.feature_count + 1} or len(points.classes) != 2:
            raise ValueError("A perceptron needs two classes, a start weight for each feature, and a bias.")
        return start_training(points.X, self.y, **self.get_train_arguments(max_epochs))
