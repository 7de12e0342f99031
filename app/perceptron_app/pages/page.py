"""What every page does: hold a Scene, seek in its Timeline, and undo edits."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from msgspec import structs

from perceptron_app.model.data_source import DataSource
from perceptron_app.model.history import History, Snapshot
from perceptron_app.model.scenes.base import Scene
from perceptron_app.runtime.actions import ActionRegistry, action, query
from perceptron_app.runtime.host import Host
from perceptron_app.runtime.jobs import INLINE_TIMEOUT_SECONDS, JobRunner
from perceptron_app.runtime.outbox import Outbox
from perceptron_app.runtime.protocol import Bounds, Playback, PlotOptions, Slots, View
from perceptron_app.view.differ import ViewDiffer
from perceptron_app.view.templating import render_template
from perceptron_app.view.timeline import FrameOptions, NamedTarget, Timeline
from perceptron_core.validation import check_choice

type Exports = dict[str, dict[str, str]]  # heading: {button text: action}


class Tool(NamedTuple):
    """A panel, or a further section of one. Its key is the `tool` of links and lessons."""

    title: str
    description: str = ""
    section_title: str = ""  # in a panel of several sections
    parent: str = ""  # the key of the panel's first section, for the others


class Services(NamedTuple):
    """The parts of a session that a page uses."""

    jobs: JobRunner
    outbox: Outbox
    host: Host

    @classmethod
    def create_standalone(cls) -> Services:
        """For a page that is only created to check its scene."""
        return cls(JobRunner(), Outbox(), Host())

    def create_scope(self, name: str) -> Services:
        return self._replace(jobs=self.jobs.create_scope(name))


class Part[S: Scene, T: Timeline]:
    """One feature of a page: its actions, its state, and the values for its templates."""

    def __init__(self, page: Page[S, T]) -> None:
        self.page = page

    def get_context(self) -> dict[str, Any]:
        return {}

    def get_exports(self) -> Exports:
        return {}

    def handle_scene_change(self, previous: S) -> None:
        """Called after every change of the page's scene."""

    def handle_scene_replacement(self) -> None:
        """Called in addition when the new scene is unrelated to the previous one."""


class Page[S: Scene, T: Timeline](ABC):
    name: ClassVar[str]  # the `page` of its scenes
    template_prefix: ClassVar[str]
    tab: ClassVar[str]
    tools: ClassVar[dict[str, Tool]] = {}
    default_tool: ClassVar[str] = ""
    initial_playback: ClassVar[Playback] = "resume"
    setting_parsers: ClassVar[dict[str, Callable[[str], Any]]] = {}  # by scene field
    inline_seek_seconds: ClassVar[float] = INLINE_TIMEOUT_SECONDS
    display_options: ClassVar[tuple[str, ...]] = ()

    def __init__(self, services: Services, scene: S | None = None, step: int = 0) -> None:
        self.jobs, self.outbox, self.host = services
        self.history: History[S] = History()
        self.source: DataSource | None = None  # the file that the points came from
        self.tool = self.default_tool
        self.playback: Playback = self.initial_playback if scene is None else "stop"
        self._drag_id: int | None = None
        self.scene = self.create_default_scene() if scene is None else scene
        self.timeline = self.create_timeline(self.scene, None)
        self.seek_step(step)
        self.parts = self.create_parts()
        self.actions = ActionRegistry(self, *self.parts)

    @abstractmethod
    def create_default_scene(self) -> S: ...

    @abstractmethod
    def create_timeline(self, scene: S, previous: T | None) -> T:
        """Raises ValueError if the scene is inconsistent."""

    @abstractmethod
    def get_plot_options(self) -> PlotOptions: ...

    def create_parts(self) -> list[Part[S, T]]:
        return []

    def find_part[P](self, part_type: type[P]) -> P | None:
        return next((part for part in self.parts if isinstance(part, part_type)), None)

    # Rendering

    def get_context(self) -> dict[str, Any]:
        context = {
            "page_name": self.name,
            "template_prefix": self.template_prefix,
            "tool": self.tool,
            "tools": self.tools,
            "scene": self.scene,
        }
        for part in self.parts:
            context |= part.get_context()
        return context

    def get_exports(self) -> Exports:
        exports: Exports = {}
        for part in self.parts:
            for heading, buttons in part.get_exports().items():
                exports[heading] = exports.get(heading, {}) | buttons
        return exports

    def render_slots(self) -> Slots:
        """A page's own template takes precedence over the shared one in `pages/templates`."""
        context = self.get_context()
        return {
            slot: render_template([f"{self.template_prefix}/{slot}.html", f"pages/{slot}.html"], **context)
            for slot in ("sidebar", "panel", "legend", "hint", "images")
        }

    def get_frame_options(self, viewport: Bounds | None) -> FrameOptions:
        return FrameOptions(self.tool, viewport=viewport)

    def render_view(self, slots: Slots, differ: ViewDiffer, viewport: Bounds | None) -> View:
        return View(
            page=self.name,
            tool=self.tool,
            plot=self.get_plot_options(),
            default_bounds=self.scene.bounds,
            frame=self.timeline.render_frame(self.step, self.get_frame_options(viewport)),
            speed_labels=[speed.label for speed in self.timeline.speeds],
            default_speed_index=self.timeline.default_speed_index,
            playback=self.playback,
            slots=differ.get_changed_slots(slots),
            can_undo=bool(self.history.undo_stack),
            can_redo=bool(self.history.redo_stack),
            has_random_start="new_start" in self.actions,
            points=differ.get_changed_points(self.scene),
        )

    @query("get_probe")
    def get_probe(self, x: float, y: float) -> str:
        return self.timeline.render_probe(self.step, (x, y))

    # Seeking

    @property
    def mid_run_step(self) -> int | None:
        """The step on screen, unless it is the last."""
        return self.step if self.step < self.timeline.step_count else None

    def set_step(self, step: int) -> None:
        """Show `step`, or the last computed step before it."""
        self.step = min(max(step, 0), self.timeline.computed_steps)

    def seek_step(self, step: int) -> None:
        """Show `step`. If computing it takes long, that continues as a job."""
        title = (
            "Training"
            if step >= self.timeline.step_count
            else f"Training to {self.timeline.step_name} {step:,}"
        )
        job = self.timeline.compute_until(step)
        self.jobs.start("seek", title, job, lambda _: self.set_step(step), self.inline_seek_seconds)
        self.set_step(step)

    @action("go")
    def seek_target(self, to: int | NamedTarget) -> None:
        self.seek_step(self.timeline.resolve_target(self.step, to))
        self.playback = "stop"

    @action("replay")
    def rewind_if_finished(self) -> None:
        self.jobs.cancel("seek")
        self.set_step(self.timeline.get_replay_step(self.step))

    @action("reset")
    def reset_run(self) -> None:
        scene = self.scene.restart()
        if scene != self.scene:
            self.edit_scene(scene)
        self.seek_target(0)

    # Editing

    def set_scene(self, scene: S, step: int) -> None:
        """Change the scene without an entry in the undo history."""
        self.timeline = self.create_timeline(scene, self.timeline)
        previous, self.scene = self.scene, scene
        self.seek_step(step)
        for part in self.parts:
            part.handle_scene_change(previous)

    def edit_scene(
        self, scene: S, playback: Playback = "keep", step: int = 0, drag: int | None = None
    ) -> None:
        """Edits with the same `drag` id are undone together."""
        snapshot = self._take_snapshot()
        self.set_scene(scene, step)
        if drag is None or drag != self._drag_id:
            self.history.record(snapshot)
        self.playback, self._drag_id = playback, drag

    def replace_scene(self, scene: S, playback: Playback, step: int = 0) -> None:
        """Change to a scene that is unrelated to any imported file."""
        self.edit_scene(scene, playback, step)
        self.source = None
        for part in self.parts:
            part.handle_scene_replacement()

    def apply_settings(self, **changes: Any) -> None:
        self.edit_scene(self.scene.restart(**changes))

    @action("set")
    def set_field(self, name: str, value: str) -> None:
        parse_value = self.setting_parsers[check_choice("name", name, self.setting_parsers)]
        self.apply_settings(**{name: parse_value(value)})

    def open_tool(self, name: str) -> None:
        """Open the panel that a link or lesson names; an unknown name closes the panel."""
        self.tool = name if name in self.tools else ""

    @action("tool")
    def toggle_tool(self, name: str) -> None:
        self.tool = "" if name in ("", self.tool) else check_choice("name", name, self.tools)

    @action("section")
    def select_section(self, name: str) -> None:
        self.tool = check_choice("name", name, self.tools)

    @action("toggle")
    def set_display_option(self, name: str, value: bool) -> None:
        self.change_display_option(check_choice("name", name, self.display_options), value)

    def change_display_option(self, name: str, value: bool) -> None:
        show = {*self.scene.show, name} if value else set(self.scene.show) - {name}
        self.set_scene(structs.replace(self.scene, show=tuple(sorted(show))), self.step)

    # Undo

    @action("undo")
    def undo_edit(self) -> None:
        self._restore_snapshot(self.history.undo_stack, self.history.redo_stack)

    @action("redo")
    def redo_edit(self) -> None:
        self._restore_snapshot(self.history.redo_stack, self.history.undo_stack)

    def _take_snapshot(self) -> Snapshot[S]:
        return Snapshot(self.scene, self.step, self.source)

    def _restore_snapshot(self, stack: list[Snapshot[S]], opposite_stack: list[Snapshot[S]]) -> None:
        if stack:
            opposite_stack.append(self._take_snapshot())
            scene, step, self.source = stack.pop()
            self.set_scene(scene, step)
            self.playback, self._drag_id = "stop", None
