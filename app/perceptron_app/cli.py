"""The `perceptron-lab` command."""

import argparse
import os
import signal
import sys

from perceptron_app.hosts.options import add_content_arguments, load_config


def main() -> None:
    # Sessions already share the cores, where BLAS threads wait for each other. NumPy reads this on import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = argparse.ArgumentParser(prog="perceptron-lab", description="Serve Perceptron Lab.")
    add_content_arguments(parser)
    parser.add_argument("--port", type=int, default=5006, help="default: 5006; 0 takes any free port")
    parser.add_argument(
        "--host", default="127.0.0.1", help="default: this computer only; 0.0.0.0 serves a class"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--num-procs",
        type=int,
        choices=range(1, 65),
        default=1,
        metavar="N",
        help="server processes, for a large class (not on Windows)",
    )
    parser.add_argument(
        "--prefix", default="", metavar="PATH", help="serve under this path, behind a reverse proxy"
    )
    options = parser.parse_args()
    if not 0 <= options.port <= 65535:
        parser.error(f"--port must be from 0 to 65535, not {options.port}")

    # Python's own handler would print a traceback, and wait for the threads that run jobs.
    signal.signal(signal.SIGINT, lambda *_: os._exit(0))
    config = load_config(options) if options.file or options.lessons else None  # it imports the engine
    print("Starting. The first start also compiles the engine, which takes a while.", file=sys.stderr)
    from perceptron_app.hosts.server import run_server  # slow to import, so after --help

    try:
        run_server(
            config,
            options.host,
            options.port,
            options.prefix,
            options.num_procs,
            not options.no_browser,
        )
    except OSError as error:
        sys.exit(
            f"Cannot listen on {options.host}:{options.port}: {error.strerror}. Try another --port or --host."
        )
