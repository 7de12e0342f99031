"""Start the app and drive it in a real browser. Shared by the tests, the benchmarks and the README pictures."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

import psutil
from playwright.sync_api import expect, sync_playwright

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu",
]
TIMEOUT_MS = 30_000
IDLE_SELECTOR = ".app[data-page]:not([aria-busy=true], [data-loading])"
PHONE_OPTIONS = {"size": (390, 844), "has_touch": True, "is_mobile": True}

# JavaScript expressions.
PLOT = "Bokeh.documents[0].get_model_by_name('plane')"
PLOT_VIEW = f"Bokeh.index.find_one({PLOT})"
FIND_SOURCE = (
    f"(name => {PLOT}.renderers.map(renderer => renderer.data_source).find(source => source.name === name))"
)


class Server(NamedTuple):
    url: str
    pid: int


class ViewState(NamedTuple):
    weights: list[float]
    step: int
    points: dict
    rings: dict
    description: str


def find_chromium():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launch_chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@contextmanager
def run_server(*options, port=0, command=(sys.executable, "-m", "perceptron_app"), cwd=None):
    """Run the `perceptron-lab` command."""
    command = [*command, "--no-browser", "--port", str(port), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=cwd) as process:
        try:
            yield Server(re.search(r"http://\S+", process.stdout.readline())[0], process.pid)
        finally:
            for started_process in [*psutil.Process(process.pid).children(), process]:
                started_process.terminate()


def parse_number(text):
    """A number as the page prints it."""
    return float(text.replace("−", "-").rstrip("…"))


class AppDriver:
    """One browser context with the app open."""

    def __init__(
        self, browser, url, size=(1366, 768), motion="reduce", init_script="", waits=True, **options
    ):
        options.setdefault("service_workers", "block")  # or each context would download the whole site
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, reduced_motion=motion, **options)
        if init_script:
            self.context.add_init_script(init_script)
        self.page = self.context.new_page()
        self.page.set_default_timeout(TIMEOUT_MS)
        self.errors, self.request_urls = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("request", lambda request: self.request_urls.append(request.url))
        self.page.goto(url)
        if waits:
            self.wait_until_idle()

    def close(self):
        self.context.close()

    def reload(self):
        self.page.reload()
        self.wait_until_idle()

    def wait_until_idle(self):
        """Wait until every action has its reply, and that is painted."""
        self.page.locator(IDLE_SELECTOR).wait_for()
        self.wait_for_frames(2)

    def wait_for_frames(self, frame_count):
        self.page.evaluate(
            "async count => { while (count--) await new Promise(requestAnimationFrame) }", frame_count
        )

    def expect_text(self, selector, text, timeout=TIMEOUT_MS):
        expect(self.page.locator(selector).first).to_contain_text(text, timeout=timeout)

    # Controls

    def get_button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def get_field(self, label):
        return self.page.get_by_label(label, exact=True)

    def click_buttons(self, *names):
        for name in names:
            self.get_button(name).click()
            self.wait_until_idle()

    def press_keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.wait_until_idle()

    def fill_field(self, label, text):
        self.get_field(label).fill(str(text))
        self.get_field(label).press("Enter")
        self.wait_until_idle()

    def select_option(self, label, option):
        self.get_field(label).select_option(label=option)
        self.wait_until_idle()

    def toggle_checkbox(self, label):
        self.get_field(label).click()
        self.wait_until_idle()

    def open_tab(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()
        self.page.locator("nav [aria-current]", has_text=name).wait_for()
        self.wait_until_idle()

    def load_preset(self, title):
        self.click_buttons("Problem")
        self.select_option("Presets", title)

    def generate_points(self, dataset, point_count):
        self.click_buttons(dataset)
        if not self.get_field("Count").is_visible():
            self.page.get_by_text("Count, noise and seed").click()
        self.fill_field("Count", point_count)

    def seek_step(self, step):
        self.get_field("Position in the run").fill(str(step))
        self.wait_until_idle()

    def type_points(self, rows):
        """Type into the New row without waiting for replies."""
        self.get_field("New point, x₁").click()
        for row in rows:
            for cell, key in zip(row, ["Tab", "Tab", "Enter"], strict=True):
                self.page.keyboard.type(str(cell))
                self.page.keyboard.press(key)
        self.wait_until_idle()

    def paste_text(self, locator, text):
        locator.evaluate(
            """(element, text) => {
                const clipboardData = new DataTransfer()
                clipboardData.setData('text/plain', text)
                const options = {clipboardData, bubbles: true, composed: true, cancelable: true}
                element.dispatchEvent(new ClipboardEvent('paste', options))
            }""",
            text,
        )
        self.wait_until_idle()

    def copy_to_clipboard(self, button_name):
        self.page.evaluate(
            "navigator.clipboard.writeText = async text => { window.copiedText = text }; window.copiedText = null"
        )
        self.click_buttons(button_name)
        return self.page.wait_for_function("window.copiedText").json_value()

    def open_file(self, name, content, picker="Open a file"):
        buffer = content.encode() if isinstance(content, str) else content
        self.get_field(picker).set_input_files(
            {"name": name, "mimeType": "application/octet-stream", "buffer": buffer}
        )

    def download_file(self, button_name):
        """Return the path of the file that a button of the Share dialog saves."""
        self.click_buttons("Share")
        with self.page.expect_download(timeout=60_000) as download:
            self.page.locator("dialog").get_by_role("button", name=button_name, exact=True).click()
        self.click_buttons("Close")
        return download.value.path()

    # Readouts

    def get_text(self, selector):
        """The text once no job runs, because a slow seek continues as one."""
        self.page.locator(".job").first.wait_for(state="detached")
        return " ".join(self.page.locator(selector).first.inner_text().split())

    def get_counter(self, name):
        return int(self.get_text(f"[data-count={name}]").replace(",", ""))

    def get_weights(self):
        """w and b as printed."""
        texts = [*self.get_text("[data-value=w]").strip("()").split(","), self.get_text("[data-value=b]")]
        return list(map(parse_number, texts))

    def get_view_state(self):
        return ViewState(
            self.get_weights(),
            self.get_counter("steps"),
            self.get_source_data("points"),
            self.get_source_data("rings"),
            self.get_text(".step-description"),
        )

    def find_clipped_elements(self, selector):
        """The start of the markup of each match whose content is wider than it is."""
        return self.page.locator(selector).evaluate_all(
            "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.outerHTML.slice(0, 90))"
        )

    # The plot

    def get_source_data(self, name):
        return self.page.evaluate(
            f"""name => Object.fromEntries(
                Object.entries({FIND_SOURCE}(name).data).map(([column, values]) => [column, Array.from(values)]))""",
            name,
        )

    def count_points(self):
        return self.page.evaluate(f"{FIND_SOURCE}('points').data.x.length")

    def to_screen_position(self, x, y):
        """The window coordinates at which Bokeh draws (x, y)."""
        return self.page.evaluate(
            f"""([x, y]) => {{
                const view = {PLOT_VIEW}, box = view.el.getBoundingClientRect()
                return [box.left + view.frame.x_scale.compute(x), box.top + view.frame.y_scale.compute(y)]
            }}""",
            [x, y],
        )

    def get_layout_error(self):
        """The difference in pixels between Bokeh's layout and the size of its element."""
        return self.page.evaluate(
            f"""() => {{
                const view = {PLOT_VIEW}, box = view.el.getBoundingClientRect(), layout = view.layout.bbox
                return Math.max(Math.abs(box.width - layout.width), Math.abs(box.height - layout.height))
            }}"""
        )

    def hover_plot(self, x, y):
        self.page.mouse.move(*self.to_screen_position(x, y))

    def click_plot(self, x, y, **options):
        self.page.mouse.click(*self.to_screen_position(x, y), **options)
        self.wait_until_idle()

    def drag_plot(self, start, end):
        self.hover_plot(*start)
        self.page.mouse.down()
        self.page.mouse.move(*self.to_screen_position(*end), steps=8)
        self.page.mouse.up()
        self.wait_until_idle()
