"""The Layer page, with the lesson's exercises done through it."""

from itertools import pairwise

import numpy as np
import pytest

from tests.support.browser import PHONE_OPTIONS, parse_number
from tests.support.picture import read_underlay_colors


@pytest.fixture
def layer(app):
    app.open_tab("Layer")
    return app


def get_matrix(app, name, tag="span"):
    cells = app.page.get_by_role("group", name=name, exact=True).locator(f".entries {tag}").all_inner_texts()
    return list(map(parse_number, cells))


def fill_layer(app, W, b, x):
    app.select_option("Inputs", str(len(x)))
    app.select_option("Outputs", str(len(b)))
    for (i, j), value in np.ndenumerate(W):
        app.fill_field(f"W row {i + 1} column {j + 1}", value)
    for name, values in (("b", b), ("x", x)):
        for i, value in enumerate(values):
            app.fill_field(f"{name} {i + 1}", value)


def test_typed_layer_shows_output_and_shapes(layer):
    fill_layer(layer, [[1, -1, 2], [0, 3, 1]], [2, -1], [2, 1, -1])
    assert get_matrix(layer, "z") == [1, 1]
    assert layer.page.locator(".equation .name").all_inner_texts() == [
        "W 2×3",
        "x 3×1",
        "b 2×1",
        "z 2×1",
        "φ(z) 2×1",
    ]


def test_hover_shows_the_sum_of_a_row(layer):
    layer.click_buttons("Three inputs, two outputs")
    layer.page.locator(".result [data-highlight-group=row-1]").first.hover()
    assert "z₂ = 0×2 + 3×1 + 1×(−1) + (−1) = 1" in layer.get_text(".step-description")
    assert layer.page.locator("input.highlighted").count() == 4


def test_layer_copies_as_latex_and_numpy(layer):
    layer.click_buttons("Three inputs, two outputs")
    assert r"W = \begin{bmatrix} 1 & -1 & 2 \\ 0 & 3 & 1 \end{bmatrix}" in layer.copy_to_clipboard("LaTeX")
    namespace = {}
    exec(layer.copy_to_clipboard("NumPy"), namespace)
    assert (namespace["W"] @ namespace["x"] + namespace["b"]).tolist() == namespace["z"].tolist() == [1, 1]


def test_absorbed_bias_keeps_output(layer):
    layer.click_buttons("Three inputs, two outputs")
    layer.toggle_checkbox("Absorb the bias into W")
    layer.expect_text(".equation", "[W b] 2×4")
    assert get_matrix(layer, "z") == [1, 1]


def test_sigmoid_unit_gradients_match_formula(layer):
    layer.click_buttons("One sigmoid unit", "Backward")
    layer.fill_field("b 1", 0)
    layer.click_buttons("Finish")
    slope = np.exp(-1) / (1 + np.exp(-1)) ** 2  # z = 1
    for name, expected in [("W", [1.5 * slope, 2 * slope]), ("x", [2 * slope, -slope]), ("b", [slope])]:
        for tag in ("b", "small"):
            assert get_matrix(layer, f"∂L/∂{name}", tag) == pytest.approx(expected, abs=1e-4)


def test_inactive_relu_passes_no_gradient(layer):
    layer.click_buttons("A ReLU at z = −0.4")
    assert layer.get_text(".slopes tbody") == "1 −0.4 0 0 off: no gradient passes"
    layer.expect_text("#figures", "0.5")


def test_gradient_check_at_relu_corner_is_explained(layer):
    layer.click_buttons("A ReLU at z = −0.4")
    fill_layer(layer, [[0.1, 0.2]], [-0.3], [1, 1])
    layer.click_buttons("Backward", "Finish")
    assert (get_matrix(layer, "∂L/∂b", "b"), get_matrix(layer, "∂L/∂b", "small")) == ([0], [0.5])
    layer.expect_text(".callout", "neither is a mistake")


def test_weight_gradient_builds_row_by_row(layer):
    layer.click_buttons("Three inputs, two outputs", "Backward")
    layer.select_option("Loss", "Squared error")
    layer.click_buttons(*["Step"] * 7)
    assert get_matrix(layer, "∂L/∂W", "b") == [0, 0, 0]
    layer.click_buttons("Step")
    assert get_matrix(layer, "∂L/∂W", "b") == [0, 0, 0, -2, -1, 1]


def test_gradient_step_lowers_loss(layer):
    layer.click_buttons("Three inputs, two outputs", "Backward")
    layer.select_option("Loss", "Squared error")
    layer.click_buttons("Finish", "Take a gradient step")
    layer.expect_text("[data-value=descent]", "L fell from 0.5 to 0.045")


def test_typing_shows_at_once_and_is_one_undo_step(layer):
    layer.get_field("b 1").click()
    layer.page.keyboard.type("-12.5")
    layer.wait_until_idle()
    assert get_matrix(layer, "z")[0] == -8.5
    layer.click_buttons("Undo")
    assert get_matrix(layer, "z") == [3, -1, 1]


def test_dragged_input_and_entry_update_output_and_survive_reload(layer):
    layer.drag_plot((2, 1), (-1, 2))
    assert get_matrix(layer, "z") == [2, 3, -6]
    box = layer.get_field("b 2").bounding_box()
    layer.page.mouse.move(box["x"] + 5, box["y"] + 5)
    layer.page.mouse.down()
    layer.page.mouse.move(box["x"] + 36, box["y"] + 5, steps=4)
    layer.page.mouse.up()
    layer.wait_until_idle()
    assert get_matrix(layer, "z")[1] == 3.5
    assert len(layer.get_source_data("arrow")["x0"]) == 3
    layer.reload()
    assert get_matrix(layer, "z") == [2, 3.5, -6]


def test_six_classes_have_six_regions_and_arrows(layer):
    layer.click_buttons("Multiclass", "6 classes", "Finish")
    layer.expect_text(".status-badge", "Converged")
    assert len(layer.get_source_data("arrow")["x0"]) == 6
    assert sum(share > 0.02 for share in read_underlay_colors(layer).values()) == 6


def test_clicks_cycle_through_classes(layer):
    layer.click_buttons("Multiclass", "6 classes")
    for x in range(3):
        layer.click_plot(x, 0)
    assert layer.get_source_data("points")["label"][-3:] == [0, 1, 2]


def test_multiclass_errors_match_printed_rows(layer):
    layer.click_buttons("Multiclass", "Your data", "Iris", "Finish")
    layer.expect_text(".legend", "virginica")
    layer.expect_text(".status-badge", "Did not converge")  # on the site, Finish continues as a job
    rows = np.array(
        [parse_number(cell) for cell in layer.page.locator(".rows td").all_inner_texts()]
    ).reshape(3, 3)
    points = layer.get_source_data("points")
    predictions = (np.c_[points["x"], points["y"], np.ones(150)] @ rows.T).argmax(axis=1)
    assert (
        layer.get_counter("errors")
        == np.sum(predictions != points["label"])
        == len(layer.get_source_data("rings")["x"])
    )


@pytest.mark.parametrize("options", [{}, PHONE_OPTIONS], ids=["laptop", "phone"])
@pytest.mark.parametrize("size", ["2", "6"])
def test_no_entry_is_cut_off_or_overlaps_another(open_app, options, size):
    app = open_app(fragment="page=layer", **options)
    for label, option in [("Inputs", size), ("Outputs", size), ("Activation", "Sigmoid")]:
        app.select_option(label, option)
    for buttons in (["Backward", "Take a gradient step", "Finish"], ["Forward"]):
        app.click_buttons(*buttons)
        assert app.find_clipped_elements(".entries > *, .equation, .wide-content") == [], buttons


def test_labels_of_equal_outputs_do_not_overlap(layer):
    layer.select_option("Outputs", "6")
    boxes = [text.bounding_box() for text in layer.page.locator(".diagram [data-highlight-group] text").all()]
    edges = sorted((box["x"], box["x"] + box["width"]) for box in boxes)
    assert len(edges) == 6
    assert all(first[1] <= second[0] + 1 for first, second in pairwise(edges))
