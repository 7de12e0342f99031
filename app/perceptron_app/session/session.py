"""One browser's state. It takes a Request and returns a Reply; the host carries both and drives the jobs."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from perceptron_app.model.sample_link import can_share_link
from perceptron_app.pages.page import Services
from perceptron_app.runtime.actions import ActionRegistry, action, query
from perceptron_app.runtime.host import Host
from perceptron_app.runtime.jobs import JobRunner
from perceptron_app.runtime.outbox import Outbox
from perceptron_app.runtime.protocol import (
    Bounds,
    ErrorReply,
    Frame,
    Reply,
    Request,
    ResultReply,
    Slots,
    View,
    ViewReply,
)
from perceptron_app.session.embedding import FIGURE_CONTROLS, EmbedCodeWriter, list_figure_panels
from perceptron_app.session.lazy_lessons import LazyLessons
from perceptron_app.session.router import PageRouter
from perceptron_app.session.uploads import UploadHandler
from perceptron_app.session.url_state import UrlState
from perceptron_app.view.differ import ViewDiffer
from perceptron_app.view.templating import render_template
from perceptron_core.validation import check_integer

if TYPE_CHECKING:
    from perceptron_app.lessons.loader import Lessons

type SessionInitializer = Callable[[PageRouter], None]

logger = logging.getLogger(__name__)


class SessionConfig(NamedTuple):
    """What all the sessions of a host share."""

    initializer: SessionInitializer | None = None  # opens what each browser sees first
    lessons: Lessons | Callable[[], Lessons] | None = None  # None for the built-in ones
    is_embedded: bool = False  # in a notebook, whose address is not the lab's


class Session:
    def __init__(self, config: SessionConfig, host: Host) -> None:
        self.jobs = JobRunner()
        self._initializer, self._is_embedded = config.initializer, config.is_embedded
        self._outbox = Outbox()
        services = Services(self.jobs, self._outbox, host)
        self._router = PageRouter(services)
        uploads = UploadHandler(self._router, self._outbox, host.memory_budget)
        self._url_state = UrlState(self._router, uploads, self._outbox)
        self._lessons = LazyLessons(
            config.lessons, services.create_scope("lesson"), self._router.show_lesson_page
        )
        embed_code = EmbedCodeWriter(self._router, services)
        self._actions = ActionRegistry(self, self._router, uploads, self._url_state, embed_code, self._outbox)
        self._differ = ViewDiffer()
        self._viewport: Bounds | None = None
        self._has_sent_view = False

    def handle_request(self, request: Request) -> Reply:
        try:
            if request.step is not None and self._has_sent_view:
                self._router.current_page.set_step(request.step)
            self._viewport = request.viewport or self._viewport
            actions = self._find_registry(request.action)
            result = actions.invoke(request.action, request.args)
            if actions.get_handler(request.action).is_query:
                return ResultReply(request.id, result)
            return ViewReply(request.id, self._render_view())
        except ValueError as error:
            message = str(error)
        except Exception as error:
            logger.exception("The action %r failed", request.action)
            message = f"Something went wrong in the lab ({type(error).__name__}). If it goes on, try Undo."
        return ErrorReply(request.id, message, self._differ.get_changed_slots(self._render_jobs()))

    def _find_registry(self, name: str) -> ActionRegistry:
        if name in self._actions:
            return self._actions
        # The current page is created on first use, and a link may be about to supply its scene.
        if not self._lessons.has_action(name) and name in self._router.current_page.actions:
            return self._router.current_page.actions
        return self._lessons.actions

    def _render_jobs(self) -> Slots:
        return {"jobs": render_template("session/jobs.html", jobs=self.jobs.jobs)}

    def _render_view(self) -> View:
        page, is_in_lesson = self._router.current_page, self._router.is_in_lesson
        slots = page.render_slots() | self._render_jobs()
        slots["tabs"] = render_template(
            "session/tabs.html", current_tab="Lessons" if is_in_lesson else page.tab
        )
        slots["share"] = render_template(
            "session/share.html",
            exports=page.get_exports(),
            plot=page.get_plot_options(),
            can_encode_link=can_share_link(page.scene, page.source),
            is_embedded=self._is_embedded,
            figure_controls=FIGURE_CONTROLS,
            figure_panels=list_figure_panels(page),
        )
        if is_in_lesson:
            slots["sidebar"] = self._lessons.controller.render_step() + slots["sidebar"]
        view = page.render_view(slots, self._differ, self._viewport)
        view.url_fields = None if self._is_embedded else self._url_state.get_changed_fields()
        view.lesson = self._lessons.controller.get_state() if is_in_lesson else None
        view.effects = self._outbox.pop_effects()
        self._has_sent_view, page.playback = True, "keep"
        return view

    @query("ping")
    def answer_ping(self) -> None:
        """A host with a worker thread answers this itself, however busy the session is."""

    @query("initialize_client")
    def initialize_client(self) -> None:
        """A browser has drawn the empty page."""
        self._differ, self._has_sent_view = ViewDiffer(), False
        initializer, self._initializer = self._initializer, None
        if initializer:
            initializer(self._router)

    @query("adopt_preview")
    def adopt_preview(self, scene: str | None, step: int, tool: str) -> None:
        """The browser has shown a Preview as far as `step`, and keeps its playback state."""
        if scene is None:
            self._router.current_page.seek_step(step)
        else:
            self._url_state.open_link(scene, str(step), tool)
        self._has_sent_view, self._router.current_page.playback = True, "keep"

    @action("refresh_view")
    def refresh_view(self) -> None:
        self.jobs.dispatch_results()

    @action("cancel")
    def cancel_job(self, name: str) -> None:
        self.jobs.cancel(name)

    @query("get_frames")
    def get_frames(self, after: int, speed_index: int) -> list[Frame]:
        page = self._router.current_page
        timeline = page.timeline
        check_integer("speed_index", speed_index, 0, len(timeline.speeds) - 1)
        step = min(max(after, 0), timeline.computed_steps)
        return timeline.render_frames(step, speed_index, page.get_frame_options(self._viewport))
