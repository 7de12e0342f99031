"""Feature maps and the 3D view on the Perceptron page."""

import base64
import contextlib
import io
from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from perceptron_app.pages.perceptron.page import PerceptronPage
from tests.support.client import Client, RequestError, create_link

XOR_ROWS, XOR_LABELS = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]


def open_problem(rows, labels, **fields):
    return Client().act("open_link", scene=create_link(rows, labels, **fields), tool="features")


def decode_floats(text):
    return np.frombuffer(base64.b64decode(text), "<f4")


def test_xor_with_a_product_agrees_with_scikit_learn():
    client = open_problem(XOR_ROWS, XOR_LABELS).act("derive", name="x1*x2").act("go", to="end")
    reference = Perceptron(shuffle=False, tol=None).fit([[a, b, a * b] for a, b in XOR_ROWS], XOR_LABELS)
    assert client.get_weights() == [*reference.coef_[0], *reference.intercept_]
    assert "Converged" in client.get_text("status")
    assert "Separable: a hyperplane in φ(x)" in client.act("tool", name="verdict").get_text("panel")


def test_squares_are_exact_in_the_sentence_and_the_probe():
    client = open_problem([[0.1, 0.7], [1, 1]], [1, -1], features=["x1^2", "x1*x2"], start=[0] * 5)
    assert "φ(x) = (0.1, 0.7, 0.01, 0.07)" in client.act("go", to="step").get_text("step-description")
    assert "0.1x₁ + 0.7x₂ + 0.01x₁² + 0.07x₁x₂ + 1 = 0" in client.get_text("weights")
    assert "<b>1.0101</b>" in client.query("get_probe", x=0.1, y=0)


def test_grid_and_rings_follow_the_weights_on_screen():
    client = Client().act("dataset", name="circles").act("derive", name="x1^2+x2^2").act("go", to=7)
    *w, b = map(float, client.get_weights())
    grid = client.frame["scoreGrid"]
    left, right, bottom, top = grid["bounds"]
    x, y = np.meshgrid(np.linspace(left, right, grid["size"]), np.linspace(bottom, top, grid["size"]))
    expected = w[0] * x + w[1] * y + w[2] * (x * x + y * y) + b
    assert np.array_equal(decode_floats(grid["scores"]) > 0, expected.ravel() > 0)
    x, y, labels = client.points["training"].T
    is_wrong = (2 * labels - 1) * (w[0] * x + w[1] * y + w[2] * (x * x + y * y) + b) <= 1e-9
    assert client.frame["rings"] == [x[is_wrong].tolist(), y[is_wrong].tolist()]


def test_a_click_resumes_from_the_weights_on_screen():
    client = open_problem(XOR_ROWS, XOR_LABELS).act("derive", name="x1*x2").act("go", to="end")
    weights = client.get_weights()
    assert client.act("add", x=0.5, y=3, label=1).get_weights() == weights
    assert "φ(x) = (0.5, 3, 1.5)" in client.act("go", to="step").get_text("step-description")


def test_toggles_keep_the_other_start_weights():
    client = open_problem(XOR_ROWS, XOR_LABELS, features=["x1*x2"], start=[1, 2, 3, 4])
    assert client.act("derive", name="x1^2").get_weights() == [1, 2, 0, 3, 4]
    assert client.act("derive", name="x1*x2", value=False).get_weights() == [1, 2, 0, 4]
    assert client.act("feature_count", value=3).get_weights() == [0, 0, 0, 0]
    with pytest.raises(RequestError, match="2 features; got 3"):
        client.act("derive", name="x1^2")


def test_check_my_work_and_the_script_use_the_features():
    client = open_problem(XOR_ROWS, XOR_LABELS).act("derive", name="x1*x2")
    rows = "0 0 0 -1\n0 1 0 0\n1 1 0 1\n0 0 -1 0"
    assert "Right so far: 4 steps" in client.act("check_work", text=rows).get_text("panel")
    namespace = {}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(client.download("save_script"), namespace)
    run = namespace["run"]
    assert [*map(Fraction, run.weights), run.bias] == client.act("go", to="end").get_weights()


@pytest.mark.parametrize("is_lifted", [True, False])
def test_the_plane_in_3d_separates_the_drawn_points(is_lifted):
    if is_lifted:
        client = (
            Client()
            .act("dataset", name="circles")
            .act("derive", name="x1^2+x2^2")
            .act("tool", name="features")
        )
    else:
        client = open_problem([[1, 20, 300], [2, 10, -100], [3, 30, 200]], [1, -1, 1])
    space = client.act("go", to="end").view["plot"]["space"]
    positions, (*w, b) = decode_floats(space["positions"]).reshape(-1, 3), client.frame["space"]["plane"]
    assert (positions @ w + b > 0).tolist() == [*map(bool, base64.b64decode(space["labels"]))]
    assert (np.abs(positions) <= [axis["radius"] for axis in space["axes"]]).all()


@pytest.mark.parametrize("features", [["x1^2"], ["x2^2", "sin(x1)", "sin(x2)"]])
def test_every_panel_renders_with_features(features):
    client = open_problem(
        XOR_ROWS,
        XOR_LABELS,
        features=features,
        start=[0] * (3 + len(features)),
        show=PerceptronPage.display_options,
    ).act("go", to=3)
    for tool in PerceptronPage.tools:
        client.act("section", name=tool)
        marks = client.frame.get("marks", []) + client.view["plot"].get("marks", [])
        assert not any("line" in mark or "band" in mark for mark in marks), tool
    assert "φ(x)" in client.act("clear").get_text("step-description")
