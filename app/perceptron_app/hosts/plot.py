"""The Bokeh plot that every page draws on. The browser adds its renderers (app/web/plot):
built here, they would delay the server for each new session."""

__lazy_modules__ = ["perceptron_app.runtime.host"]

from pathlib import Path

import bokeh
from bokeh import models
from bokeh.core.validation import silence
from bokeh.core.validation.warnings import MISSING_RENDERERS
from bokeh.embed import json_item

from perceptron_app.runtime.host import PlotAssets

silence(MISSING_RENDERERS)


def create_plot() -> models.Plot:
    plot = models.Plot(
        name="plane",
        x_range=models.Range1d(-5, 5),
        y_range=models.Range1d(-5, 5),
        sizing_mode="stretch_both",
        toolbar_location=None,
        title=None,
        min_border=1,
        min_border_right=8,
        min_border_left=52,  # fits long tick labels, so that the frame does not move
    )

    for dimension, side in enumerate(("below", "left")):
        axis = models.LinearAxis(
            axis_label=models.PlainText(" "),  # a plain string would be typeset as TeX
            axis_label_standoff=0,
            major_label_standoff=3,
            axis_line_color=None,
            major_tick_line_color=None,
            major_tick_out=0,
            minor_tick_line_color=None,
        )
        plot.add_layout(axis, side)
        plot.add_layout(models.Grid(dimension=dimension, axis=axis))
    for model in plot.references():
        model.syncable = False
    return plot


def load_plot_assets() -> PlotAssets:
    script = (Path(bokeh.__file__).parent / "server/static/js/bokeh.min.js").read_text(encoding="utf-8")
    return PlotAssets(script, json_item(create_plot()))
