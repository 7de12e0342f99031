"""A learner's position in the lessons, and the marking of their work."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from perceptron_app.lessons.answers import find_answer_error
from perceptron_app.lessons.loader import Lessons
from perceptron_app.lessons.random_questions import randomize_scene
from perceptron_app.lessons.step import LessonStep
from perceptron_app.lessons.text import get_placeholders, render_markdown
from perceptron_app.model.scenes.base import Seed
from perceptron_app.pages.page import Services
from perceptron_app.pages.registry import AnyPage
from perceptron_app.runtime.actions import action
from perceptron_app.runtime.protocol import LessonState
from perceptron_app.view.formatting import format_computed
from perceptron_app.view.templating import render_template
from perceptron_core.validation import check_integer


class Position(NamedTuple):
    lesson: str
    part: int


class Attempt:
    """The work on one step. It has a page of its own, so the learner's other work is untouched."""

    def __init__(self, position: Position, step: LessonStep, draw: int, services: Services) -> None:
        self.position, self.step, self.draw = position, step, draw
        self.scene = step.initial_scene
        if draw:
            self.scene = randomize_scene(self.scene, draw, step.get_quantity().compute_answer)
        self.answer = step.get_quantity().compute_answer(self.scene) if step.quantity else None
        self.placeholders = get_placeholders(self.scene)
        self.page = step.create_page(services, self.scene)
        self.feedback = ""
        self.is_solved = self.is_revealed = False


class LessonController:
    def __init__(self, lessons: Lessons, services: Services, show_page: Callable[[AnyPage], None]) -> None:
        self._lessons, self._services, self._show_page = lessons, services, show_page
        self._positions = [
            Position(name, index) for name, lesson in lessons.items() for index in lesson.steps
        ]
        self._solved_keys: set[str] = set()
        self._current_attempt: Attempt | None = None

    @property
    def _attempt(self) -> Attempt:
        if self._current_attempt is None:
            raise ValueError("No lesson is open.")
        return self._current_attempt

    def _get_progress_key(self, position: Position, draw: int = 0) -> str:
        """Not by index, so that progress survives the insertion of a step."""
        step = self._lessons[position.lesson].steps[position.part]
        return f"{position.lesson}/{step.key or step.title}" + (f"#{draw}" if draw else "")

    def get_state(self) -> LessonState:
        return LessonState(*self._attempt.position, self._attempt.draw, sorted(self._solved_keys))

    def render_step(self) -> str:
        attempt, positions = self._attempt, self._positions
        step, position = attempt.step, attempt.position
        lesson, index = self._lessons[position.lesson], positions.index(position)
        texts = {
            name: render_markdown(getattr(step, name), attempt.placeholders)
            for name in ("text", "ask", "then")
        }
        return render_template(
            "lessons/step.html",
            attempt=attempt,
            texts=texts,
            lessons=self._lessons,
            step_number=list(lesson.steps).index(position.part) + 1,
            solved_positions={
                each for each in positions if self._get_progress_key(each) in self._solved_keys
            },
            previous_position=positions[index - 1] if index else None,
            next_position=positions[index + 1] if index + 1 < len(positions) else None,
            answer_columns=np.atleast_1d(attempt.answer.expected).shape[-1] if attempt.answer else 0,
            is_scene_modified=not attempt.scene.has_same_problem(attempt.page.scene),
            can_reveal=not step.choices and position.part not in lesson.unsolved_indices,
        )

    @action("lesson")
    def open_step(
        self, lesson: str = "", part: int = 0, draw: Seed = 0, solved: tuple[str, ...] = ()
    ) -> None:
        """A position that no longer exists leads to the first step."""
        self._solved_keys.update(solved)
        position = Position(lesson, part) if (lesson, part) in self._positions else self._positions[0]
        step = self._lessons[position.lesson].steps[position.part]
        draw = draw if step.fresh else 0
        attempt = self._current_attempt
        if not attempt or (attempt.position, attempt.draw) != (position, draw):
            self._services.jobs.cancel_all()
            attempt = self._current_attempt = Attempt(position, step, draw, self._services)
            if self._get_progress_key(position, draw) in self._solved_keys:
                attempt.is_solved, attempt.feedback = True, "You have solved this step."
        self._show_page(attempt.page)

    @action("restart")
    def restart_step(self) -> None:
        attempt = self._attempt
        self._services.jobs.cancel_all()
        attempt.page = attempt.step.create_page(self._services, attempt.scene)
        attempt.feedback = attempt.feedback if attempt.is_solved else ""
        self._show_page(attempt.page)

    @action("redraw")
    def draw_new_numbers(self) -> None:
        self.open_step(*self._attempt.position, draw=int(np.random.default_rng().integers(1, 10**6)))

    def _record_result(self, is_solved: bool, feedback: str) -> None:
        attempt = self._attempt
        attempt.is_solved, attempt.feedback = is_solved, feedback
        if is_solved:
            self._solved_keys |= {
                self._get_progress_key(attempt.position, draw) for draw in (0, attempt.draw)
            }

    @action("pick")
    def pick_choice(self, index: int) -> None:
        choices = self._attempt.step.choices
        choice = choices[check_integer("index", index, 0, len(choices) - 1)]
        self._record_result(choice.right, choice.why)

    @action("answer")
    def submit_answer(self, values: list[str]) -> None:
        if not self._attempt.answer:
            raise ValueError("This step asks for no number.")
        error = find_answer_error(self._attempt.answer, values)
        self._record_result(not error, error or "Right.")

    @action("check")
    def check_goal(self) -> None:
        error = self._attempt.step.check_goal(self._attempt.page)
        self._record_result(not error, error or "Right.")

    @action("reveal")
    def reveal_solution(self) -> None:
        attempt = self._attempt
        attempt.is_revealed = True
        if answer := attempt.answer:
            values = zip(
                answer.labels, np.asarray(answer.expected, float).ravel().round(12).tolist(), strict=True
            )
            attempt.feedback = (
                ", ".join(f"{label} = {format_computed(value)}" for label, value in values) + "."
            )
        else:
            self.restart_step()
            attempt.step.apply_solution(attempt.page)
            attempt.feedback = "Here is one way."
