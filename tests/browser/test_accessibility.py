"""Phones, keyboards and screen readers."""

import io
from importlib.resources import files

import pytest
from PIL import Image

from tests.support.browser import PHONE_OPTIONS
from tests.support.views import iterate_views

AXE_SCRIPT = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
FIND_OVERFLOW_SCRIPT = """root => [...root.querySelectorAll('button, input, select, a, p, h2, svg')].filter(element => {
    const box = element.getBoundingClientRect()
    return box.width && (box.right > innerWidth + 1 || box.left < -1) && element.checkVisibility({visibilityProperty: true})
        && !element.closest('.scroll, .layer-parameters, .equation, .wide-content, .backprop-diagram')  // these scroll horizontally
}).map(element => element.outerHTML.slice(0, 90))"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_serious_violation(open_app, theme):
    app = open_app(color_scheme=theme)
    app.page.evaluate(AXE_SCRIPT)
    violations = {}
    for view in iterate_views(app):
        for violation in app.page.evaluate(
            "axe.run({resultTypes: ['violations']}).then(result => result.violations)"
        ):
            if violation["impact"] in ("serious", "critical"):
                violations.setdefault((violation["id"], violation["nodes"][0]["html"][:120]), view)
    assert violations == {}


def test_plot_fills_its_container_in_every_view(app):
    assert [view for view in iterate_views(app) if app.get_layout_error() > 1] == []


def test_no_view_overflows_a_phone(open_app):
    app = open_app(**PHONE_OPTIONS)
    for view in iterate_views(app):
        assert app.page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [390, 390], view
        assert app.page.locator(".app").evaluate(FIND_OVERFLOW_SCRIPT) == [], view


def test_no_overlay_covers_plot_on_a_phone(open_app):
    app = open_app(**PHONE_OPTIONS)
    app.click_buttons("Your data", "Penguins")
    app.select_option("y-axis", "body mass (g)")
    app.click_buttons("Finish")
    plot_box = app.page.locator(".plot").bounding_box()
    assert plot_box["height"] == 390
    for selector in (".legend", ".status-badge", ".notes", "[data-slot=hint]"):
        box = app.page.locator(selector).bounding_box()
        assert box["y"] + box["height"] <= plot_box["y"] or box["y"] >= plot_box["y"] + 390, selector


def test_theme_change_repaints_plot_edge(app):
    app.page.emulate_media(color_scheme="dark")
    app.page.locator(".app[data-theme=dark]").wait_for()
    app.wait_until_idle()
    plot_box = app.page.locator(".plot").bounding_box()
    corner = {"x": plot_box["x"] - 2, "y": plot_box["y"] - 2, "width": 6, "height": 6}
    assert len(Image.open(io.BytesIO(app.page.screenshot(clip=corner))).getcolors()) == 1


def test_keyboard_adds_moves_and_removes_points(app):
    app.get_button("Clear points").press("Enter")
    app.get_button("Keyboard shortcuts").focus()
    app.wait_until_idle()
    app.press_keys("Tab", "Enter", *["ArrowRight"] * 5, "ArrowUp", "Enter")
    x, y, label = (app.get_source_data("points")[column] for column in ("x", "y", "label"))
    assert (x[1] - x[0], y[1] - y[0], label) == (1, pytest.approx(0.2), [1, -1])
    app.press_keys("n", "Shift+ArrowLeft", "Shift+ArrowLeft")
    assert app.get_source_data("points")["x"] == pytest.approx([x[0] - 0.4, x[1]])
    app.press_keys("Delete")
    assert app.get_source_data("points")["label"] == [-1]


def test_focus_follows_a_replaced_button(app):
    app.get_button("Trace").press("Enter")
    app.wait_until_idle()
    assert app.page.locator(".tool-tabs :focus").inner_text() == "Trace"


def test_live_region_announces_state(app):
    app.click_buttons("Next update")
    app.expect_text(".live-region", "Updates 1")
    assert "Wrong" in app.get_text(".live-region")
