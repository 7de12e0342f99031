"""The lab on Panel's server."""

__lazy_modules__ = ["perceptron_app.session.session", "perceptron_app.session.warm_up"]

import asyncio
import gc
import signal
import socket
import sys
import webbrowser
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import panel as pn
from tornado.process import task_id

from perceptron_app.hosts.document import initialize_document
from perceptron_app.hosts.heap import limit_retained_memory
from perceptron_app.session.session import SessionConfig
from perceptron_app.session.warm_up import warm_caches


def prepare_process() -> None:
    sys.setswitchinterval(0.001)  # a session that trains must not hold the GIL for 5 ms at a time
    limit_retained_memory()
    for name in ("hosts.threaded_host", "lessons.controller"):  # a session would import them on first use
        import_module(f"perceptron_app.{name}")
    warm_caches()
    gc.freeze()  # Bokeh collects garbage after each session, which must not traverse every library


def run_server(
    config: SessionConfig | None, host: str, port: int, prefix: str, process_count: int, open_browser: bool
) -> None:
    """The page is served while the process warms up, so that a browser can start and load it meanwhile."""
    executor = ThreadPoolExecutor(1)
    warm_up = executor.submit(prepare_process)
    executor.shutdown(wait=process_count > 1)  # a thread does not survive a fork
    interrupt_handler = signal.getsignal(signal.SIGINT)
    server = pn.serve(
        lambda: initialize_document(pn.state.curdoc, config, warm_up),
        address=host,
        port=port,
        prefix=prefix,
        num_procs=process_count,
        websocket_nodelay=True,  # Bokeh writes a message in three parts; TCP would delay two by 40 ms
        location=False,
        start=False,
        show=False,
        verbose=False,
    )
    server.start()
    signal.signal(signal.SIGINT, interrupt_handler)  # a forked process has the default again
    if not task_id():  # only the first process prints
        path = f":{server.port}{server.prefix}/"
        display_host = (
            "localhost" if host in ("127.0.0.1", "0.0.0.0") else f"[{host}]" if ":" in host else host
        )
        url = f"http://{display_host}{path}"
        print(f"Perceptron Lab is at {url} (Ctrl+C stops it)", flush=True)
        if host == "0.0.0.0":
            network_url = f"http://{socket.gethostname()}{path}"
            print(
                f"Others on this network open {network_url}, or the same with this computer's IP address.",
                flush=True,
            )
        if open_browser:
            webbrowser.open(url)
    server.io_loop.run_sync(lambda: asyncio.wrap_future(warm_up))  # raises what the warm-up raised
    server.io_loop.start()
