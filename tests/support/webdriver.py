"""Drive the app in Firefox and WebKit, through Selenium."""

import base64
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.common import TimeoutException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser import FIND_SOURCE, IDLE_SELECTOR, PLOT_VIEW, TIMEOUT_MS
from tests.support.conda_tools import find_program

# WebKit's driver has no download directory, so this takes the file from the link that would save it.
OBSERVE_PAGE_SCRIPT = """
    window.errors = []
    addEventListener('error', event => errors.push(event.message))
    addEventListener('unhandledrejection', event => errors.push(String(event.reason)))
    HTMLAnchorElement.prototype.click = async function () {
        const reader = new FileReader()
        reader.onload = () => { window.savedFile = reader.result.split(',')[1] }
        reader.readAsDataURL(await (await fetch(this.href)).blob())
    }
"""


def launch_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(find_program("geckodriver")))


def launch_webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class SeleniumApp:
    def __init__(self, driver, url):
        self.driver = driver
        driver.get("about:blank")
        driver.get(url)
        self.wait_until_idle()
        driver.execute_script(OBSERVE_PAGE_SCRIPT)

    def evaluate(self, expression, *arguments):
        """`expression` can use `root`, the app's element."""
        return self.driver.execute_script(
            f"const root = document.querySelector('.app'); return {expression}", *arguments
        )

    def wait_for(self, expression, *arguments):
        waiter = WebDriverWait(self.driver, 6 * TIMEOUT_MS / 1000, poll_frequency=0.1)  # WebKit is slow
        return waiter.until(lambda _: self.evaluate(expression, *arguments), f"{expression} {arguments}")

    def wait_until_idle(self):
        self.wait_for("root?.matches(arguments[0])", IDLE_SELECTOR)

    def find_element(self, selector):
        return self.wait_for("root.querySelector(arguments[0])", selector)

    def get_text(self, selector):
        return " ".join(self.evaluate("root.querySelector(arguments[0]).textContent", selector).split())

    def expect_text(self, selector, text):
        element_text = r"root.querySelector(arguments[0])?.textContent.replace(/\s+/g, ' ')"
        try:
            self.wait_for(f"{element_text}.includes(arguments[1])", selector, text)
        except TimeoutException:
            raise AssertionError(f"{text!r} is not in {self.evaluate(element_text, selector)!r}") from None

    def click_position(self, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()
        self.wait_until_idle()

    def click_controls(self, *names):
        for name in names:
            position = self.wait_for(
                """[...root.querySelectorAll('button, a')]
                    .filter(each => (each.ariaLabel ?? each.textContent.trim()) === arguments[0] && each.offsetWidth)
                    .map(each => (each.scrollIntoView({block: 'nearest'}), each.getBoundingClientRect()))
                    .map(box => [box.left + box.width / 2, box.top + box.height / 2])[0]""",
                name,
            )
            self.click_position(*position)

    def click_plot(self, x, y):
        position = self.evaluate(
            f"""(view => {{
                const box = view.el.getBoundingClientRect(), {{x_scale, y_scale}} = view.frame
                return [box.left + x_scale.compute({x}), box.top + y_scale.compute({y})]
            }})({PLOT_VIEW})"""
        )
        self.click_position(*position)

    def count_rows(self, source_name):
        return self.evaluate(f"{FIND_SOURCE}(arguments[0]).data.x.length", source_name)

    def download_file(self, button_name):
        self.evaluate("window.savedFile = null")
        self.click_controls("Share", button_name)
        content = base64.b64decode(self.wait_for("window.savedFile"))
        self.click_controls("Close")
        return content
