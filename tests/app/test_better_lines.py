"""The Compare panel and the gradient rules, against scikit-learn and hand calculation."""

import math
import re

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.svm import SVC

from perceptron_app.pages.perceptron.page import PerceptronPage
from tests.support.client import Client, RequestError, create_link, extract_text, parse_numbers

FITTED = ["svm", "logistic", "least-squares"]
ADALINE_PROBLEM = [[1, 0], [0, 1], [1, 1]], [1, -1, 1]


def open_scene(X, y, tool="compare", **fields):
    return Client().act("open_link", scene=create_link(X, y, **fields), tool=tool)


def get_table(client):
    """The numbers of each row, by its heading."""
    rows = re.findall(r'<th scope="row">(.*?)</th>(.*?)</tr>', client.slots["variants"])
    return {extract_text(name): [*map(float, parse_numbers(extract_text(cells)))] for name, cells in rows}


def get_marks(client, kind):
    return [mark[kind] for mark in client.view["plot"].get("marks", []) if kind in mark]


def make_overlapping_data(feature_count=2):
    rng = np.random.default_rng(3)
    y = np.resize([1, -1], 60)
    return (rng.normal(size=(60, feature_count)) + 0.7 * y[:, None] + 1).round(2), y


@pytest.mark.parametrize("feature_count", [2, 12])
@pytest.mark.parametrize("C", [0.1, 1])
def test_table_agrees_with_scikit_learn(C, feature_count):
    X, y = make_overlapping_data(feature_count)
    table = get_table(open_scene(X.tolist(), y.tolist(), show=FITTED, C=C))
    for name, model in {
        "SVM": SVC(kernel="linear", C=C, tol=1e-9),
        "Logistic": LogisticRegression(alpha=1 / C, tol=1e-10),
        "Least squares": LinearRegression(),
    }.items():
        w, b = model.fit(X, y).coef_.ravel(), np.ravel(model.intercept_)[0]
        margins = y * (X @ w + b)
        assert table[name][:3] == pytest.approx([*w[:2], b], rel=2e-3, abs=1e-5)
        assert table[name][3] == pytest.approx(margins.min() / np.linalg.norm(w), rel=0.01)
        assert table[name][4] == (margins <= 0).sum()


def test_hard_margin_is_the_default_on_separable_points():
    client = Client().act("preset", value="and").act("tool", name="compare").act("compare_all")
    assert get_table(client)["SVM"] == [2, 2, -3, 0.353, 0]
    assert sorted(disc[:2] for disc in get_marks(client, "disc")) == [[0, 1], [1, 0], [1, 1]]
    assert "a hard margin and 3 support vectors" in client.get_text("panel")


def test_fitted_lines_on_xor_have_no_rounding_error():
    client = Client().act("preset", value="xor").act("tool", name="compare").act("compare_all")
    assert "Least squares (0, 0) 0 none 4" in client.get_text("variants")


def test_c_keeps_the_step_and_travels_in_a_link():
    client = Client().act("preset", value="li-hang").act("tool", name="compare").act("compare_all")
    assert client.act("go", to=5).act("penalty", value="0.1").step == 5
    copy = Client().act("open_link", scene=client.url_fields["scene"], tool="compare")
    assert copy.get_field("C") == "0.1"
    assert get_table(copy)["SVM"] == get_table(client)["SVM"] != get_table(client.act("undo"))["SVM"]


@pytest.mark.parametrize("value", ["0", "-1", "many"])
def test_invalid_c_is_refused(value):
    with pytest.raises(RequestError, match=r"^C\b"):
        Client().act("penalty", value=value)


def test_dragging_an_outlier_breaks_only_least_squares():
    X = [[1, 1], [1, -1], [2, 0], [2, 1], [-1, 1], [-1, -1], [-1, 0], [-2, 0], [-2, 1]]
    client = open_scene(X, [1] * 4 + [-1] * 5, show=FITTED)
    before = get_table(client)
    after = get_table(client.act("move", row=2, x=40, y=0, drag=1, done=False))
    assert (before["Least squares"][-1], after["Logistic"][-1]) == (0, 0)
    assert after["Least squares"][-1] > 0
    assert after["SVM"] == before["SVM"] == [1, 0, 0, 1, 0]


def test_test_errors_are_counted():
    text = "u,v,label,set\n1,0,1,train\n-1,0,-1,train\n2,5,1,test\n3,0,-1,test\n"
    client = Client().open_file(text).act("tool", name="compare").act("compare_all")
    assert get_table(client)["SVM"][-2:] == [0, 1]


def test_one_class_gets_a_message():
    assert "need a point of each class" in open_scene([[1, 2]], [1], show=FITTED).get_text("panel")


def test_lines_are_fitted_to_derived_features():
    client = Client().act("preset", value="xor").act("tool", name="compare").act("compare_all")
    assert get_table(client.act("derive", name="x1*x2"))["SVM"][:3] == [2, 2, -1]
    assert get_marks(client, "line") == []
    assert "not drawn" in client.get_text("panel")


def test_adaline_follows_the_hand_calculation():
    client = open_scene(*ADALINE_PROBLEM, tool="trace", update_rule="adaline", learning_rate=0.5)
    assert client.act("go", to=3).get_weights() == [1.25, 0, 0.5]
    assert "y − z = 1.5" in client.get_text("step-description")
    assert "w ← (0.5, −0.75) + 0.5×1.5×(1, 1) = (1.25, 0)" in client.get_text("step-description")
    assert "−1.5 (0, −0.75); −0.75 (0.5, −0.75) −0.25" in client.get_text("trace")


def test_adaline_shows_no_rounding_error():
    client = open_scene(*ADALINE_PROBLEM, update_rule="adaline", learning_rate=0.1).act("go", to=3)
    assert client.get_weights() == parse_numbers("0.202 −0.008 0.092")


def test_logistic_step_follows_the_hand_calculation():
    client = open_scene(*ADALINE_PROBLEM, update_rule="logistic").act("go", to=2)
    error = 1 / (1 + math.exp(-0.5))
    assert client.get_weights() == pytest.approx([0.5, -error, 0.5 - error], abs=1e-5)
    assert "σ(−yz) = 0.62245…" in client.get_text("step-description")


def test_divergence_suggests_a_stable_rate():
    client = Client().act("preset", value="li-hang").set("update_rule", "adaline").act("go", to="end")
    rate = re.fullmatch(r"Diverged after 7 steps.* Try η = ([\d.]+) .*", client.get_text("status"))[1]
    assert "1,000 epochs" in client.set("learning_rate", rate).act("go", to="end").get_text("status")


@pytest.mark.parametrize("tool", PerceptronPage.tools)
def test_every_panel_opens_with_a_gradient_rule(tool):
    client = open_scene(*ADALINE_PROBLEM, tool=tool, update_rule="adaline", learning_rate=0.5).act("go", to=3)
    assert (client.view["tool"], client.get_weights()) == (tool, [1.25, 0, 0.5])


def test_gradient_rule_resets_the_settings_that_need_mistakes():
    client = open_scene(*ADALINE_PROBLEM, tool="settings", margin=1, order="first-mistake")
    text = client.set("update_rule", "logistic").get_text("panel")
    assert "On every point, w ← w + ηyσ(−yz)x" in text
    assert "First mistake" not in text
