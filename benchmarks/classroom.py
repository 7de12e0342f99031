"""A hundred clients on one process, on loopback: they connect, play, click and disconnect."""

import asyncio
import random
import time

import numpy as np
import psutil

from benchmarks.client import Client
from benchmarks.files import make_csv
from benchmarks.report import print_row
from tests.support.browser import run_server

CLIENT_COUNT = 100
RAMP_UP_SECONDS = 30
FULL_LOAD_SECONDS = 15
CLICK_INTERVAL_SECONDS = (1, 5)
SESSION_EXPIRY_SECONDS = 55  # Bokeh keeps a closed session for up to 45 s


async def run_learner(url, seed, deadline, latencies_ms):
    rng, client = random.Random(seed), Client()
    await asyncio.sleep(seed * RAMP_UP_SECONDS / CLIENT_COUNT)
    view = await client.connect(url)
    while time.monotonic() < deadline:
        step = await client.play_frames(view, view["defaultSpeedIndex"], rng.uniform(*CLICK_INTERVAL_SECONDS))
        start = time.perf_counter()
        x, y = (round(rng.uniform(-4, 4), 2) for _ in "xy")
        view = (await client.send_request("add", step, x=x, y=y, label=view["plot"].get("nextLabel", 0)))[
            "view"
        ]
        latencies_ms.append((time.perf_counter() - start) * 1000)
    return client


async def run_large_file(url, deadline, content):
    client = Client()
    await client.connect(url)
    await asyncio.sleep(RAMP_UP_SECONDS - 10)
    view = await client.open_file(content)
    while time.monotonic() < deadline:
        await client.play_frames(view, len(view["speedLabels"]) - 1, 3)
    return client


async def run_large_network(url, deadline):
    client = Client()
    await client.connect(url)
    await client.send_request("visit", name="network")
    while time.monotonic() < deadline:
        view = (await client.send_request("hidden", sizes=[8, 8, 8]))["view"]
        await client.play_frames(view, len(view["speedLabels"]) - 1, 10)
    return client


async def measure_class(server, file_content=None):
    """Return the click latency as text, and the server's memory at full load."""
    latencies_ms, deadline = [], time.monotonic() + RAMP_UP_SECONDS + FULL_LOAD_SECONDS
    tasks = [run_learner(server.url, seed, deadline, latencies_ms) for seed in range(CLIENT_COUNT)]
    if file_content:
        tasks += [run_large_file(server.url, deadline, file_content), run_large_network(server.url, deadline)]
    clients = await asyncio.gather(*tasks)
    memory_mb = get_memory_mb(server)
    for client in clients:
        client.close()
    await asyncio.sleep(0.5)
    median, percentile_95 = np.percentile(latencies_ms, [50, 95])
    return f"{percentile_95:.0f} ms (median {median:.0f}, {len(latencies_ms):,} clicks)", memory_mb


async def wait_until_warm(url):
    client = Client()
    await client.connect(url)
    client.close()


def get_memory_mb(server):
    return psutil.Process(server.pid).memory_info().rss / 2**20


def main():
    with run_server() as server:
        asyncio.run(wait_until_warm(server.url))
        idle_mb = get_memory_mb(server)
        latency, loaded_mb = asyncio.run(measure_class(server))
        print_row(f"{CLIENT_COUNT} clients: click to updated run, 95th percentile", latency, "100 ms")
        print_row("Memory per session", f"{(loaded_mb - idle_mb) / CLIENT_COUNT:.1f} MB", "10 MB")
        time.sleep(SESSION_EXPIRY_SECONDS)
        print_row(
            "Server memory: idle, at full load, and after the sessions expire",
            f"{idle_mb:.0f}, {loaded_mb:.0f}, {get_memory_mb(server):.0f} MB",
            "returns",
        )
        latency, _ = asyncio.run(measure_class(server, make_csv(1_000_000)))
        print_row(
            "Click latency while one client plays a million rows and one trains (8, 8, 8) at maximum speed",
            latency,
            "no stall",
        )
