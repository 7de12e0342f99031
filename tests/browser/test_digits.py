"""The image board and its drawing pad."""

import numpy as np
import pytest
from sklearn.datasets import load_digits

from tests.support.browser import PHONE_OPTIONS

SEVEN = [(0.2, 0.1), (0.5, 0.1), (0.8, 0.1), (0.45, 0.95)]


def open_digits(app):
    app.click_buttons("Your data", "Digits")
    app.page.locator(".image-board").wait_for(state="attached")
    app.seek_step(5000)


def get_pad_positions(app):
    pad = app.page.locator(".drawing-pad")
    pad.evaluate("pad => pad.scrollIntoView({block: 'center'})")
    box = pad.bounding_box()
    return [{"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in SEVEN]


def test_mouse_drawing_opens_in_another_browser(open_app):
    app = open_app(fragment="page=classes")
    open_digits(app)
    first, *others = get_pad_positions(app)
    app.page.mouse.move(**first)
    app.page.mouse.down()
    for position in others:
        app.page.mouse.move(**position)
    app.page.mouse.up()
    app.expect_text(".drawing-prediction", "Prediction: 7")
    assert app.page.locator(".drawing-pad polyline").count() == 1
    other = open_app(app.page.url)
    other.expect_text(".drawing-prediction", "Prediction: 7")
    assert other.get_text(".score-bars") == app.get_text(".score-bars")


def test_touch_draws_without_scrolling(open_app):
    app = open_app(fragment="page=classes", **PHONE_OPTIONS)
    open_digits(app)
    first, *others = get_pad_positions(app)
    session = app.context.new_cdp_session(app.page)
    events = [("touchStart", [first]), *(("touchMove", [each]) for each in others), ("touchEnd", [])]
    for event_type, touch_points in events:
        session.send("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": touch_points})
    app.expect_text(".drawing-prediction", "Prediction: 7")
    assert app.page.evaluate("document.documentElement.scrollWidth") == 390


def test_exported_html_shows_the_images(app, open_app, tmp_path):
    app.click_buttons("Your data", "Digits")
    app.page.locator(".image-board").wait_for()
    path = tmp_path / "run.html"
    path.write_bytes(app.download_file("HTML file that plays offline").read_bytes())
    recording = open_app(path.as_uri())
    recording.click_buttons("Next update")
    recording.expect_text(".image-sum", "new w")


def test_point_image_is_painted_in_the_theme(app):
    app.click_buttons("Your data", "Digits", "Step")
    image = app.page.locator(".current-image canvas")
    read_pixels = "canvas => [...canvas.getContext('2d').getImageData(0, 0, 8, 8).data]"
    digits = load_digits()
    expected = digits.data[np.isin(digits.target, (1, 3))][0] / 16
    for is_dark in (False, True):
        pixels = np.reshape(image.evaluate(read_pixels), (64, 4))
        assert pixels[:, 3] / 255 == pytest.approx(expected, abs=0.01)
        assert (pixels[expected.argmax(), 0] > 128) == is_dark
        app.click_buttons("Light or dark theme")
