"""The fields and transitions that the scenes of several pages share."""

from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct, field, structs

from perceptron_app.model.drawing import Drawing
from perceptron_app.model.points import BINARY_CLASSES, MAX_CLASSES, Points, SceneBounds
from perceptron_core.validation import MAX_MAGNITUDE

MAX_SEED = 999_999_999
MAX_GENERATED_POINTS = 100_000
MAX_BUDGETS = 8  # beyond this, Continue starts a new run from the weights reached
# One budget of a perceptron ends at whichever of these comes first.
BUDGET_EPOCHS = 1000
BUDGET_STEPS = 1_000_000
BUDGET_MULTIPLICATIONS = 100_000_000

type Number = Annotated[float, Meta(ge=-MAX_MAGNITUDE, le=MAX_MAGNITUDE)]
type Margin = Annotated[float, Meta(ge=0, le=MAX_MAGNITUDE)]
type Seed = Annotated[int, Meta(ge=0, le=MAX_SEED)]
type ActivationName = Literal["identity", "threshold", "sigmoid", "tanh", "relu"]


def compute_budget_epochs(points: Points) -> int:
    max_steps = min(BUDGET_STEPS, BUDGET_MULTIPLICATIONS // points.feature_count)
    return max(1, min(BUDGET_EPOCHS, max_steps // max(1, len(points))))


class DatasetConfig(Struct, frozen=True, forbid_unknown_fields=True):
    """The arguments that a data set was generated with."""

    name: str
    row_count: Annotated[int, Meta(ge=1, le=MAX_GENERATED_POINTS)] = field(name="count")
    noise: Annotated[float, Meta(ge=0, le=100)] = 0  # per cent
    seed: Seed = 1


class Scene(Struct, frozen=True, kw_only=True, tag_field="page", forbid_unknown_fields=True):
    bounds: SceneBounds
    show: tuple[str, ...] = ()  # the display options that are on

    @property
    def page(self) -> str:
        return str(self.__struct_config__.tag)

    def restart(self, **changes: Any) -> Self:
        """This scene with `changes`, run from its chosen start."""
        return structs.replace(self, **changes)

    def has_same_problem(self, other: Scene) -> bool:
        """Equality by value, ignoring the display options."""
        return structs.replace(self, show=other.show) == other


class PointScene(Scene, frozen=True, kw_only=True):
    points: Points
    dataset_config: DatasetConfig | None = field(default=None, name="recipe")
    start: tuple[Number, ...] = ()  # the chosen start weights
    resume: tuple[Number, ...] | None = None  # the weights at the last gesture, which replace `start`
    resume_row: Annotated[int, Meta(ge=0)] = 0  # the row shown first after that gesture
    learning_rate: Number = 1.0
    seed: Seed = 0
    budgets: Annotated[int, Meta(ge=1, le=MAX_BUDGETS)] = 1
    next_label: Annotated[int, Meta(ge=0, lt=MAX_CLASSES)] = 1
    test_share: Annotated[int, Meta(ge=0, le=50)] = 0  # per cent
    drawing: Drawing = ()  # scored by the weights on screen, if the features are pixels

    @property
    def initial_parameters(self) -> tuple[float, ...]:
        """The weights at step 0 of this run."""
        return self.resume or self.start

    @property
    def label_names(self) -> tuple[str, ...]:
        """How the negative and the positive label are written."""
        return BINARY_CLASSES

    @property
    def class_names(self) -> tuple[str, ...]:
        return self.label_names if self.points.classes == BINARY_CLASSES else self.points.classes

    def create_zero_start(self, points: Points) -> tuple[float, ...]:
        """The start for points of another shape."""
        return ()

    def restart(self, **changes: Any) -> Self:
        points = changes.get("points", self.points)
        if (len(points.classes), points.feature_count) != (
            len(self.points.classes),
            self.points.feature_count,
        ):
            changes["start"] = self.create_zero_start(points)
        return structs.replace(self, **{"resume": None, "resume_row": 0, "budgets": 1} | changes)

    def has_same_problem(self, other: Scene) -> bool:
        return (
            isinstance(other, PointScene)
            and structs.replace(self, show=other.show, points=other.points, drawing=other.drawing) == other
            and (self.points is other.points or self.points.has_same_values(other.points))
        )

    def replace_points(self, points: Points, dataset_config: DatasetConfig | None = None) -> Self:
        """Restart on other points, with the view fitted to them."""
        return self.restart(
            points=points,
            bounds=points.compute_bounds(),
            dataset_config=dataset_config,
            next_label=min(self.next_label, len(points.classes) - 1),
        )

    def start_from_zeros(self) -> Self:
        """With a textbook's start and learning rate, if the model can learn from zeros."""
        return self

    def prepare_for_first_file(self) -> Self:
        """Adjust the settings when imported points replace generated or typed ones."""
        return self
