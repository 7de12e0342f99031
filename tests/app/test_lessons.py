"""The built-in lessons, solved as a learner would."""

import re

import numpy as np
import pytest

from perceptron_app.lessons.loader import check_step, get_builtin_lessons
from perceptron_app.lessons.random_questions import randomize_scene
from tests.support.client import Client, extract_text

STEPS = {
    (name, index): step
    for name, lesson in get_builtin_lessons().items()
    for index, step in lesson.steps.items()
}
EXPECTED_ANSWERS = {
    "The score and its sign": ["4"],
    "From weights to a line": ["3/2", "2"],
    "With one input, a point": ["1.5"],
    "From score to distance": ["3"],
    "The rule": ["−1", "1.5", "-1/2"],
    "A whole run": ["7"],
    "Why it has to stop": ["117"],
    "The maximum margin (SVM)": ["1.414"],
    "Adaline": ["0.6", "0.8", "-0.2"],
    "A layer by hand": ["1", "1"],
    "A common mistake: rows and columns": ["5", "-6"],
    "Two layers are one": ["1", "7", "2"],
    "The ReLU": ["0", "0"],
    "One sigmoid unit": ["0.375", "0.5"],
    "Back to the input": ["-5", "4"],
    "The outer product": ["-2", "-1", "6", "3"],
    "The gradient of the bias": ["2", "0"],
    "The same rule": ["-7"],
    "Count the mistakes": ["2", "0", "5"],
    "The kernel trick": ["25"],
    "Forward, unit by unit": ["3", "0"],
    "The output's δ": ["3"],
    "A weight's gradient": ["9", "0"],
    "Back through a hidden layer": ["6", "0"],
    "The update": ["1.94", "0.88", "1", "-2"],
    "Two outputs, and sigmoids": ["0.00877", "0.00995"],
}


def parametrize_steps(key):
    return pytest.mark.parametrize(
        "position", [each for each, step in STEPS.items() if getattr(step, key)], ids=str
    )


def open_lesson(position, **args):
    if isinstance(position, str):
        position = next(each for each, step in STEPS.items() if step.title == position)
    return Client().act("lesson", lesson=position[0], part=position[1], **args)


def get_feedback(client):
    return extract_text(re.search(r'id="feedback">(.*?)(</p>|</div>)', client.slots["sidebar"], re.DOTALL)[1])


def format_answer(values):
    return [f"{value:.4g}" for value in np.asarray(values, float).ravel()]


@parametrize_steps("title")
def test_step_passes_the_startup_check(position):
    assert check_step(STEPS[position])


@parametrize_steps("title")
def test_step_shows_no_placeholder_or_markdown(position):
    assert re.findall(r"\{\w+\}|\*\*", open_lesson(position).get_text("sidebar")) == []


@parametrize_steps("choices")
def test_each_choice_gets_its_mark_and_reason(position):
    client = open_lesson(position)
    for index, choice in enumerate(STEPS[position].choices):
        assert get_feedback(client.act("pick", index=index)) == f"{'✓' if choice.right else '✗'} {choice.why}"


@parametrize_steps("quantity")
def test_only_the_expected_answer_is_accepted(position):
    client, values = open_lesson(position), EXPECTED_ANSWERS[STEPS[position].title]
    assert client.slots["sidebar"].count('name="values"') == len(values)
    assert get_feedback(client.act("answer", values=["100", *values[1:]])).startswith("✗")
    assert get_feedback(client.act("answer", values=values)) == "✓ Right."


@parametrize_steps("goal")
def test_goal_is_not_met_untouched(position):
    assert get_feedback(open_lesson(position).act("check")).startswith("✗")


@parametrize_steps("goal")
def test_show_me_meets_the_goal(position):
    assert get_feedback(open_lesson(position).act("reveal").act("check")) == "✓ Right."


@parametrize_steps("fresh")
def test_new_numbers_are_marked_with_hints_for_common_errors(position):
    step, questions = STEPS[position], set()
    compute_answer = step.get_quantity().compute_answer
    for draw in range(1, 7):
        client = open_lesson(position, draw=draw)
        questions.add(client.slots["sidebar"].split('id="task"')[1])
        answer = compute_answer(randomize_scene(step.initial_scene, draw, compute_answer))
        assert get_feedback(client.act("answer", values=format_answer(answer.expected))) == "✓ Right."
        wrong_answers = [
            each for each in answer.common_errors.values() if not answer.is_close(each, answer.expected)
        ]
        assert wrong_answers
        for values in wrong_answers:
            assert (
                get_feedback(client.act("answer", values=format_answer(values)))[2:] in answer.common_errors
            )
    assert len(questions) > 3


@pytest.mark.parametrize(
    ("title", "values"),
    [
        ("A whole run", ["7 updates"]),
        ("The score and its sign", ["z ≈ 4"]),
        ("The score and its sign", ["z=4"]),
        ("The score and its sign", ["z = 2×3 − 1 − 1 = 4"]),
        ("From weights to a line", ["slope 1.5", "intercept 2"]),
        ("From weights to a line", ["1,5", "2"]),
        ("The rule", ["w₁ = (−1)", "3 / 2", "-0.5."]),
        ("One sigmoid unit", ["0,375", "0,500"]),
    ],
)
def test_box_ignores_names_units_and_punctuation(title, values):
    assert get_feedback(open_lesson(title).act("answer", values=values)) == "✓ Right."


@pytest.mark.parametrize("text", ["0.38", "0.37", "0.4"])
def test_answer_with_too_few_digits_is_told_so(text):
    client = open_lesson("One sigmoid unit").act("answer", values=[text, "0.5"])
    assert "too short" in get_feedback(client)


def test_ignoring_the_first_bias_of_two_layers_is_wrong():
    client = open_lesson("Two layers are one").act("answer", values=["1", "7", "3"])
    assert "bias also passes through W₂" in get_feedback(client)


def test_hint_for_a_changed_w_names_a_button_that_helps():
    client = open_lesson("The bias slides the line").act("start", index=0, value="5")
    assert "Start this step again" in get_feedback(client.act("check"))
    assert client.act("restart").get_weights() == open_lesson("The bias slides the line").get_weights()


@parametrize_steps("quantity")
def test_reload_of_an_untouched_question_is_not_a_change(position):
    link = open_lesson(position).url_fields["scene"]
    assert "changed the scene" not in open_lesson(position).act(
        "open_link", scene=link, in_lesson=True
    ).get_text("sidebar")


def test_changed_scene_is_pointed_out():
    assert "changed the scene" in open_lesson("The score and its sign").act(
        "add", x=1, y=1, label=0
    ).get_text("sidebar")


def test_solved_step_is_solved_after_a_reload():
    solved = open_lesson("A whole run").act("answer", values=["7"]).view["lesson"]["solved"]
    assert get_feedback(open_lesson("A whole run", solved=solved)).startswith("✓")


def test_new_numbers_of_a_solved_step_are_unsolved():
    assert get_feedback(open_lesson("The score and its sign").act("answer", values=["4"]).act("redraw")) == ""


def test_work_in_a_step_survives_a_visit_to_another_page():
    client = open_lesson(("1-one-line", 6)).act("add", x=1, y=1, label=1).act("visit", name="layer")
    assert client.act("lesson", lesson="1-one-line", part=6).points["training"].tolist() == [[1, 1, 1]]


def test_progress_stored_under_a_previous_title_is_kept():
    client = open_lesson("A layer by hand", solved=["4-layers/Exercise 4: a layer by hand"])
    assert get_feedback(client).startswith("✓")


def test_no_title_refers_to_a_numbered_exercise():
    assert [step.title for step in STEPS.values() if "Exercise" in step.title] == []
