"""Derived features, and features that form an image."""

import base64
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn.datasets import load_digits

from perceptron_app.model.assets import ASSET_DIRECTORY
from perceptron_app.model.feature_maps import DERIVED_FEATURES, apply_feature_map, toggle_feature
from perceptron_app.model.symbols import list_symbols
from perceptron_app.view.images import detect_image_side, render_pixel_image, render_weight_image
from perceptron_core import read_dataset


@pytest.mark.parametrize(
    "rows", [[("0.1", "0.7"), ("-1.1", "3.3")], [("1/3", "0.1")], [("123456.789", "0.000007")], []]
)
def test_products_are_nearest_the_exact_value(rows: list[tuple[str, str]]) -> None:
    exact = [(Fraction(a), Fraction(b)) for a, b in rows]
    X = np.array(exact, float).reshape(-1, 2)
    mapped = apply_feature_map(X, tuple(DERIVED_FEATURES))
    expected = [[float(value) for value in (a, b, a * a, b * b, a * b, a * a + b * b)] for a, b in exact]
    assert mapped[:, :6].tolist() == expected
    assert np.array_equal(mapped[:, 6:], np.sin(X))


def test_toggles_keep_the_table_order() -> None:
    assert toggle_feature(("x1*x2",), "x1^2") == ("x1^2", "x1*x2")
    assert toggle_feature(("x1^2", "x1*x2"), "x1^2") == ("x1*x2",)
    with pytest.raises(ValueError, match="got 'x3'"):
        toggle_feature((), "x3")


def test_digits_sample_equals_scikit_learn() -> None:
    data = read_dataset(ASSET_DIRECTORY / "samples" / "digits.csv")
    assert np.array_equal(data.X, load_digits().data)


def test_images_are_detected_by_names_or_correlation() -> None:
    digits, noise = load_digits(), np.random.default_rng(0).normal(size=(300, 64))
    assert detect_image_side(digits.feature_names, digits.data) == 8
    assert detect_image_side(list_symbols("x", 64), digits.data) == 8
    assert detect_image_side(list_symbols("x", 64), noise) is None
    assert detect_image_side(list_symbols("x", 63), digits.data[:, :63]) is None


def test_images_draw_each_value_at_its_pixel() -> None:
    def list_levels(markup: str) -> list[int]:
        return np.frombuffer(
            base64.b64decode(ElementTree.fromstring(markup).attrib["data-levels"]), np.int8
        ).tolist()

    assert list_levels(render_weight_image([0, 4, -1, 0], "<w>")) == [0, 127, -32, 0]
    assert list_levels(render_pixel_image([0, 0, 0, 4], "x", 16)) == [0, 0, 0, 32]
