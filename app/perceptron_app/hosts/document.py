"""One browser's Bokeh document on a server: the plot, the page around it, and the messages of its session.

It holds no Panel component, so that the browser needs none of Panel's scripts before the first picture.
"""

__lazy_modules__ = ["perceptron_app.session.session"]

from concurrent.futures import Future
from functools import cache, partial

from bokeh.document import Document
from bokeh.document.events import MessageSentEvent
from markupsafe import Markup
from tornado.ioloop import IOLoop

from perceptron_app.hosts.heap import trim_heap
from perceptron_app.hosts.plot import create_plot
from perceptron_app.hosts.session_thread import SessionThread
from perceptron_app.session.session import SessionConfig
from perceptron_app.view.templating import environment, read_static_file, render_template

MESSAGE_TYPE = "lab"  # as in web/plot/bokeh.ts


@cache
def _get_template_variables() -> dict[str, Markup]:
    return {
        "shell": render_template("view/shell.html"),
        "style": Markup(read_static_file("app.css")),
        "script": Markup(read_static_file("server.js")),
    }


def initialize_document(
    document: Document, config: SessionConfig | None = None, warm_up: Future[None] | None = None
) -> None:
    """The session handles no request until `warm_up` is done."""

    def send_text(text: str) -> None:
        event = MessageSentEvent(document, MESSAGE_TYPE, text)
        document.add_next_tick_callback(partial(document.callbacks.trigger_on_change, event))

    def close_session(_: object) -> None:
        session_thread.close()
        IOLoop.current().call_later(2, trim_heap)  # the delay lets Bokeh collect the session first

    session_thread = SessionThread(config, send_text, warm_up)
    document.on_message(MESSAGE_TYPE, session_thread.receive_text)
    document.on_session_destroyed(close_session)
    document.add_root(create_plot())
    document.title = "Perceptron Lab"
    document.template = environment.get_template("hosts/document.html")
    document.template_variables.update(_get_template_variables())
    document.config.update(reconnect_session=False, notify_connection_status=False)  # the page handles both
