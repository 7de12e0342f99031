"""The Lessons tab."""

import pytest


@pytest.fixture
def question(open_app):
    """The second step, which asks for z = 4."""
    app = open_app(fragment="page=lessons")
    app.click_buttons("Continue the lesson")
    return app


def count_solved_steps(app):
    return app.page.locator(".contents .solved").count()


def test_goal_is_checked(app):
    app.open_tab("Lessons")
    app.click_buttons("Check")
    app.expect_text("#feedback", "still ringed")
    assert count_solved_steps(app) == 0
    app.click_buttons("Finish", "Check")
    assert count_solved_steps(app) == 1


def test_common_error_gets_hint_and_correct_answer_passes(question):
    question.fill_field("z", "5")
    question.expect_text("#feedback", "bias was left out")
    question.fill_field("z", "z ≈ 4")
    question.expect_text("#feedback", "Right")


def test_typed_answer_survives_rerender(question):
    question.get_field("z").fill("12")
    question.click_plot(1, 3)
    question.expect_text("#answer-note", "You have changed the scene")
    assert question.get_field("z").input_value() == "12"


def test_new_numbers_clear_typed_answer(question):
    question.fill_field("z", "5")
    question.click_buttons("New numbers")
    assert question.get_field("z").input_value() == ""


def test_each_number_of_an_answer_has_its_own_field(question):
    question.page.locator(".lesson summary").click()
    question.click_buttons("From weights to a line")
    question.get_field("Slope").fill("1.5")
    question.fill_field("Intercept", "1")
    question.expect_text("#feedback", "✗")
    question.fill_field("Intercept", "2")
    question.expect_text("#feedback", "Right")


def test_new_numbers_survive_reload(question):
    first_task = question.get_text("#task")
    question.click_buttons("New numbers")
    new_task = question.get_text("#task")
    question.reload()
    assert question.get_text("#task") == new_task != first_task


def test_reload_of_untouched_question_reports_no_change(question):
    question.reload()
    assert "You have changed the scene" not in question.get_text(".lesson")
    assert question.get_field("z").is_visible()


def test_solved_steps_stay_solved_after_reload(app):
    app.open_tab("Lessons")
    app.click_buttons("Finish", "Check", "Continue the lesson")
    app.fill_field("z", "4")
    app.reload()
    assert count_solved_steps(app) == 2
    assert app.get_text("#feedback").startswith("✓")


def test_progress_of_release_0_1_is_read(app):
    app.page.evaluate(
        """localStorage['perceptron-lab-progress'] = JSON.stringify(
            {solved: ['1-one-line/A machine that learns from its mistakes'], place: {lesson: '1-one-line', part: 1, draw: 0}})"""
    )
    app.open_tab("Lessons")
    assert count_solved_steps(app) == 1
    assert app.get_field("z").is_visible()


def test_lesson_and_perceptron_page_keep_separate_state(app):
    app.click_buttons("Step")
    expected = app.get_view_state()
    app.open_tab("Lessons")
    app.click_buttons("Finish", "Continue the lesson", "New numbers")
    task = app.get_text("#task")
    app.reload()
    app.open_tab("Perceptron")
    assert app.get_view_state() == expected
    app.open_tab("Lessons")
    assert app.get_text("#task") == task
