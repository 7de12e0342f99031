"""Present mode: steps in parts, and the panels that lessons need."""

import pytest

from perceptron_app.lessons.loader import get_builtin_lessons


@pytest.fixture
def presenter(app):
    """After step 2 of Li Hang's example, w = (3, 3) and b = 1. Point 3 is next, and wrong."""
    app.load_preset("Li Hang, example 2.1")
    app.click_buttons("Trace", "Step", "Step", "Present")
    app.toggle_checkbox("In parts")
    return app


def press_and_read(app, key, part_number):
    app.press_keys(key)
    app.page.locator(f".app[data-revealed='{part_number}']").wait_for()
    return app.get_text(".step-description")


def test_step_is_revealed_in_four_parts(presenter):
    point = "Step 3 Point 3 is x = (1, 1), y = −1 ."
    score = f"{point} Its score is z = 3×1 + 3×1 + 1 = 7"
    for part_number, expected in enumerate([point, score, f"{score}, so it predicts +1. Wrong"], 1):
        assert press_and_read(presenter, "PageDown", part_number) == expected
        assert (presenter.get_weights(), presenter.get_source_data("rings")["x"]) == ([3, 3, 1], [])
        assert presenter.page.locator(".trace tbody tr:visible").count() == 2
    assert press_and_read(presenter, "PageDown", 0).endswith("= (2, 2) and b ← 1 + 1×(−1) = 0.")
    assert (presenter.get_weights(), presenter.get_source_data("rings")["x"]) == ([2, 2, 0], [1])


def test_back_hides_the_latest_part(presenter):
    expected = presenter.get_view_state()
    point = press_and_read(presenter, "PageDown", 1)
    press_and_read(presenter, "PageDown", 2)
    assert press_and_read(presenter, "PageUp", 1) == point
    press_and_read(presenter, "PageUp", 0)
    assert presenter.get_view_state() == expected


def test_quick_presses_all_count(presenter):
    presenter.press_keys(*["PageDown"] * (4 + 3 + 3))  # one update, and two steps that are right
    presenter.expect_text("[data-count=steps]", "5")
    assert press_and_read(presenter, "PageDown", 1).startswith("Step 6")


def test_leaving_restores_whole_steps(presenter):
    press_and_read(presenter, "PageDown", 1)
    assert press_and_read(presenter, "Escape", 0).startswith("Step 2")
    presenter.click_buttons("Step")
    assert presenter.get_weights() == [2, 2, 0]


def test_current_trace_row_stays_in_view(app):
    app.load_preset("AND")
    app.click_buttons("Trace")
    app.seek_step(14)
    app.click_buttons("Present")
    row, container = (
        app.page.locator(each).bounding_box() for each in (".trace [aria-current]", "[data-follow-step]")
    )
    assert container["y"] <= row["y"] <= container["y"] + container["height"] - row["height"]


def test_every_lesson_step_keeps_its_panel(app):
    app.click_buttons("Present")
    for name, lesson in get_builtin_lessons().items():
        for index, step in lesson.steps.items():
            app.page.evaluate("hash => location.hash = hash", f"lesson={name}&part={index}")
            app.expect_text(".lesson", step.title)
            app.wait_until_idle()
            assert app.page.locator(".panel").is_visible(), step.title
            assert app.find_clipped_elements(".equation, .wide-content, .panel, .sidebar") == [], step.title


def test_parts_follow_a_change_of_page(presenter):
    for page in ("network", "perceptron"):
        presenter.page.evaluate("page => location.hash = `page=${page}`", page)
        presenter.page.locator(f".app[data-page={page}]").wait_for()
        if page == "network":
            presenter.press_keys("p", "p")  # where the checkbox is hidden
    assert press_and_read(presenter, "PageDown", 1).startswith("Step 3")


def test_neuron_shows_the_point_in_question_without_its_score(presenter):
    presenter.click_buttons("Geometry")
    press_and_read(presenter, "PageDown", 1)
    presenter.expect_text(".diagram figcaption", "Point 3")
    score = presenter.page.locator(".diagram [data-part='2']")
    assert (score.text_content(), score.is_visible()) == ("7", False)
    press_and_read(presenter, "PageDown", 2)
    assert score.is_visible()
