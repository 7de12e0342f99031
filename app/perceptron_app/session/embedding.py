"""The iframe that shows a scene as a figure in another page."""

import base64
import zlib
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

from perceptron_app.model.import_cache import encode_options
from perceptron_app.model.sample_link import can_share_link, find_linked_sample
from perceptron_app.model.scenes.base import Scene
from perceptron_app.model.serialization import encode_link
from perceptron_app.pages.page import Services
from perceptron_app.pages.parts.data_importer import DATA_TOOL
from perceptron_app.pages.registry import PAGE_TYPES, AnyPage
from perceptron_app.runtime.actions import action
from perceptron_app.runtime.codec import encode_message
from perceptron_app.runtime.jobs import JOB_SLICE_SECONDS, Job
from perceptron_app.runtime.protocol import View
from perceptron_app.session.router import PageRouter
from perceptron_app.view.differ import ViewDiffer
from perceptron_app.view.plot_data import widen_bounds
from perceptron_app.view.templating import render_template
from perceptron_core.validation import check_choice


class FigureControl(NamedTuple):
    title: str
    is_default: bool


# app/web/styles/figure.css hides those that a figure does not list.
FIGURE_CONTROLS = {
    "play": FigureControl("Play button", True),
    "steps": FigureControl("Step buttons", True),
    "position": FigureControl("Position slider", True),
    "speed": FigureControl("Speed slider", False),
    "edit": FigureControl("Editable plot", True),
    "sidebar": FigureControl("Sidebar", False),
}


def list_figure_panels(page: AnyPage) -> dict[str, str]:
    """Titles by tool; empty if the page has no choice of panel. A link does not carry the data file."""
    titles = {
        name: tool.section_title if tool.parent else tool.title
        for name, tool in page.tools.items()
        if name not in DATA_TOOL
    }
    return {"": "None"} | titles if titles else {}


def _render_figure(scene: Scene, step: int, tool: str, has_sidebar: bool, services: Services) -> Job[View]:
    """The view of a new session that has opened this link and finished its jobs."""
    page = PAGE_TYPES[scene.page](services, scene, step)
    page.tool = tool
    try:
        page.render_slots()  # starts the panel's jobs
        while services.jobs.jobs:
            yield min(job.progress for job in services.jobs.jobs.values())
            services.jobs.advance(JOB_SLICE_SECONDS)
            services.jobs.dispatch_results()
    finally:
        services.jobs.cancel_all()
    slots = page.render_slots()
    names = ("panel", "legend", "images", *["sidebar"] * has_sidebar)
    return page.render_view({name: slots[name] for name in names}, ViewDiffer(), widen_bounds(scene.bounds))


class EmbedCodeWriter:
    def __init__(self, router: PageRouter, services: Services) -> None:
        self._router, self._services = router, services

    @action("copy_embed_code")
    def copy_embed_code(self, url: str, controls: list[str], tool: str = "", view: str = "") -> None:
        """`url` is the lab's address without a fragment, and `view` that field of a link."""
        page = self._router.current_page
        scene, step = page.scene, page.step
        if not can_share_link(scene, page.source):
            raise ValueError("These points are too many for a link, so they cannot be embedded.")
        for name in controls:
            check_choice("controls", name, FIGURE_CONTROLS)
        if tool:
            check_choice("tool", tool, list_figure_panels(page))
        has_sidebar = "sidebar" in controls
        fields = {"figure": " ".join(controls), "step": step, "tool": tool, "scene": encode_link(scene)}
        if view:
            fields["view"] = view
        if page.source and (sample := find_linked_sample(scene, page.source)):
            fields |= {"sample": sample, "columns": encode_options(page.source)}

        def write_code() -> Job[str]:
            services = Services.create_standalone()._replace(host=self._services.host)
            first_view = yield from _render_figure(scene, step, tool, has_sidebar, services)
            preview = base64.urlsafe_b64encode(zlib.compress(encode_message(first_view).encode(), 9))
            fragment = urlencode(fields | {"preview": preview.decode().rstrip("=")})
            return render_template(
                "session/embed.html",
                url=f"{url}#{fragment}",
                page_title=page.tab,
                is_tall_on_phones=bool(tool) or has_sidebar or page.name != "perceptron",
            )

        copy_code = partial(self._services.outbox.copy_text, message="Embed code copied.")
        self._services.jobs.start("embed", "Writing the embed code", write_code(), copy_code)
