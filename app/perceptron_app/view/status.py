"""The counters, notes and end-of-run status that every training page shows."""

from typing import Literal

from markupsafe import Markup

from perceptron_app.view.formatting import format_count
from perceptron_app.view.templating import render_macro

TEMPLATE = "view/status.html"


def render_status(text: str, kind: Literal["neutral", "success", "error", "stopped"]) -> Markup:
    return render_macro(TEMPLATE, "status_badge", text, kind)


def render_limit_status(
    point_count: int, duration: str, error_count: int, can_converge: bool = False
) -> Markup:
    """The status of a run that has reached its limit. Gradient descent always does, so it cannot converge."""
    if not point_count:
        return render_status("No points yet. Click the plane to add some.", "neutral")
    if error_count and can_converge:
        return render_status(f"Did not converge in {duration}.", "stopped")
    errors = format_count(error_count, "error") if error_count else "every point right"
    return render_status(f"Stopped after {duration}, with {errors}.", "stopped")


def render_counters(
    counters: dict[str, int | str], test_error_count: int, test_count: int, test_loss: str = ""
) -> Markup:
    texts = [(name, value if isinstance(value, str) else f"{value:,}") for name, value in counters.items()]
    return render_macro(TEMPLATE, "counters", texts, test_error_count, test_count, test_loss)


def render_notes(notes: list[str]) -> Markup:
    return render_macro(TEMPLATE, "notes", notes)
