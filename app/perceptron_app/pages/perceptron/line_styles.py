"""The title and look of each line of the Compare panel, by its display option."""

from typing import NamedTuple

from perceptron_app.runtime.protocol import Color, LineDash, Mark
from perceptron_core import Unit


class LineStyle(NamedTuple):
    title: str
    color: Color
    dash: LineDash = "solid"

    @property
    def css_class(self) -> str:
        return f"color-{self.color} {self.dash}"


LINE_STYLES = {
    "latest": LineStyle("Latest", "text"),
    "pocket": LineStyle("Pocket", 4, "dashed"),
    "averaged": LineStyle("Averaged", 6, "dotted"),
    "svm": LineStyle("Maximum margin (SVM)", "success"),
    "logistic": LineStyle("Logistic regression", 3),
    "least-squares": LineStyle("Least squares", 5, "dashed"),
}


def build_line_marks(units: dict[str, Unit]) -> list[Mark]:
    """The lines often coincide, so the legend names them instead of labels."""
    return [
        Mark(line=(w[0], w[1], b), width=2.5, color=LINE_STYLES[name].color, dash=LINE_STYLES[name].dash)
        for name, (w, b) in units.items()
    ]
