"""The three commands, each from the start of its process."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from urllib.request import urlopen

from benchmarks.playground import measure_first_paint
from benchmarks.report import measure_seconds, print_row
from tests.support.browser import launch_chromium, run_server

STUDENT_CODE = """
def train(X, y, learning_rate, epochs):
    w, b = 0 * X[0], 0
    for _ in range(epochs):
        for x, label in zip(X, y):
            if label * (w @ x + b) <= 0:
                w, b = w + learning_rate * label * x, b + learning_rate * label
    return w, b
"""


def run_command(name, *arguments):
    subprocess.run([Path(sys.executable).parent / name, *arguments], check=True, stdout=subprocess.DEVNULL)


def write_sheets(directory, sheet_count):
    run_command("perceptron-sheets", tempfile.mkdtemp(dir=directory), "--count", str(sheet_count))


def start_server(use_url):
    with run_server() as server:
        use_url(server.url)


def main():
    with launch_chromium() as browser:
        import_seconds, page_seconds, paint_seconds = measure_seconds(
            partial(run_command, "python", "-c", "import panel"),
            partial(start_server, lambda url: urlopen(url).read()),
            partial(start_server, partial(measure_first_paint, browser)),
            repeats=5,
        )
    print_row(
        "`perceptron-lab` to its first page, against importing Panel",
        f"{page_seconds / import_seconds:.1f}x ({page_seconds:.1f} s against {import_seconds:.1f})",
        "1.5x at most",
    )
    print_row("`perceptron-lab` to its first picture", f"{paint_seconds:.1f} s")
    with tempfile.TemporaryDirectory() as directory:
        (path := Path(directory, "student.py")).write_text(STUDENT_CODE)
        (seconds,) = measure_seconds(partial(run_command, "perceptron-check", path), repeats=3)
        print_row("`perceptron-check` on a correct `train`", f"{seconds:.1f} s")
        for sheet_count in (30, 1000):
            (seconds,) = measure_seconds(partial(write_sheets, directory, sheet_count), repeats=1)
            print_row(f"`perceptron-sheets`, {sheet_count:,} sheets with keys", f"{seconds:.1f} s")
