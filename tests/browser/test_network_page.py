"""The Network page."""

import re

import numpy as np
import pytest

from tests.support.browser import PLOT_VIEW, parse_number
from tests.support.picture import read_picture, read_underlay_colors


@pytest.fixture
def network(app):
    app.open_tab("Network")
    return app


def seek_epoch(app, epoch):
    app.get_field("Position in the run").fill(str(epoch))
    app.expect_text("[data-count=epoch]", f"{epoch:,}")
    app.wait_until_idle()


def get_entries(app, name):
    return [
        field.input_value()
        for field in app.page.get_by_role("group", name=name, exact=True).locator("input").all()
    ]


def test_network_learns_circles(network):
    seek_epoch(network, 1500)
    assert network.get_counter("errors") == len(network.get_source_data("rings")["x"]) == 0


def test_seek_and_reload_reproduce_weights(network):
    seek_epoch(network, 30)
    expected = get_entries(network, "W₁")
    seek_epoch(network, 1500)
    seek_epoch(network, 30)
    assert get_entries(network, "W₁") == expected
    network.reload()
    assert get_entries(network, "W₁") == expected


def test_diagram_has_one_map_per_unit(network):
    assert network.page.locator(".unit canvas").count() == 2 + 4 + 2 + 1


def test_xor_is_copied_from_perceptron_page_and_learned(app):
    app.click_buttons("XOR", "Try a network")
    assert app.get_source_data("points")["label"] == [-1, 1, 1, -1]
    seek_epoch(app, 600)
    assert app.get_counter("errors") == 0


def test_hidden_page_survives_reload(app):
    app.click_buttons("XOR", "Try a network")
    seek_epoch(app, 600)
    app.open_tab("Perceptron")
    app.click_buttons("AND")
    app.reload()
    app.open_tab("Network")
    assert app.get_counter("epoch") == 600


def test_collapsed_layer_matches_drawn_boundary(network):
    network.click_buttons("Examples", "No activation", "Two clouds")
    seek_epoch(network, 20)
    w1, w2, b = map(
        float,
        re.findall(r"-?[0-9]+(?:\.[0-9]+)?", network.get_text("[data-value=collapsed]").replace("−", "-")),
    )
    (contour,) = [path for path in read_picture(network).paths if path.width == 2.2]
    assert np.abs(contour.vertices @ [w1, w2] + b).max() < 0.01


def test_tanh_network_does_not_collapse(network):
    network.click_buttons("Examples", "No activation")
    network.select_option("Activation", "tanh")
    network.expect_text("#collapse", "do not multiply out")


def test_step_subtracts_displayed_gradient(network):
    network.click_buttons("Examples", "XOR by hand")
    network.select_option("Activation", "Sigmoid")
    network.click_buttons("Settings")
    network.fill_field("Learning rate η", 1)
    network.click_buttons("Diagram")
    initial_W = np.array(list(map(parse_number, get_entries(network, "W₁"))))
    gradient_cells = network.page.get_by_role("group", name="∂L/∂W₁", exact=True).locator(".entries > span")
    gradient = np.array(list(map(parse_number, gradient_cells.all_inner_texts())))
    network.click_buttons("Step")
    W = list(map(parse_number, get_entries(network, "W₁")))
    assert (initial_W[2:].tolist(), W[2:]) == ([-1, -1], [-0.992, -0.992])
    np.testing.assert_allclose(W, initial_W - gradient, atol=0.001)  # W is printed with three decimals


def test_typed_weights_survive_activation_rate_and_reset(network):
    network.fill_field("Layer 1, W row 1 column 1", 2.5)
    expected = get_entries(network, "W₁")
    assert expected[0] == "2.5"
    network.select_option("Activation", "ReLU")
    assert get_entries(network, "W₁") == expected
    network.click_buttons("Settings")
    network.fill_field("Learning rate η", 0.2)
    network.click_buttons("Diagram")
    assert get_entries(network, "W₁") == expected
    network.click_buttons("Step")
    assert get_entries(network, "W₁") != expected
    network.click_buttons("Reset")
    assert get_entries(network, "W₁") == expected


def test_edited_weight_changes_predictions(network):
    network.click_buttons("Examples", "XOR by hand")
    assert (network.get_counter("errors"), get_entries(network, "b₁")) == (0, ["−0.5", "1.5"])
    network.fill_field("Layer 1, b 2", 2.5)  # NAND now fires everywhere, which leaves OR
    assert network.get_source_data("rings") == {"x": [1], "y": [1]}
    network.click_buttons("Undo")
    assert network.get_counter("errors") == 0


@pytest.mark.parametrize("example", ["A hard threshold", "All-zero start"])
def test_zero_gradient_leaves_hidden_weights_unchanged(network, example):
    network.click_buttons("Examples", example)
    expected = get_entries(network, "W₁")
    seek_epoch(network, 50)
    assert get_entries(network, "W₁") == expected
    assert network.get_text("[data-value=gradient]") == "0"


def test_dead_relu_units_are_marked(network):
    network.click_buttons("Examples", "A dead ReLU")
    assert network.page.locator(".unit.dead").count() == 2


def test_saturated_sigmoid_has_vanishing_gradient(network):
    network.click_buttons("Examples", "A saturated sigmoid")
    seek_epoch(network, 20)
    first, *_, last = map(parse_number, network.page.locator("[data-value=gradient]").all_inner_texts())
    assert first < last / 1000


def test_divergence_stops_player_without_nan(network):
    network.click_buttons("Examples", "Too large a rate", "Play")
    network.expect_text(".status-badge", "Training diverged")
    assert network.get_button("Play").is_visible()
    assert not re.search(r"\b(nan|inf|infinity)\b", network.get_text(".app"), re.IGNORECASE)


def test_hover_highlights_point_in_hidden_space(network):
    network.click_buttons("Hidden space")
    seek_epoch(network, 100)
    points = network.get_source_data("points")
    row = points["x"].index(max(points["x"]))  # it has no close neighbour
    network.hover_plot(points["x"][row], points["y"][row])
    assert network.page.locator(".highlight-ring").get_attribute("visibility") == "visible"
    assert network.page.locator(f"[data-highlight-group=point-{row}].highlighted").count() == 1


def test_test_data_has_its_own_loss_curve(network):
    network.click_buttons("Data")
    network.select_option("Hold out for testing", "30%")
    seek_epoch(network, 100)
    network.expect_text(".test-summary", "in 74")
    assert network.page.locator(".readouts polyline").count() == 2


def test_plot_is_at_least_550_pixels_each_way(network):
    size = network.page.evaluate(f"[{PLOT_VIEW}.frame.bbox.width, {PLOT_VIEW}.frame.bbox.height]")
    assert min(size) >= 550


def get_share_of_two_shades(app):
    return sum(list(read_underlay_colors(app).values())[:2])


def test_discretised_output_has_two_shades(network):
    seek_epoch(network, 60)
    assert get_share_of_two_shades(network) < 0.5
    network.toggle_checkbox("Discretise")
    assert get_share_of_two_shades(network) > 0.97  # the rest is the axes and the edge between the two


def test_pointing_at_a_unit_shows_it_on_the_plot(network):
    network.get_field("Layer 1, unit 3").hover()
    network.expect_text(".color-scale", "Output of layer 1, unit 3")
    network.get_button("Play").hover()
    network.expect_text(".color-scale", "Probability of +1")


def test_mazur_example_is_stepped_and_checked(network):
    network.click_buttons("Examples", "Mazur’s backpropagation", "Step")
    network.expect_text(".step-description", "z₁[1] = 0.15×0.05 + 0.2×0.1 + 0.35 = 0.3775")
    network.click_buttons("Check my work")
    network.get_field("Your values").fill("L = 0.2984\ndelta2[1] = 0.7414")
    network.click_buttons("Check")
    network.expect_text("#work-result", "The first wrong value is δ₂[1]")
    network.expect_text(".step-description", "0.138498562")


def test_click_chooses_the_point_to_backpropagate(network):
    network.click_buttons("XOR", "Backprop")
    network.page.locator(".point-picker g").nth(2).click()
    network.wait_until_idle()
    assert [network.get_field(label).input_value() for label in ("Point number", "x 1", "x 2")] == [
        "4",
        "1",
        "1",
    ]


def test_saved_picture_names_the_test_points(network):
    assert "test data" in network.download_file("SVG").read_text(encoding="utf-8")


def test_run_is_saved_as_gif_and_offline_html(network, open_app, tmp_path):
    seek_epoch(network, 4)
    expected_loss = network.get_text("[data-count=loss]")
    assert (
        network.download_file("Animated GIF").read_bytes().count(b"\x21\xf9\x04") >= 5
    )  # one for each image
    path = network.download_file("HTML file that plays offline").copy(tmp_path / "run.html")
    recording = open_app(path.as_uri())
    recording.click_buttons("Finish")
    assert (recording.get_counter("epoch"), recording.get_text("[data-count=loss]")) == (4, expected_loss)
    assert len(read_underlay_colors(recording)) > 5
