"""The Panel component that carries the page to a notebook, and messages in both directions."""

from typing import Any

import panel as pn
import param
from panel.custom import Child, JSComponent

from perceptron_app.hosts import threaded_host  # noqa: F401  # reports an invalid memory budget in the cell
from perceptron_app.hosts.plot import create_plot
from perceptron_app.hosts.session_thread import SessionThread
from perceptron_app.session.session import SessionConfig
from perceptron_app.view.templating import read_static_file, render_template


class AppComponent(JSComponent):
    plot = Child()
    shell = param.String()

    _esm = read_static_file("notebook.js")

    def __init__(self, config: SessionConfig) -> None:
        super().__init__(
            plot=pn.pane.Bokeh(create_plot(), margin=0),
            shell=render_template("view/shell.html"),
            stylesheets=[read_static_file("app.css")],
            sizing_mode="stretch_width",
            margin=0,
        )
        self.session_thread = SessionThread(config, self._send_msg)

    def get_root(self, *args: Any, **options: Any) -> Any:
        root = super().get_root(*args, **options)
        # Panel adds style sheets that the lab does not use, and may link them from the internet.
        model, _ = self._models[root.ref["id"]]
        model.stylesheets = [sheet for sheet in model.stylesheets if isinstance(sheet, str)]
        model.bundle = "lab"  # marks the script as compiled, so the browser does not transpile it
        return root

    def _handle_msg(self, data: str) -> None:
        self.session_thread.receive_text(data)
