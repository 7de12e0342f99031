"""Figures in another site's page, and frames in which storage is denied."""

import base64
import html
import json
import re
import zlib
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import IDLE_SELECTOR, PHONE_OPTIONS, PLOT
from tests.support.client import compress_link
from tests.support.static_site import serve_directory

COURSE_PAGE = "<!DOCTYPE html><meta name=viewport content='width=device-width'><body style='margin: 0'>{}<p style='height: 3000px'>"


@pytest.fixture
def open_course_page(open_url, tmp_path):
    """Returns the page and its iframes. 127.0.0.1 is another site than localhost."""
    with serve_directory(tmp_path) as server:

        def open_page(markup, **options):
            (tmp_path / "index.html").write_text(COURSE_PAGE.format(markup), encoding="utf-8")
            page = open_url(server.url.replace("localhost", "127.0.0.1"), waits=False, **options).page
            return page, [element.content_frame for element in page.locator("iframe").all()]

        yield open_page


def copy_embed_code(app, toggles=(), panel=None):
    app.click_buttons("Share")
    for label in toggles:
        app.toggle_checkbox(label)
    if panel:
        app.select_option("Panel of the figure", panel)
    code = app.copy_to_clipboard("Copy embed code")
    app.click_buttons("Close")
    return code


def get_source_url(code):
    return html.unescape(re.search(r'src="([^"]*)"', code)[1])


def get_button(frame, name):
    return frame.get_by_role("button", name=name, exact=True)


@pytest.fixture
def app(app):
    app.load_preset("Li Hang, example 2.1")
    app.click_buttons("Step")
    return app


@pytest.mark.parametrize("options", [{}, PHONE_OPTIONS], ids=["laptop", "phone"])
def test_figure_fits_its_frame_steps_and_links_to_the_lab(app, open_app, open_course_page, options):
    page, (frame,) = open_course_page(copy_embed_code(app), **options)
    expect(frame.locator("[data-value=w]")).to_have_text(app.get_text("[data-value=w]"))
    for selector in [".plot", "[data-value=w]", "[data-value=b]", ".step-description", ".player-controls"]:
        expect(frame.locator(selector)).to_be_in_viewport(ratio=0.99)
    assert frame.locator(".plot").bounding_box()["height"] > 240
    assert frame.locator("html").evaluate(
        "root => root.scrollHeight <= innerHeight && root.scrollWidth <= innerWidth"
    )

    get_button(frame, "Next update").click()
    app.click_buttons("Next update")
    expect(frame.locator(".step-description")).to_have_text(
        app.page.locator(".step-description").text_content()
    )
    url = frame.get_by_role("link", name="Open in the full lab").get_attribute("href")
    full_lab = open_app(url)
    assert full_lab.get_view_state() == app.get_view_state()
    assert full_lab.get_button("Share").is_visible()
    assert "figure=" in page.frames[1].url


def test_figure_has_the_chosen_controls_and_panel(app, open_course_page):
    code = copy_embed_code(app, ["Play button", "Speed slider", "Editable plot"], "Trace")
    _, (frame,) = open_course_page(code)
    expect(frame.locator("table.trace")).to_be_visible()
    expect(frame.get_by_role("slider", name="Speed")).to_be_visible()
    expect(get_button(frame, "Play")).to_be_hidden()
    frame.locator(".plot").click(force=True)
    get_button(frame, "Step").click()
    expect(frame.locator("[data-count=steps]")).to_have_text("2")
    expect(frame.locator("[data-action=undo]")).to_be_disabled()


@pytest.mark.host("site")
@pytest.mark.parametrize("tab", ["Layer", "Network"])
def test_figure_of_another_page_keeps_its_text_when_python_loads(open_app, open_course_page, tab):
    app = open_app()
    app.open_tab(tab)
    _, (frame,) = open_course_page(copy_embed_code(app))
    expect(frame.locator(".app")).to_have_attribute("data-page", tab.lower())
    expected = frame.locator("main").inner_text()
    frame.locator(".full-lab-link").press("Control+z")  # an action that changes nothing
    expect(frame.locator(".app[data-loading]")).to_be_attached()
    expect(frame.locator(IDLE_SELECTOR)).to_be_attached()
    assert frame.locator("main").inner_text() == expected


@pytest.mark.host("site")
def test_figures_let_the_page_scroll_and_load_python_when_used(
    app, site_url, static_server, open_course_page
):
    code = copy_embed_code(app).replace(site_url, static_server.url)
    page, frames = open_course_page(code * 3, size=(800, 1200), has_touch=True)
    for frame in frames:
        expect(frame.locator("[data-count=steps]")).to_have_text("1")
    page.mouse.move(250, 250)
    page.mouse.wheel(0, 100)
    page.wait_for_function("scrollY === 100")
    touch = page.context.new_cdp_session(page)
    for kind, y in [
        ("touchStart", 220),
        *(("touchMove", y) for y in range(210, 60, -10)),
        ("touchEnd", None),
    ]:
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 100, "y": y}] if y else []}
        )
    page.wait_for_function("scrollY > 150")
    assert static_server.count_requests("worker.js") == 0

    get_button(frames[1], "Play").click()
    expect(frames[1].locator(".status-badge")).to_contain_text("Converged after 7 updates")
    assert static_server.count_requests("worker.js") == 1


@pytest.mark.host("site")
def test_markup_in_a_preview_is_sanitised(app, open_url, site_url):
    fields = dict(parse_qsl(urlsplit(get_source_url(copy_embed_code(app))).fragment))
    view = json.loads(zlib.decompress(base64.urlsafe_b64decode(fields["preview"] + "==")))
    markup = '<b id="kept" onclick="window.hasRun = 1">x</b><img src="a.png"><a href="b.html">y</a><iframe></iframe>'
    view["slots"]["legend"] = view["frame"]["slots"]["step-description"] = markup
    view["effects"] = [{"type": "message", "text": "From the URL"}]
    # Not `open_app`: parsing the handler logs a console error.
    figure = open_url(
        site_url + "#" + urlencode(fields | {"preview": compress_link(json.dumps(view).encode())})
    )
    for selector in (".legend", ".step-description"):
        assert figure.page.locator(selector).inner_html() == '<b id="kept">x</b>y'
    assert figure.get_text(".toast") == ""


@pytest.mark.host("site")
def test_figure_with_a_damaged_preview_is_drawn_by_python(app, open_app):
    assert open_app(get_source_url(copy_embed_code(app))[:-200]).get_view_state() == app.get_view_state()


def test_lab_works_in_a_cross_site_frame_whose_storage_is_denied(app, open_course_page):
    markup = f'<iframe width=1300 height=700 src="{html.escape(app.page.url)}"></iframe>'
    deny_storage = """for (const name of ['localStorage', 'sessionStorage', 'indexedDB', 'caches'])
        Object.defineProperty(window, name, {get() { throw new DOMException('Denied', 'SecurityError') }})"""
    _, (frame,) = open_course_page(markup, init_script=deny_storage)
    expect(frame.locator("[data-count=steps]")).to_have_text("1")
    get_button(frame, "Step").click()
    expect(frame.locator("[data-count=steps]")).to_have_text("2")
    frame.get_by_role("link", name="Lessons").click()
    expect(frame.locator(".lesson")).to_be_visible()


def test_exported_html_plays_in_a_sandboxed_frame(app, open_course_page, tmp_path):
    (tmp_path / "run.html").write_bytes(app.download_file("HTML file that plays offline").read_bytes())
    _, (frame,) = open_course_page(
        '<iframe width=1300 height=700 sandbox="allow-scripts" src="run.html"></iframe>'
    )
    expect(frame.locator("[data-count=steps]")).to_have_text("0")
    get_button(frame, "Finish").click()
    expect(frame.locator(".status-badge")).to_contain_text("Converged after 7 updates")


def test_figure_keeps_the_zoom(app, open_course_page):
    app.hover_plot(3, 3)
    for _ in range(5):
        app.page.mouse.wheel(0, -120)
    app.wait_until_idle()
    get_centre = f"[{PLOT}.x_range, {PLOT}.y_range].map(range => (range.start + range.end) / 2)"
    _, (frame,) = open_course_page(copy_embed_code(app))
    expect(get_button(frame, "Fit the points")).to_be_visible()
    assert frame.locator("html").evaluate(f"() => {get_centre}") == pytest.approx(
        app.page.evaluate(get_centre), abs=1e-3
    )
