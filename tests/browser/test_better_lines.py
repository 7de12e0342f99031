"""The gestures of weight space and Compare."""

import io
import json

import pytest
from PIL import Image

from tests.support.client import create_link

POINTS = [[2, 1], [-1, 2], [1, -1]], [1, 1, -1]


@pytest.fixture
def app(open_app):
    link = create_link(*POINTS, fit_bias=False, start=[1, -2, 0])
    return open_app(fragment=f"tool=weight-space&scene={link}")


def hover_weights(app, w1, w2, **options):
    figure = app.page.locator(".weight-space")
    left, right, bottom, top = json.loads(figure.get_attribute("data-bounds"))
    box = figure.bounding_box()
    x, y = (w1 - left) / (right - left) * box["width"], (top - w2) / (top - bottom) * box["height"]
    app.page.mouse.move(box["x"] + x, box["y"] + y, **options)


def test_dragging_w_moves_the_line(app):
    hover_weights(app, 1, -2)
    app.page.mouse.down()
    hover_weights(app, 0.5, 2, steps=6)
    app.page.mouse.up()
    app.expect_text("[data-value=w]", "(0.5, 2)")
    app.wait_until_idle()
    boundary = app.get_source_data("boundary")
    assert boundary["y"] == pytest.approx([-x / 4 for x in boundary["x"]])
    assert app.get_counter("errors") == 0
    app.click_buttons("Undo")
    assert app.get_weights() == [1, -2, 0]


def test_pointing_marks_a_point_and_its_constraint(app):
    highlighted = app.page.locator(".half-plane.highlighted")
    app.hover_plot(-1, 2)
    assert highlighted.get_attribute("data-highlight-group") == "point-1"
    hover_weights(app, -1.5, -1.5)
    assert highlighted.get_attribute("data-highlight-group") == "point-2"
    app.wait_for_frames(2)
    x, y = app.to_screen_position(1, -1)
    pixel = Image.open(io.BytesIO(app.page.screenshot())).getpixel((round(x) - 15, round(y)))
    assert pixel[:3] == (0x70, 0x40, 0xE0)  # the accent colour of the circle around the third point


def test_fitted_lines_follow_a_drag_before_its_release(app):
    app.click_buttons("Compare", "All")
    app.hover_plot(1, -1)
    app.page.mouse.down()
    app.page.mouse.move(*app.to_screen_position(2, -3), steps=4)
    app.expect_text("#variant-table tr:has-text('SVM')", "(0, 0.5)")
    app.page.mouse.up()
