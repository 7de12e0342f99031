"""Homework from end to end: the textbook's notation, Check my work, and practice mode."""

import pytest


@pytest.fixture
def li_hang(app):
    app.load_preset("Li Hang, example 2.1")
    return app


def test_and_with_a_fixed_threshold_gives_the_textbook_answer(app):
    app.click_buttons("Problem")
    app.select_option("My textbook", "Negnevitsky")
    app.click_buttons("Blank problem")
    app.type_points([(0, 0, 0), (0, 1, 0), (1, 0, 0), (1, 1, 1)])
    for label, value in [("Start w₁", 0.3), ("Start w₂", -0.1), ("Start θ", 0.2), ("Learning rate η", 0.1)]:
        app.fill_field(label, value)
    app.reload()
    app.click_buttons("Finish")
    assert app.get_text(".weights") == "w = (0.1, 0.1) θ = 0.2 (fixed)"


def test_typed_work_gets_its_first_wrong_step(li_hang):
    li_hang.click_buttons("Trace", "Check my work")
    li_hang.get_field("Your rows").fill("3 3 1\n3 3 1\n2 2 1")
    li_hang.click_buttons("Check")
    li_hang.expect_text("#work-result", "Step 3: b was not updated")
    li_hang.click_buttons("Show step 3")
    assert li_hang.get_weights() == [2, 2, 0]


def test_unchecked_work_survives_a_step(li_hang):
    li_hang.click_buttons("Trace", "Check my work")
    li_hang.get_field("Your rows").fill("3 3 1")
    li_hang.click_buttons("Step")
    assert li_hang.get_field("Your rows").input_value() == "3 3 1"


def test_trace_pasted_on_the_page_is_checked_and_keeps_the_problem(li_hang):
    li_hang.click_buttons("Trace")
    li_hang.paste_text(li_hang.page.locator("body"), "w1\tw2\tb\n3\t3\t1\n2\t2\t0\n")
    li_hang.expect_text("#work-result", "Right so far: 2 updates")
    assert li_hang.get_source_data("points")["x"] == [3, 4, 1]
    assert li_hang.get_field("Your rows").input_value().startswith("w1\tw2")


def test_practice_advances_by_answers_only(li_hang):
    li_hang.click_buttons("Trace", "Practice")
    li_hang.press_keys("f", "ArrowRight")
    assert li_hang.get_counter("steps") == 0
    li_hang.get_field("New w₁").click()
    li_hang.press_keys("3", "Tab", "3", "Tab", "1", "Enter")
    li_hang.expect_text("#practice-question", "Step 2.")
    li_hang.press_keys("3", "Tab", "3", "Tab", "1", "Enter")
    li_hang.expect_text("#practice-question", "Step 3.")


def test_multiclass_problem_can_be_typed_and_traced(app):
    app.open_tab("Layer")
    app.click_buttons("Multiclass", "Problem", "Blank problem")
    app.type_points([(2, 0, "A"), (0, 2, "B"), (-2, -2, "C")])
    app.click_buttons("Trace", "Step")
    app.expect_text(".trace [aria-current]", "A: (2, 0; 1), B: (−2, 0; −1)")
