"""Opening files, and exporting them."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from tests.support.sample_files import FILE_VARIANTS, SAMPLE_POINTS

MARKUP_CSV = "</script><b>,b,label\n3,3,1\n4,3,1\n1,1,-1\n"


def open_markup_csv(app):
    app.click_buttons("Your data")
    app.open_file("a.csv", MARKUP_CSV)
    app.expect_text("#import-summary", "a.csv")


def test_iris_matches_raschka(app):
    app.click_buttons("Your data", "Iris")
    app.select_option("y-axis", "petal length (cm)")
    app.click_buttons("Problem", "Rule")
    app.fill_field("Learning rate η", "0.2")
    app.select_option("A point with z = 0", "predicts +1")
    app.click_buttons("Finish")
    assert (app.get_weights(), app.get_counter("updates")) == ([-0.68, 1.82, -0.4], 10)
    app.expect_text(".legend", "setosa (−1)")


def test_picked_file_opens(app):
    app.click_buttons("Your data")
    app.open_file("fruit.xlsx", FILE_VARIANTS["xlsx"])
    app.expect_text("#import-summary", "12 usable rows")
    assert app.get_source_data("points")["x"] == [x for x, _ in SAMPLE_POINTS]


def test_dropped_file_opens(app):
    app.page.evaluate(
        """text => { const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File([text], 'dropped.csv'))
            document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true})) }""",
        FILE_VARIANTS["decimal commas"] + "NA;1;pomme\n",
    )
    app.expect_text("#skipped", "1 row skipped")


def test_pasted_rows_open_and_undo_restores_file(app):
    open_markup_csv(app)
    app.paste_text(app.page.locator("body"), "3\t3\t1\n4\t3\t1\n1\t1\t-1\n")
    app.expect_text("#import-summary", "Pasted rows")
    app.click_buttons("Finish")
    assert app.get_weights() == [1, 1, -3]
    app.click_buttons("Undo")
    app.expect_text("#import-summary", "a.csv")


def test_training_and_test_file_dropped_together_open(app):
    app.page.evaluate(
        """text => { const dataTransfer = new DataTransfer()
            for (const name of ['test.csv', 'train.csv']) dataTransfer.items.add(new File([text], name))
            document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true})) }""",
        MARKUP_CSV,
    )
    app.expect_text("#test-data", "test.csv, 3 rows")


@pytest.mark.parametrize("selector", ["body", ".points-table input"])
def test_tuples_pasted_on_one_line_are_points(app, selector):
    app.click_buttons("Problem", "Blank problem")
    app.type_points([(9, 9, 1)])
    app.paste_text(app.page.locator(selector).first, "(3,3,+1), (4,3,+1), (1,1,-1)")
    app.wait_until_idle()
    app.expect_text('[data-count="errors"]', "3")
    assert app.get_source_data("points")["x"] == [3, 4, 1]


def test_refused_file_is_dismissed(app):
    open_markup_csv(app)
    app.open_file("one.csv", "u,v,label\n1.5,1,a\n2.5,2,a\n")
    app.expect_text("#import-refusal", "only one class")
    app.click_buttons("Dismiss")
    assert app.page.locator("#import-refusal").count() == 0
    app.expect_text("#import-summary", "a.csv")


def test_invalid_file_is_explained_and_changes_nothing(app):
    app.click_buttons("Step", "Your data")
    expected = app.get_view_state()
    for content, message in [
        (b"", "empty"),
        (bytes(range(256)), "not a table"),
        (b'{"format": "perceptron-lab"}', "damaged"),
        (FILE_VARIANTS["xlsx"][:500], "cannot be read"),
    ]:
        app.open_file("bad", content)
        app.expect_text(".toast", message)
    assert app.get_view_state() == expected


def test_ambiguous_decimal_mark_waits_for_a_choice(app):
    app.click_buttons("Step", "Your data")
    expected = app.get_view_state()
    app.open_file("unclear.csv", "a;b;y\n1,234;2;1\n2,500;3;0\n")
    app.expect_text("#import-refusal", "decimal mark")
    assert app.get_view_state() == expected
    app.select_option("Decimal mark", "Comma")
    assert app.get_source_data("points")["x"] == [1.234, 2.5]


def test_arrow_is_drawn_only_on_equal_axes(app):
    app.click_buttons("Your data", "Penguins")
    app.select_option("y-axis", "body mass (g)")
    app.click_buttons("New start", "Step")
    assert app.get_source_data("arrow")["x0"] == []
    assert app.to_screen_position(55, 4000)[0] - app.to_screen_position(35, 4000)[0] > 250
    app.toggle_checkbox("Standardise the features (mean 0, deviation 1)")
    app.click_buttons("New start")
    assert len(app.get_source_data("arrow")["x0"]) == 1


def test_projection_of_all_features_matches_counts(app):
    app.click_buttons("Your data", "Iris")
    app.select_option("Train on", "All features")
    app.select_option("Class −1", "All the rest")
    app.select_option("Hold out for testing", "20%")
    app.click_buttons("Next update", "Next update", "Next update")
    points, test_points = app.get_source_data("points"), app.get_source_data("held_out")
    assert (len(points["x"]), len(test_points["x"])) == (120, 30)
    assert (
        np.sum(np.multiply(points["y"], points["label"]) <= 0)
        == app.get_counter("errors")
        == len(app.get_source_data("rings")["x"])
    )
    app.expect_text(
        ".test-summary", f"{np.sum(np.multiply(test_points['y'], test_points['label']) <= 0)} error"
    )
    app.expect_text(".bars", "petal width")


def test_click_on_projection_is_rejected(app):
    app.click_buttons("Your data", "Iris")
    app.select_option("Train on", "All features")
    app.click_plot(0, 0)
    app.expect_text(".toast", "each of these points has 4")


def test_second_file_is_test_data(app):
    app.click_buttons("Your data")
    app.open_file("train.csv", "u,v,label\n3,3,yes\n4,3,yes\n1,1,no\n")
    app.open_file("test.csv", "label;v;u\nYES;1;1\nno;0;0,5\n", "Open a test file")
    app.expect_text("#test-data", "test.csv")
    app.click_buttons("Finish")
    app.expect_text(".test-summary", "1 error in 2 points")


def test_saved_points_open_with_the_same_rows_held_out(app):
    app.click_buttons("Your data")
    app.select_option("Hold out for testing", "20%")
    expected = app.get_source_data("points"), app.get_source_data("held_out")
    app.open_file("points.csv", app.download_file("Points (CSV)").read_bytes())
    app.expect_text("#import-summary", "Training on 64 rows")
    assert (app.get_source_data("points"), app.get_source_data("held_out")) == expected
    app.toggle_checkbox("Hold out the test rows of “set”")
    app.select_option("Hold out for testing", "Nothing")
    app.expect_text("#import-summary", "Training on 80 rows")


def test_scene_file_restores_state(open_app):
    app = open_app()
    app.click_buttons("Step", "Step")
    path = app.download_file("Save Scene file")
    other = open_app()
    other.click_buttons("Share")
    other.open_file("scene.json", path.read_bytes(), "Open a Scene file")
    other.expect_text("[data-count=steps]", "2")
    assert other.get_view_state() == app.get_view_state()


def test_command_opens_scene_file(open_app, run_host):
    app = open_app()
    app.click_plot(1, -3)
    with run_host(str(app.download_file("Save Scene file"))) as server:
        other = open_app(server.url)
        assert other.count_points() == 81
        other.close()


def test_command_opens_spreadsheet(open_app, run_host, tmp_path):
    (path := tmp_path / "fruit.ods").write_bytes(FILE_VARIANTS["ods"])
    with run_host(str(path)) as server:
        app = open_app(server.url)
        assert app.count_points() == 12
        app.close()


def test_gif_has_one_image_per_update(app):
    open_markup_csv(app)
    gif = Image.open(app.download_file("Animated GIF"))
    assert [image.info["duration"] for image in ImageSequence.Iterator(gif)] == [900] * 7 + [2500]


def test_change_of_data_during_a_gif_waits_for_it(app):
    app.load_preset("AND")
    expected = app.download_file("Animated GIF").read_bytes()
    app.click_buttons("Share")
    with app.page.expect_download() as download:
        app.get_button("Animated GIF").click()
        app.page.locator(".thumbnails button", has_text="Circles").dispatch_event("click")
    assert download.value.path().read_bytes() == expected
    app.page.locator(".thumbnails [aria-pressed=true]", has_text="Circles").wait_for()


def test_double_click_exports_one_gif(app):
    open_markup_csv(app)
    downloads = []
    app.page.on("download", lambda download: downloads.append(download.suggested_filename))
    app.click_buttons("Share")
    with app.page.expect_download():
        app.get_button("Animated GIF").dblclick()
    app.click_buttons("Close")
    app.download_file("Points (CSV)")  # its requests follow those of a second export
    assert [name for name in downloads if name.endswith(".gif")] == ["perceptron-run.gif"]


def test_exported_html_plays_offline(app, open_app, tmp_path):
    open_markup_csv(app)
    (path := tmp_path / "run.html").write_bytes(
        app.download_file("HTML file that plays offline").read_bytes()
    )
    recording = open_app(path.as_uri(), offline=True)
    recording.click_buttons("Next update", "Next update", "Step", "Back")
    assert recording.get_weights() == [2, 2, 0]
    recording.seek_step(9)
    assert recording.get_weights() == [0, 0, -2]
    recording.click_buttons("Play")
    recording.expect_text(".status-badge", "Converged after 7 updates")
    assert recording.get_source_data("points")["x"] == [3, 4, 1]
    assert [url for url in recording.request_urls if url.startswith("http")] == []


def test_exported_html_plays_in_sandboxed_iframe(app):
    open_markup_csv(app)
    html = app.download_file("HTML file that plays offline").read_text(encoding="utf-8")
    app.page.goto("about:blank")
    app.page.set_content('<iframe sandbox="allow-scripts" width="1200" height="700"></iframe>')
    app.page.locator("iframe").evaluate("(iframe, html) => { iframe.srcdoc = html }", html)
    frame = app.page.frame_locator("iframe")
    frame.locator(".app[data-page]").get_by_role("button", name="Finish").click()
    frame.locator(".status-badge", has_text="Converged after 7 updates").wait_for()


@pytest.mark.parametrize("name", ["<img src=x onerror=alert(1)>", "$$x^2$$ & </svg>"])
def test_names_stay_text(app, name):
    app.click_buttons("Your data")
    app.open_file(name, f"{name},b,label\n1,2,{name}\n2,1,plain\n")
    app.expect_text(".legend", name)
    for tool in ("Problem", "Trace", "Convergence", "Data"):
        app.click_buttons(tool)
        assert app.page.locator(".app img").count() == 0
    texts = [
        element.text
        for element in ElementTree.parse(app.download_file("SVG")).iter("{http://www.w3.org/2000/svg}text")
    ]
    assert name in texts
    assert Image.open(app.download_file("PNG")).width > 500
    assert app.download_file("Trace (CSV)").read_text().startswith("step,epoch")
    assert name in app.download_file("Points (CSV)").read_text(encoding="utf-8")
