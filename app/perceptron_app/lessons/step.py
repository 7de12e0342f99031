"""One step of a lesson. docs/writing-lessons.md describes the keys."""

from functools import cached_property
from typing import Any

from msgspec import Struct

from perceptron_app.lessons.goals import GOALS
from perceptron_app.lessons.quantities import QUANTITIES, Quantity
from perceptron_app.lessons.scenes import parse_scene, prepare_question
from perceptron_app.model.scenes.base import Scene
from perceptron_app.pages.page import Services
from perceptron_app.pages.registry import PAGE_TYPES, AnyPage
from perceptron_core.validation import check_choice

DEFAULT_SOLUTION = [{"do": "go", "to": "end"}]


class Choice(Struct, forbid_unknown_fields=True):
    text: str
    why: str
    right: bool = False


class LessonStep(Struct, dict=True, forbid_unknown_fields=True):
    title: str
    text: str
    scene: str | dict[str, Any]
    ask: str
    key: str = ""  # identifies the step in stored progress; by default, the title does
    tool: str = ""
    choices: list[Choice] = []
    quantity: str = ""
    goal: str = ""
    fresh: bool = False
    solution: list[dict[str, Any]] = []
    then: str = ""

    @cached_property
    def _parsed_scene(self) -> Scene:
        return parse_scene(self.scene)

    @cached_property
    def initial_scene(self) -> Scene:
        scene = self._parsed_scene
        return prepare_question(scene, self.get_quantity().uses_first_point) if self.quantity else scene

    def get_quantity(self) -> Quantity:
        quantities = QUANTITIES[self._parsed_scene.page]
        return quantities[check_choice("quantity", self.quantity, quantities)]

    def create_page(self, services: Services, scene: Scene) -> AnyPage:
        page = PAGE_TYPES[scene.page](services, scene)
        page.open_tool(check_choice("tool", self.tool, ["", *page.tools]))
        return page

    def check_goal(self, page: AnyPage) -> str:
        """What is still missing, or "" if the goal is met."""
        goals = GOALS[page.name]
        return goals[check_choice("goal", self.goal, goals)](page, self.initial_scene)

    def apply_solution(self, page: AnyPage) -> None:
        for entry in self.solution or DEFAULT_SOLUTION:
            name = entry.get("do")
            if not isinstance(name, str) or name not in page.actions:
                raise ValueError(
                    f"solution has do = {name!r}, which is not an action of the {page.name} page"
                )
            parameters = page.actions.get_handler(name).argument_type.__struct_fields__
            page.actions.invoke(name, {key: value for key, value in entry.items() if key in parameters})
