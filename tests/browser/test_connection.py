"""Sessions, lost connections and error replies."""

import json
from urllib.parse import urlsplit

import pytest

from tests.support.browser import AppDriver, run_server


def test_sessions_are_isolated(open_app):
    first, second = open_app(), open_app()
    first.click_buttons("Clear points")
    first.click_plot(1, 1)
    second.click_buttons("Step")
    assert (first.count_points(), second.count_points()) == (1, 80)


def test_state_survives_server_restart(browser):
    with run_server() as server:
        app = AppDriver(browser, server.url)  # not `open_app`: the failed requests are console errors
        app.click_plot(1, -3)
        app.click_buttons("Next update", "Next update")
        expected = app.get_view_state()
    app.page.get_by_text("The connection to the lab is lost").wait_for()
    with run_server(port=urlsplit(server.url).port):
        app.expect_text(".toast", "Connected again")
        assert app.get_view_state() == expected
        app.click_buttons("Step")
        assert app.get_counter("steps") == expected.step + 1
        app.close()


@pytest.mark.host("server")
def test_click_on_dead_socket_is_replayed(app):
    app.page.evaluate("WebSocket.prototype.send = () => {}")  # as after a system sleep
    app.page.mouse.click(*app.to_screen_position(1, -3))
    app.page.get_by_text("The connection to the lab is lost").wait_for()
    app.expect_text(".toast", "Connected again")
    app.wait_until_idle()
    assert app.count_points() == 81


@pytest.mark.parametrize(
    ("action", "args", "expected"),
    [("no_such_action", {}, "no_such_action"), ("add", {"x": 1, "y": 1}, "label")],
)
def test_error_reply_is_shown_and_page_continues(app, action, args, expected):
    dataset = {"action": action, "args": json.dumps(args)}
    app.get_button("Clear points").evaluate(
        "(button, dataset) => { Object.assign(button.dataset, dataset) }", dataset
    )
    app.click_buttons("Clear points")
    app.expect_text(".toast-error", expected)
    app.click_buttons("Step")
    assert app.get_counter("steps") == 1


def test_error_without_id_ends_busy_state(app):
    app.page.evaluate(
        """() => {
            const stringify = JSON.stringify
            JSON.stringify = (value, ...rest) => value?.action === 'reset' ? '{' : stringify(value, ...rest)
        }"""
    )
    app.click_buttons("Reset")
    assert app.get_text(".toast-error")
    app.click_buttons("Step")
    assert app.get_counter("steps") == 1


def test_step_works_zoomed_out_from_extreme_points(app):
    app.click_buttons("Problem", "Blank problem")
    app.type_points([("1e100", "1e100", 1), ("-1e100", "-1e100", -1)])
    app.hover_plot(0, 0)
    for _ in range(5):
        app.page.mouse.wheel(0, 120)
    app.get_button("Fit the points").wait_for()
    app.click_buttons("Step")
    assert (app.count_points(), app.get_counter("steps"), app.get_text(".toast")) == (2, 1, "")


@pytest.mark.skipif("sys.platform == 'win32'", reason="Windows cannot fork")
@pytest.mark.host("server")
def test_several_processes_serve_under_prefix(open_app):
    with run_server("--num-procs", "2", "--prefix", "/class/lab") as server:
        assert server.url.endswith("/class/lab/")
        for _ in range(4):
            app = open_app(server.url)
            app.click_buttons("Finish")
            app.expect_text(".status-badge", "Converged")
            app.close()


CLOSE_FIRST_SOCKET_SCRIPT = """if (!sessionStorage.hasClosed) {
    const send = WebSocket.prototype.send
    WebSocket.prototype.send = function (text) {
        if (text.includes('initialize_client')) sessionStorage.hasClosed = true, this.close()
        if (!sessionStorage.hasClosed) send.call(this, text)
    }
}"""


def test_page_recovers_from_a_disconnect_before_its_first_view(browser, server_url):
    app = AppDriver(browser, server_url, init_script=CLOSE_FIRST_SOCKET_SCRIPT)
    assert (app.page.evaluate("sessionStorage.hasClosed"), app.count_points()) == ("true", 80)
    app.close()
