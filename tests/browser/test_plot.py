"""The Perceptron page's plot, and the gestures on it."""

import math
import re
from itertools import combinations

import numpy as np
import pytest

from tests.browser.assertions import assert_plot_matches_weights
from tests.support.browser import PHONE_OPTIONS, PLOT, PLOT_VIEW
from tests.support.picture import read_picture, read_underlay_colors


def get_arrow_angle(app):
    """The angle on screen between the boundary and the arrow, in degrees."""
    line, arrow = app.get_source_data("boundary"), app.get_source_data("arrow")
    tangent = np.subtract(*map(app.to_screen_position, line["x"], line["y"], strict=True))
    normal = np.subtract(
        *map(app.to_screen_position, arrow["x1"] + arrow["x0"], arrow["y1"] + arrow["y0"], strict=True)
    )
    return math.degrees(math.acos(tangent @ normal / np.linalg.norm(tangent) / np.linalg.norm(normal)))


def test_layout_fits_1366x768(app):
    for buttons in ([], ["Problem", "Rule"]):
        app.click_buttons(*buttons)
        assert min(app.page.evaluate(f"[{PLOT}.inner_width, {PLOT}.inner_height]")) >= 550
        assert app.page.evaluate("document.documentElement.scrollHeight") <= 768


def test_plot_matches_printed_weights(app):
    for _ in range(4):
        app.click_buttons("Next update")
        assert_plot_matches_weights(app)


def test_step_description_has_correct_arithmetic(app):
    for _ in range(4):
        app.click_buttons("Next update")
        description = app.get_text(".step-description").replace("−", "-").replace("×", "*")
        equations = re.findall(r"(?:z =|b ←) (.+?) = (-?\d+(?:\.\d+)?)", description)
        assert len(equations) == 2
        for expression, result in equations:
            assert eval(expression) == pytest.approx(float(result), abs=1e-12)
        assert "Wrong" in description


@pytest.mark.parametrize("size", [(1366, 768), (1000, 1100), (1920, 700), (390, 844)])
def test_right_angle_survives_resize_and_zoom(app, size):
    app.page.set_viewport_size({"width": size[0], "height": size[1]})
    app.wait_for_frames(10)
    assert get_arrow_angle(app) == pytest.approx(90, abs=0.05)
    app.hover_plot(0, 0)
    app.page.mouse.wheel(0, -120)
    app.get_button("Fit the points").wait_for()
    assert get_arrow_angle(app) == pytest.approx(90, abs=0.05)


def test_line_outside_viewport_is_reported(app):
    w1, w2, _ = app.get_weights()
    for _ in range(4):
        app.page.keyboard.press("r")
        app.hover_plot(w1, w2)
        for _ in range(3):
            app.page.mouse.wheel(0, -120)
    app.page.get_by_text("The line is outside this view.").wait_for()
    assert app.get_source_data("arrow")["x0"] == []


def test_quick_slow_and_moving_clicks_all_add_points(app):
    app.click_buttons("Clear points")
    mouse, positions = app.page.mouse, [(index / 2 - 3, index % 3 - 1) for index in range(12)]
    pixels = [app.to_screen_position(*position) for position in positions]
    for pixel in pixels[:10]:
        mouse.click(*pixel)
    mouse.click(*pixels[10], delay=700)
    mouse.move(*pixels[11])
    mouse.down()
    mouse.move(pixels[11][0] + 8, pixels[11][1] + 4)
    mouse.up()
    app.wait_until_idle()
    points = app.get_source_data("points")
    assert points["label"] == [1, -1] * 6
    assert np.c_[points["x"], points["y"]] == pytest.approx(np.array(positions), abs=0.03)


def test_taps_add_alternating_labels(open_app):
    app = open_app(**PHONE_OPTIONS)
    for x in (-3, -2, -1):
        app.page.touchscreen.tap(*app.to_screen_position(x, 3))
    app.wait_until_idle()
    assert app.get_source_data("points")["label"][80:] == [1, -1, 1]


def test_click_after_convergence_resumes_from_shown_weights(app):
    initial_weights = app.get_weights()
    app.click_buttons("Finish")
    w1, w2, b = app.get_weights()
    app.click_plot(-3, -3.5)
    app.click_buttons("Pause")  # the click resumed playback
    app.seek_step(0)
    app.click_buttons("Step")
    app.expect_text(".step-description", "Point 81")
    x, y = (app.get_source_data("points")[axis][-1] for axis in "xy")
    assert app.get_weights() == pytest.approx([w1 + 0.05 * x, w2 + 0.05 * y, b + 0.05])
    app.click_buttons("Reset")
    assert app.get_weights() == initial_weights


def test_click_tools_add_one_label_and_remove(app):
    app.click_buttons("Clear points", "Always −1")
    app.expect_text(".status-badge", "No points")
    for x in (1, 2, 3):
        app.click_plot(x, 1)
    assert app.get_source_data("points")["label"] == [-1] * 3
    app.click_plot(2, 1, button="right")
    app.click_buttons("Remove points")
    app.click_plot(1, 1)
    assert app.get_source_data("points")["x"] == pytest.approx([3], abs=0.03)


def test_undo_and_redo_restore_points_and_step(app):
    app.click_buttons("Next update", "Next update")
    expected = app.get_view_state()
    app.click_buttons("Clear points")
    for x in (1, 2, 3):
        app.click_plot(x, 1)
    app.click_plot(2, 1, button="right")
    app.click_buttons("Undo", "Undo", "Redo")
    assert app.count_points() == 3
    app.click_buttons(*["Undo"] * 4)
    assert app.get_view_state() == expected


def test_100000_points_have_exact_counts(app):
    app.generate_points("Overlapping", "100,000")
    app.click_buttons("Finish")
    points, (w1, w2, b) = app.get_source_data("points"), app.get_weights()
    z = np.round(w1 * np.array(points["x"]) + w2 * np.array(points["y"]) + b, 9)
    assert app.get_counter("errors") == np.sum(z * points["label"] <= 0) > 500
    app.expect_text(".notes", "250 of the")
    app.click_plot(0, 0)
    assert app.count_points() == 100_001


def test_hover_shows_score_and_distance(app):
    app.load_preset("Five points, from w = (2, −1)")
    app.hover_plot(3, 1)
    app.expect_text(".probe", "At (3, 1): z = 4, prediction +1, distance z/‖w‖ = 1.788…")


def test_line_drag_changes_bias_and_tip_drag_rotates(app):
    app.load_preset("Five points, from w = (2, −1)")
    app.drag_plot((0.5, 0), (1, 0))
    assert app.get_weights() == pytest.approx([2, -1, -2], abs=0.03)
    arrow = {name: values[0] for name, values in app.get_source_data("arrow").items()}
    app.drag_plot((arrow["x1"], arrow["y1"]), (arrow["x0"], arrow["y0"] + 1))
    assert app.get_weights()[:2] == pytest.approx([0, 5**0.5], abs=0.03)
    assert_plot_matches_weights(app)
    app.click_buttons("Undo", "Undo")
    assert app.get_weights() == [2, -1, -1]


def test_point_drag_snaps_and_is_one_undo_step(app):
    app.load_preset("Five points, from w = (2, −1)")
    app.click_buttons("Geometry")
    app.toggle_checkbox("Snap to grid")
    app.drag_plot((2, 0), (2.9, 2.8))
    assert [app.get_source_data("points")[axis][2] for axis in "xy"] == [3, 3]
    app.click_buttons("Undo")
    assert [app.get_source_data("points")[axis][2] for axis in "xy"] == [2, 0]


def test_theme_reaches_plot_and_survives_reload(app):
    assert min(next(iter(read_underlay_colors(app)))) > 200
    app.click_buttons("Light or dark theme")
    assert max(next(iter(read_underlay_colors(app)))) < 60
    app.reload()
    assert max(next(iter(read_underlay_colors(app)))) < 60


def test_clicks_on_a_point_add_nothing(app):
    app.load_preset("Li Hang, example 2.1")
    app.click_plot(3, 3)
    app.page.mouse.dblclick(*app.to_screen_position(2, 2))
    app.wait_until_idle()
    assert app.get_source_data("points")["label"] == [1, 1, -1, 1]


def test_point_released_past_the_edge_stays_in_view(app):
    app.load_preset("Li Hang, example 2.1")
    right_edge = app.page.evaluate(f"{PLOT}.x_range.end")
    app.drag_plot((4, 3), (right_edge + 1, 3))
    assert 4 < app.get_source_data("points")["x"][1] < right_edge


def test_arrow_is_whole_on_a_narrow_typed_problem(app):
    app.click_buttons("Problem", "Blank problem")
    app.type_points([(1, 0, 1), (7, 1, -1), (4, 1, -1)])
    app.click_buttons("Finish")
    arrow = app.get_source_data("arrow")
    for axis in "xy":
        start, end = app.page.evaluate(f"[{PLOT}.{axis}_range.start, {PLOT}.{axis}_range.end]")
        assert start < arrow[f"{axis}0"][0] < end
        assert start < arrow[f"{axis}1"][0] < end


@pytest.mark.parametrize("preset", ["Li Hang, example 2.1", "AND", "Five points, from w = (2, −1)"])
def test_no_label_crosses_a_line_or_another_label(app, preset):
    app.load_preset(preset)
    app.click_buttons("Geometry")
    app.toggle_checkbox("Show each update as a vector sum, w + ηyx, with the old line")
    seen_labels = set()
    for _ in range(7):
        app.click_buttons("Next update")
        picture = read_picture(app)
        labels = [text for text in picture.texts if text.role == "label"]
        lines = [path.vertices for path in picture.paths if path.stroke != "none" and path.width > 1]
        for label in labels:
            seen_labels.add(label.text)
            assert not any(map(label.contains_any, lines)), label.text
        for first, second in combinations(labels, 2):
            overlap = np.minimum(first.upper_right, second.upper_right) - np.maximum(
                first.lower_left, second.lower_left
            )
            assert overlap.min() <= 0, (first.text, second.text)
    assert {"old line", "old w", "ηyx", "1"} <= seen_labels


def test_legend_status_and_notes_lie_outside_the_plot(app):
    app.generate_points("Overlapping", 10_000)
    app.click_buttons("Finish")
    app.expect_text(".status-badge", "Did not converge")
    app.expect_text(".notes", "No line can separate")
    plot_box = app.page.locator(".plot").bounding_box()
    for selector in (".legend", ".status-badge"):
        box = app.page.locator(selector).bounding_box()
        assert box["y"] + box["height"] <= plot_box["y"]
    assert app.page.locator(".notes").bounding_box()["x"] >= plot_box["x"] + plot_box["width"]


def test_playback_does_not_repaint_the_points(open_app):
    app = open_app(motion="no-preference")
    app.click_buttons("Overlapping")
    app.get_field("Speed").fill("5")
    app.wait_for_frames(30)
    counts = app.page.evaluate(
        f"""async () => {{
            const view = {PLOT_VIEW}, counts = [0, 0]
            ;['_paint_primary', '_paint_overlays'].forEach((name, index) => {{
                const paint = view[name].bind(view)
                view[name] = context => {{ counts[index]++; paint(context) }}
            }})
            while (counts[1] < 30) await new Promise(requestAnimationFrame)
            return counts
        }}"""
    )
    assert counts[0] == 0


@pytest.mark.parametrize(("point_count", "marker_size"), [(40, 11), (2000, 4)], ids=["stroked", "copied"])
def test_a_ring_is_painted_around_each_misclassified_point(app, point_count, marker_size):
    app.generate_points("Overlapping", point_count)
    app.click_buttons("Reset")
    rings = app.get_source_data("rings")
    assert (len(rings["x"]) > 60) == (point_count > 60)
    alphas = app.page.evaluate(
        f"""([rings, radius]) => {{
            const view = {PLOT_VIEW}, context = view.canvas_view.overlays.ctx
            return rings.x.map((x, index) => {{
                const [left, top] = [view.frame.x_scale.compute(x) + radius, view.frame.y_scale.compute(rings.y[index])]
                return Math.max(...context.getImageData(left - 0.5, top + 0.5, 3, 1).data.filter((_, channel) => channel % 4 === 3))
            }})
        }}""",
        [rings, 0.675 * marker_size + 2.5],
    )
    assert min(alphas) > 70
