"""The other ways to start the app: an installed wheel, and `panel serve app`."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

from tests.support.browser import run_server
from tests.support.views import iterate_views

ROOT = Path(__file__).parent.parent
UV = os.environ.get("UV") or shutil.which("uv") or ROOT / ".tools/bin/uv"


def assert_converges_and_takes_clicks(app):
    app.click_buttons("Finish")
    app.expect_text(".status-badge", "Converged")
    app.click_plot(4.5, 3.5)
    assert app.count_points() == 81


def test_wheel_runs_outside_the_checkout(tmp_path, open_app):
    def run_uv(*arguments):
        subprocess.run([UV, "--quiet", *arguments], check=True, cwd=tmp_path)

    run_uv("build", "--out-dir", "dist", ROOT)
    run_uv("venv", "--python", sys.executable, "env")
    run_uv("pip", "install", "--python", "env", *tmp_path.glob("dist/*.whl"))
    script_directory = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    with run_server(command=[shutil.which("perceptron-lab", path=script_directory)], cwd=tmp_path) as server:
        app = open_app(server.url)
        assert_converges_and_takes_clicks(app)
        assert [view for view in iterate_views(app) if app.get_layout_error() > 1] == []
        app.close()


def test_panel_serve_runs_the_app(open_app):
    with socket.create_server(("127.0.0.1", 0)) as free_socket:
        port = free_socket.getsockname()[1]
    command = [sys.executable, "-m", "panel", "serve", "app", "--address", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            assert any("app running" in line for line in server.stdout)
            app = open_app(f"http://127.0.0.1:{port}/app")
            assert_converges_and_takes_clicks(app)
            app.close()
        finally:
            server.kill()


def test_port_in_use_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as bound_socket:
        port = bound_socket.getsockname()[1]
        command = [sys.executable, "-m", "perceptron_app", "--no-browser", "--port", str(port)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert "another --port" in result.stderr


def test_core_imports_no_ui_library():
    code = "import sys, perceptron_core; print({'panel', 'bokeh', 'param'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_server_imports_the_engine_only_after_it_has_a_page_to_send():
    code = (
        "import sys; from perceptron_app.hosts import document, server; "
        "document._get_template_variables(); print('perceptron_core' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_invalid_memory_budget_stops_the_server():
    command = [sys.executable, "-m", "perceptron_app", "--no-browser", "--port", "0"]
    environment = os.environ | {"PERCEPTRON_LAB_DATA_MB": "2 GB"}
    result = subprocess.run(command, capture_output=True, text=True, timeout=60, env=environment)
    assert result.returncode == 1
    assert result.stderr.endswith("must be an integer number of megabytes; got '2 GB'.\n")
