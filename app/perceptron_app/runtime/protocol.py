"""The messages between the browser and a session. The TypeScript types are generated from these structs."""

from typing import Any, Literal

from msgspec import Struct

type Bounds = tuple[float, float, float, float]  # left, right, bottom, top
type Point = tuple[float, float]
type Line = tuple[float, float, float]  # w₁, w₂, b
type Slots = dict[str, str]  # HTML by the name of its `data-slot` element
type Color = int | Literal["text", "muted", "axis", "success", "accent"]  # an integer is a class index
type LineDash = Literal["solid", "dashed", "dotted"]
type PlotKind = Literal["none", "unit", "rows", "classes", "regions"]
# "resume" plays unless the learner has paused; "keep" leaves the player as it is.
type Playback = Literal["keep", "stop", "resume", "play"]


class Message(Struct, rename="camel", omit_defaults=True):
    """Fields that hold their default value are not sent."""


class Request(Message):
    id: int
    action: str
    args: dict[str, Any] = {}
    step: int | None = None  # the step on screen; None while an earlier action is unanswered
    viewport: Bounds | None = None


class Mark(Message):
    """An annotation on the plot: one or more shapes, and their style."""

    line: Line | None = None
    band: tuple[float, float, float, float] | None = None  # w₁, w₂, b, half-width
    path: list[Point] | None = None
    area: list[Point] | None = None
    dot: Point | None = None
    circle: Point | None = None
    disc: tuple[float, float, float] | None = None  # x, y and a radius in pixels; it lies under the points
    label_position: Point | None = None
    previous_weights: Point | None = None  # draws the update as a vector sum
    text: str | None = None
    color: Color | None = None
    alpha: float | None = None
    width: float | None = None
    dash: LineDash | None = None


class PointPatch(Message):
    """Keep the first `kept_count` points, and append these."""

    kept_count: int
    x: bytes  # little-endian float64
    y: bytes
    label: bytes  # int8 class indices


class PointPatches(Message):
    training: PointPatch
    test: PointPatch


class ScoreGrid(Message):
    """A network's output on `size` × `size` samples that span `bounds`, bottom row first."""

    bounds: Bounds
    size: int
    scores: bytes  # little-endian float32; one grid, or one for each class
    limit: float | None = None  # the value at the end of the colour scale; None if the scores are logits
    labels: tuple[str, ...] = ()  # of the regions; without them, no boundary is drawn


class UnitMaps(Message):
    """The output of each unit of a network on `size` × `size` samples."""

    size: int
    values: bytes  # int8


class SpaceAxis(Message):
    title: str
    radius: float  # half the length of the box
    ticks: list[tuple[float, str]]


class Space(Message):
    """What the 3D view shows at every step, in the coordinates of a box around the origin."""

    axes: list[SpaceAxis]
    positions: bytes  # little-endian float32, three for each point
    labels: bytes  # int8 class indices
    floor: float  # the height from which the points are lifted
    surface: bytes | None  # float32 heights of the lifted plane, on a square grid
    normal_label: str
    is_enlarged: bool  # it covers the plot


class SpaceFrame(Message):
    plane: tuple[float, float, float, float]  # w₁, w₂, w₃, b
    rings: list[int]  # indices of the misclassified points
    current_point: tuple[float, float, float] | None


class Frame(Message):
    """Everything that the browser needs to show one step."""

    step: int
    step_count: int  # an upper bound until the end of the run has been computed
    slots: Slots
    lines: list[Line] = []
    rings: tuple[list[float], list[float]] | None = None  # x and y of the misclassified points
    current_point: Point | None = None
    marks: list[Mark] = []
    score_grid: ScoreGrid | None = None
    space: SpaceFrame | None = None
    unit_maps: UnitMaps | None = None
    projected_points: PointPatches | None = None  # with other than two features, points move with w
    bounds: Bounds | None = None
    duration_seconds: float = 0
    keeps_plot: bool = False  # the plot is hidden, so this frame has only slots


class PlotOptions(Message):
    """What the plot shows at every step, and which gestures it accepts."""

    kind: PlotKind
    bounds: Bounds | None = None
    axis_labels: tuple[str, ...] = ()
    class_names: tuple[str, ...] = ()
    equal_aspect: bool = False
    next_label: int = 0
    is_editable: bool = False
    is_projected: bool = False
    is_choosing: bool = False  # a click on a point shows that point to the rule
    has_probe: bool = False
    snap_to_grid: bool = False
    is_discrete: bool = False  # shade a network's regions in flat colours
    target_labels: tuple[
        str, ...
    ] = ()  # for regression, whose point labels are levels: the scale's ends and middle
    boundary_drag: Literal["free", "through-origin"] | None = None
    input_point: Point | None = None  # x on the Layer page
    numbered_rows: list[int] = []  # the training points that are labelled with their number
    space: Space | None = None
    marks: list[Mark] = []


class ShowMessage(Message, tag="message"):
    text: str


class CopyText(Message, tag="copy"):
    text: str
    message: str


class SaveFile(Message, tag="save"):
    name: str
    download_id: str


class StoreBlob(Message, tag="store"):
    """Store a download in IndexedDB under `key`, replacing the previous blob of `slot`."""

    key: str
    slot: str
    download_id: str


type Effect = ShowMessage | CopyText | SaveFile | StoreBlob


class UrlFields(Message):
    """The keys of a link that Python writes (docs/file-format.md)."""

    scene: str
    points: str | None = None
    file: str | None = None
    columns: str | None = None
    sample: str | None = None


class LessonState(Message):
    lesson: str
    part: int
    draw: int
    solved: list[str]  # opaque keys, which the browser stores and returns with the `lesson` action


class View(Message):
    """The page after an action. `slots`, `points` and `url_fields` hold only what has changed."""

    page: str
    tool: str
    plot: PlotOptions
    default_bounds: Bounds  # a change resets the zoom
    frame: Frame
    speed_labels: list[str]
    default_speed_index: int
    playback: Playback
    slots: Slots
    can_undo: bool = False
    can_redo: bool = False
    has_random_start: bool = False
    points: PointPatches | None = None
    url_fields: UrlFields | None = None
    lesson: LessonState | None = None
    effects: list[Effect] = []


class ViewReply(Message, tag="view"):
    """The reply to an action."""

    id: int
    view: View


class ResultReply(Message, tag="result"):
    """The reply to a query."""

    id: int
    result: Any


class ErrorReply(Message, tag="error"):
    id: int | None  # None if the request has no readable id
    message: str
    slots: Slots = {}


class Notification(Message, tag="notification"):
    """A job has progressed or finished; the browser responds with `refresh_view`."""


type Reply = ViewReply | ResultReply | ErrorReply | Notification


class ExportFrame(Message):
    """One image of an animated GIF."""

    frame: Frame
    caption: str


class RecordedFrame(Message):
    frame: Frame
    targets: dict[str, int]  # frame index for "step", "back", "update", "end", "reset" and "replay"


class Recording(Message):
    """The contents of an exported HTML file."""

    plot: Any  # for Bokeh.embed.embed_item
    view: View
    frames: list[RecordedFrame]
    frame_rates: list[float]  # per second, for each of `view.speed_labels`


class Preview(Message):
    """What the site shows until Python has loaded."""

    view: View
    frames: list[Frame] = []  # those that follow `view.frame` at the default speed
    scene: str | None = None  # the link that gives a session this scene; None if it opens with it
