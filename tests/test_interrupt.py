import os
import signal
import subprocess
import sys
import time

import pytest


@pytest.mark.parametrize("process_count", ["1", "2"])
def test_interrupt_stops_the_server_quietly(process_count):
    command = [
        sys.executable,
        "-m",
        "perceptron_app",
        "--no-browser",
        "--port",
        "0",
        "--num-procs",
        process_count,
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, process_group=0
    ) as process:
        assert "http://localhost" in process.stdout.readline()
        time.sleep(1)  # only the first process reports that it has started
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 0
