"""Reading data: from Python, from the command, and from a drop on the page."""

import io
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.report import measure_seconds, print_row
from perceptron_core import read_dataset
from tests.support.browser import AppDriver, launch_chromium, run_server


def make_csv(row_count, feature_count=4):
    X = np.random.default_rng(row_count).normal(size=(row_count, feature_count))
    file = io.BytesIO()
    np.savetxt(file, np.c_[X, X.sum(axis=1) > 0], ["%.4f"] * feature_count + ["%d"], ",")
    return file.getvalue()


def main():
    with tempfile.TemporaryDirectory() as directory, run_server() as server, launch_chromium() as browser:
        for row_count in (100_000, 1_000_000):
            (path := Path(directory, "data.csv")).write_bytes(make_csv(row_count))
            (elapsed_seconds,) = measure_seconds(partial(read_dataset, path), repeats=1)
            tracemalloc.start()
            read_dataset(path)
            peak_mb = tracemalloc.get_traced_memory()[1] / 2**20
            tracemalloc.stop()
            print_row(
                f"`read_dataset`, {row_count:,} rows × 5",
                f"{elapsed_seconds:.2f} s, {peak_mb:.0f} MB peak",
                "in proportion",
            )
            app = AppDriver(browser, server.url)
            app.click_buttons("Your data")
            start = time.perf_counter()
            app.get_field("Open a file").set_input_files(path)
            app.page.locator("#import-summary").wait_for(timeout=60_000)
            app.wait_until_idle()
            print_row(
                f"File to first paint, {row_count:,} rows × 5",
                f"{time.perf_counter() - start:.1f} s",
                "2 s" * (row_count == 100_000),
            )
            app.close()
