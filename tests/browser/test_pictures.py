"""The PNG and SVG pictures of the plot."""

from PIL import Image

from tests.support.picture import read_picture


def toggle_picture_option(app, label):
    app.click_buttons("Share")
    app.toggle_checkbox(label)
    app.click_buttons("Close")


def test_png_has_twice_the_resolution_and_is_white_in_the_dark_theme(open_app):
    app = open_app(color_scheme="dark")
    image = Image.open(app.download_file("PNG")).convert("RGBA")
    assert image.width == 2 * app.page.locator(".plot").bounding_box()["width"]
    assert {image.getpixel((x, y)) for x in (0, -1) for y in (0, -1)} == {(255, 255, 255, 255)}
    assert app.page.locator(".app").get_attribute("data-theme") == "dark"


def test_transparent_png_has_no_background(app):
    toggle_picture_option(app, "Transparent")
    alpha = Image.open(app.download_file("PNG")).getchannel("A")
    assert (alpha.getpixel((0, -1)), alpha.getextrema()) == (0, (0, 255))
    assert sum(alpha.histogram()[:64]) > 0.9 * alpha.width * alpha.height


def test_picture_has_the_full_legend(app):
    app.click_buttons("Overlapping", "Compare", "All")
    app.expect_text("#variant-table", "Least squares")
    assert read_picture(app).list_texts("legend") == [
        *["+1", "−1", "misclassified", "Pocket", "Averaged", "Maximum margin (SVM)"],
        *["Logistic regression", "Least squares", "support vector"],
    ]


def test_points_only_picture_omits_the_solution(app):
    app.load_preset("Li Hang, example 2.1")
    app.click_buttons("Step", "Compare", "All")
    expected_state = app.get_view_state(), app.get_source_data("boundary")
    toggle_picture_option(app, "Points only")
    picture = read_picture(app)
    assert (picture.list_texts("legend"), picture.list_texts("label")) == (["+1", "−1"], ["1", "2", "3"])
    assert [path for path in picture.paths if path.stroke != "none" and path.width > 1] == []
    assert (app.get_view_state(), app.get_source_data("boundary")) == expected_state


def test_legend_is_above_the_plot_inside_a_positioned_container(app):
    app.page.evaluate("document.body.style = 'contain: layout; margin: 90px'")  # as in JupyterLab
    app.wait_until_idle()
    assert read_picture(app).list_texts("legend") == ["+1", "−1", "misclassified"]


def test_projection_has_no_points_only_choice(app):
    app.click_buttons("Your data", "Digits", "Share")
    assert (app.get_field("Transparent").count(), app.get_field("Points only").count()) == (1, 0)
