"""The URL and the browser's storage."""

from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest

from tests.browser.assertions import assert_stays_paused
from tests.support.browser import PLOT, run_server

DENY_STORAGE_SCRIPT = """
    const deny = () => { throw new DOMException('Denied', 'SecurityError') }
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) Object.defineProperty(window, name, {get: deny})
    history.replaceState = deny
"""
# Creates the database as release 0.1 did, with 12 blobs, of which "key-11" is the oldest.
CREATE_DATABASE_SCRIPT = """() => new Promise(resolve => {
    const request = indexedDB.open('perceptron-lab')
    request.onupgradeneeded = () => {
        const store = request.result.createObjectStore('points')
        store.createIndex('time', 'time')
        for (let index = 0; index < 12; index++) store.put({blob: new Blob(['x']), time: 100 - index}, `key-${index}`)
    }
    request.onsuccess = () => resolve(request.result.close())
})"""
GET_BLOB_KEYS_SCRIPT = """() => new Promise(resolve => {
    indexedDB.open('perceptron-lab').onsuccess = ({target}) => {
        target.result.transaction('points').objectStore('points').getAllKeys().onsuccess = event => resolve(event.target.result)
    }
})"""


def open_large_file(app):
    values = np.random.default_rng(0).normal(size=(40_000, 2)).round(3).tolist()
    app.click_buttons("Your data")
    app.open_file("large.csv", "".join(f"{x},{y},{'ab'[x + y > 0.2]}\n" for x, y in values))
    app.expect_text("#link-size-warning", "Too many points for a link")


# With the site as `host`, the link is the server's and the site opens it.
def test_link_restores_state_on_another_server(open_app):
    with run_server() as server:
        app = open_app(server.url)
        app.click_buttons("Problem", "Rule")
        app.select_option("Order", "Shuffled each epoch")
        app.click_plot(1, -3)
        app.click_buttons("Next update", "Next update")
        fragment, expected = urlsplit(app.page.url).fragment, app.get_view_state()
        app.click_buttons("Next update")
        expected_next = app.get_view_state()
        app.close()
    other = open_app(motion="no-preference", fragment=fragment)
    assert_stays_paused(other)
    assert other.get_view_state() == expected
    other.click_buttons("Next update")
    assert other.get_view_state() == expected_next


def test_url_updates_add_no_history_entries(app):
    url, entry_count = app.page.url, app.page.evaluate("history.length")
    app.click_plot(1, -3)
    app.click_buttons("Problem", "Rule", "Next update", "Next update")
    assert app.page.url != url
    assert app.page.evaluate("history.length") == entry_count


def test_damaged_link_is_explained(open_app):
    app = open_app(fragment="scene=eJyrVkrLL8pN")
    app.expect_text(".toast", "damaged or cut short")
    assert app.count_points() == 80


def test_data_too_large_for_link_survives_reload(app):
    open_large_file(app)
    app.click_plot(2, 2)
    app.click_buttons("Next update")
    expected = app.get_view_state()
    # The URL is written once the points are stored.
    app.page.wait_for_function("step => location.hash.includes(`step=${step}&`)", arg=expected.step)
    app.reload()
    assert app.get_view_state() == expected


def test_edit_in_one_tab_keeps_the_points_of_another(app):
    open_large_file(app)
    app.page.wait_for_function("location.hash.includes('points=')")
    (key,) = parse_qs(urlsplit(app.page.url).fragment)["points"]
    other_tab = app.context.new_page()
    other_tab.goto(app.page.url)
    other_tab.locator("#import-summary").wait_for()
    app.click_plot(2, 2)
    app.page.wait_for_function("key => !location.hash.includes(key)", arg=key)
    other_tab.reload()
    assert "Training on 40,000 rows" in other_tab.locator("#import-summary").inner_text()


def test_link_to_stored_points_is_explained_in_another_browser(app, open_app):
    open_large_file(app)
    app.page.wait_for_function("location.hash.includes('points=')")
    open_app(app.page.url).expect_text(".toast", "Ask for the Scene file")


def test_file_and_import_options_survive_reload(app):
    app.click_buttons("Your data", "Penguins")
    app.select_option("y-axis", "body mass (g)")
    app.click_plot(45, 4000)
    for _ in range(2):
        app.reload()
        app.expect_text("#import-summary", "Training on 275 rows")
        app.wait_until_idle()
    assert app.get_field("y-axis").locator(":checked").inner_text() == "body mass (g)"
    app.select_option("Class +1", "Chinstrap")
    app.expect_text(".legend", "Chinstrap (+1)")


def test_database_of_release_0_1_keeps_12_newest_blobs(app):
    app.page.evaluate(CREATE_DATABASE_SCRIPT)
    app.click_buttons("Your data")
    app.open_file("a.csv", "u,v,label\n3,3,1\n1,1,-1\n")
    app.page.wait_for_function("location.hash.includes('file=')")
    expected = {*parse_qs(urlsplit(app.page.url).fragment)["file"], *(f"key-{index}" for index in range(11))}
    for _ in range(600):
        if (keys := set(app.page.evaluate(GET_BLOB_KEYS_SCRIPT))) == expected:
            break
        app.wait_for_frames(1)
    assert keys == expected


def test_denied_storage_keeps_theme_and_progress_in_memory(open_app):
    app = open_app(init_script=DENY_STORAGE_SCRIPT)
    app.click_buttons("Light or dark theme")
    assert app.page.locator(".app").get_attribute("data-theme") == "dark"
    app.open_tab("Lessons")
    app.click_buttons("Continue the lesson")
    task = app.get_text("#task")
    app.open_tab("Layer")
    app.open_tab("Lessons")
    assert app.get_text("#task") == task


def test_denied_storage_still_opens_files_and_copies_links(open_app):
    app = open_app(init_script=DENY_STORAGE_SCRIPT)
    app.click_buttons("Your data")
    app.open_file("a.csv", "u,v,label\n3,3,1\n1,1,-1\n")
    app.expect_text("#import-summary", "a.csv")
    app.click_buttons("Step", "Share")
    assert open_app(app.copy_to_clipboard("Copy link")).get_view_state() == app.get_view_state()


def get_visible_bounds(app):
    return app.page.evaluate(f"[{PLOT}.x_range, {PLOT}.y_range].flatMap(range => [range.start, range.end])")


def test_link_and_reload_keep_the_zoom(app, open_app):
    app.click_buttons("Trace")  # the plot narrows only after a link has opened
    fitted_bounds = get_visible_bounds(app)
    app.hover_plot(2, 1)
    for _ in range(40):
        app.page.mouse.wheel(0, -20)
    app.wait_until_idle()
    expected = pytest.approx(get_visible_bounds(app), abs=1e-3)
    assert fitted_bounds != expected
    app.reload()
    assert get_visible_bounds(app) == expected
    app.click_buttons("Share")
    recipient = open_app(app.copy_to_clipboard("Copy link"))
    assert get_visible_bounds(recipient) == expected
    recipient.click_buttons("Fit the points")
    recipient.reload()
    assert get_visible_bounds(recipient) == pytest.approx(fitted_bounds)


@pytest.mark.parametrize("view", ["1_2_3", "2_1_0_1", "a_b_c_d", "0_Infinity_0_1", "1e20_2e20_0_1"])
def test_invalid_view_in_a_link_is_ignored(app, open_app, view):
    assert get_visible_bounds(open_app(f"{app.page.url}&view={view}")) == get_visible_bounds(app)


def test_reload_while_playing_keeps_the_step(open_app):
    app = open_app(motion="no-preference")
    app.click_buttons("Overlapping")
    app.get_field("Speed").fill("5")
    app.page.wait_for_function("Number(document.querySelector('[data-count=updates]').textContent) > 10")
    app.page.evaluate(
        "addEventListener('pagehide', () => sessionStorage.steps = document.querySelector('[data-count=steps]').textContent)"
    )
    assert app.get_button("Pause").is_visible()
    app.reload()
    assert app.get_text("[data-count=steps]") == app.page.evaluate("sessionStorage.steps")
