"""Published problems, typed and stepped through as a student would."""

import csv
import io

import pytest

LI_HANG = [(3, 3, "+1"), (4, 3, 1), (1, 1, "−1")]
LI_HANG_UPDATES = [[3, 3, 1], [2, 2, 0], [1, 1, -1], [0, 0, -2], [3, 3, -1], [2, 2, -2], [1, 1, -3]]


def test_typed_li_hang_problem_matches_published_updates(app):
    app.click_buttons("Problem", "Blank problem")
    app.type_points(LI_HANG)
    for point, weights in zip([1, 3, 3, 3, 1, 3, 3], LI_HANG_UPDATES, strict=True):
        app.click_buttons("Next update")
        assert app.get_weights() == weights
        app.expect_text(".step-description", f"Point {point} is")
        if weights[0] == 0:
            app.expect_text(".notes", "no line")
            assert app.get_source_data("boundary")["x"] == app.get_source_data("arrow")["x0"] == []
    app.expect_text(".status-badge", "Converged after 7 updates")


def test_li_hang_mistake_bound_is_117(app):
    app.load_preset("Li Hang, example 2.1")
    app.click_buttons("Convergence")
    assert app.get_text("[data-value=bound]") == "117"


def test_clicked_order_matches_li_hang_alternative(app):
    app.load_preset("Li Hang, example 2.1")
    app.click_buttons("Rule")
    app.select_option("Order", "You choose")
    for point in [1, 3, 3, 3, 2, 3, 3, 3, 1, 3, 3]:
        app.click_plot(*LI_HANG[point - 1][:2])
    assert app.get_weights() == [2, 1, -5]
    app.expect_text(".status-badge", "Converged")


def test_mit_result_depends_on_row_order(app):
    app.load_preset("MIT, no bias, third point (−1, 1.5)")
    app.click_buttons("Finish")
    assert (app.get_weights(), app.get_counter("updates")) == ([-2, 0.5, 0], 2)
    app.click_buttons("Move point 1 down", "Move point 2 down", "Finish")
    assert (app.get_weights(), app.get_counter("updates")) == ([-1, 0, 0], 1)
    app.expect_text(".equations", "x₁ = 0")
    assert app.get_source_data("boundary")["x"] == pytest.approx([0, 0])


def test_and_gate_update_count_depends_on_tie_rule(app):
    app.load_preset("AND")
    app.fill_field("Learning rate η", "1/10")
    app.click_buttons("Finish")
    assert (app.get_weights(), app.get_counter("updates")) == ([0.3, 0.2, -0.4], 18)
    app.click_buttons("Rule")
    for rule, updates in [("predicts −1", 10), ("predicts +1", 11)]:
        app.select_option("A point with z = 0", rule)
        app.click_buttons("Finish")
        assert app.get_counter("updates") == updates


def test_xor_shows_inseparability_proof_and_cycle(app):
    app.load_preset("XOR")
    app.click_buttons("No line can separate these points. Why?")
    app.expect_text(
        "#separability-result", "The point (0.5, 0.5) is a weighted average of the +1 points 2, 3"
    )
    app.expect_text("#separability-result", "(0, 0; 0) → (0, 0; −1) → (0, 1; 0) → (1, 1; 1) → (0, 0; 0)")


def test_xor_shows_averaged_weights_and_loss(app):
    app.load_preset("XOR")
    app.click_buttons("Compare")
    for label in ("Pocket", "Averaged", "Perceptron loss"):
        app.toggle_checkbox(label)
    app.click_buttons("Step", "Step", "Step")
    app.expect_text("#variant-table", "(1/3, 2/3)")
    app.expect_text("#loss", "the total rose from 1 to 4")


def test_invalid_cells_are_named_and_change_nothing(app):
    app.click_buttons("Problem", "Blank problem")
    app.paste_text(app.get_field("New point, x₁"), "x\ty\tlabel\r\n3\t3\t-1\r\n5\t3\t1\r\n")
    app.fill_field("Point 2, x₂", "three")
    app.expect_text(".toast", "Point 2, x₂: “three” is not a number")
    app.paste_text(app.get_field("New point, x₁"), "1\t1\t1\n2\t2\t7")
    app.expect_text(".toast", "Point 4, y")
    assert app.get_source_data("points")["x"] == [3, 5]


def test_maximum_margin_strip_is_described(app):
    app.click_buttons("Problem", "Blank problem")
    app.type_points([(3, 3, -1), (5, 3, 1)])
    app.click_buttons("Convergence")
    app.toggle_checkbox("Draw the maximum margin (SVM)")
    app.expect_text("#separability-result", "margin is 1 on each side of x₁ = 4")


def test_trace_follows_player(app):
    app.load_preset("Li Hang, example 2.1")
    app.click_buttons("Trace", "Step", "Step", "Step")
    assert app.get_text(".trace [aria-current]") == "3 1 3 (1, 1) −1 7 +1 (−1, −1); −1 (2, 2) 0"


def test_trace_row_click_seeks(app):
    app.load_preset("Li Hang, example 2.1")
    app.click_buttons("Trace")
    app.page.locator("[data-step='9']").click()
    app.wait_until_idle()
    assert app.get_weights() == [0, 0, -2]


def test_trace_copies_in_each_format(app):
    app.load_preset("Li Hang, example 2.1")
    app.click_buttons("Trace")
    app.toggle_checkbox("Updates only")
    rows = list(csv.DictReader(io.StringIO(app.copy_to_clipboard("CSV"))))
    assert [[float(row[name]) for name in ("w1", "w2", "b")] for row in rows] == LI_HANG_UPDATES
    assert "| 15 | 5 | 3 | (1, 1) | −1 | 2 | +1 | (−1, −1); −1 | (1, 1) | −3 |" in app.copy_to_clipboard(
        "Markdown"
    )
    assert r"$(1, 1)$ & $-3$ \\" in app.copy_to_clipboard("LaTeX")


def test_trace_and_separability_handle_a_million_steps(app):
    app.generate_points("Overlapping", 100_000)
    app.click_buttons("Trace", "Finish")
    assert app.get_text(".trace [aria-current]").startswith("1000000 10 100000")
    app.get_button("No line can separate these points. Why?").wait_for()


def test_experiment_mean_is_below_bound(app):
    app.load_preset("Li Hang, example 2.1")
    app.click_buttons("Convergence", "Experiments", "Over random orders")
    app.expect_text(".histogram", "bound 117")
    assert 4 <= float(app.get_text("[data-value=mean]")) <= 117


def test_long_experiment_can_be_cancelled(app):
    app.generate_points("Overlapping", 100_000)
    app.click_buttons("Convergence", "Experiments", "Over random starts", "Cancel")
    assert app.page.locator(".job, .histogram").count() == 0
