"""The dual form and kernels."""

import base64
import contextlib
import io
import math
import re

import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel

from tests.support.client import Client, RequestError, create_link, parse_numbers

LI_HANG = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]


def open_problem(rows, labels, **fields):
    return Client().act(
        "open_link", scene=create_link(rows, labels, page="kernel", **fields), tool="features"
    )


def get_alpha(client):
    return parse_numbers(re.search(r'data-value="alpha">([^<]*)', client.slots["weights"])[1])


def test_li_hang_dual_form():
    client = open_problem(*LI_HANG).act("go", to=3)
    assert "z = 1×(+1)×6 + 1 = 7" in client.get_text("step-description")
    assert re.findall(r'class="gram">(\d+)', client.slots["dual"]) == [
        "18",
        "21",
        "6",
        "21",
        "25",
        "7",
        "6",
        "7",
        "2",
    ]
    client.act("go", to="end")
    assert (get_alpha(client), client.get_weights()) == ([2, 0, 5], [-3])
    assert "w = Σ αᵢyᵢxᵢ = (1, 1)" in client.get_text("weights")
    assert [mark["text"] for mark in client.frame["marks"] if "text" in mark] == [
        "α₁ = 2",
        "α₂ = 0",
        "α₃ = 5",
    ]


@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_a_long_sum_adds_up_as_shown(kernel):
    client = Client().act("form", name="kernel").act("dataset", name="overlapping").set("kernel", kernel)
    text = client.act("go", to=200).get_text("step-description")
    terms, z = re.search(r"z = (.*) = (\S+),", re.sub(r"\[\d+ others\]", "", text)).groups()
    total = sum(math.prod(parse_numbers(term)) for term in terms.split(" + "))
    assert "others" in text
    assert abs(total - parse_numbers(z)[0]) < 1e-4 * max(1, *map(abs, parse_numbers(terms)))


def test_polynomial_kernel_on_one_feature():
    client = open_problem([[-2], [-1], [0], [1], [2]], [-1, 1, 1, 1, -1], kernel="poly").act("go", to="end")
    assert (get_alpha(client), client.get_weights()) == ([1, 2, 1, 0, 0], [2])


def test_polynomial_kernel_makes_the_updates_of_its_explicit_features():
    """(x·x′ + 1)² is φ(x)·φ(x′), with each term of weight 2 listed twice. The bias is the constant feature."""
    rows = np.random.default_rng(3).integers(-20, 21, (12, 2))
    labels = np.where((rows**2).sum(axis=1) < 250, 1, -1).tolist()
    explicit = [
        [a / 10, b / 10] * 2 + [a * b / 100] * 2 + [a * a / 100, b * b / 100] for a, b in rows.tolist()
    ]
    dual = open_problem((rows / 10).tolist(), labels, kernel="poly", fit_bias=False)
    primal = Client().act("open_link", scene=create_link(explicit, labels))
    traces = [
        np.genfromtxt(io.BytesIO(each.download("save_trace")), delimiter=",", names=True)
        for each in (dual, primal)
    ]
    assert traces[0]["update"].sum() > 10
    assert traces[0]["z"].tolist() == traces[1]["z"].tolist()
    assert traces[0]["update"].tolist() == np.abs(traces[1]["db"]).tolist()


def test_rbf_learns_the_spiral_and_its_grid_agrees_with_scikit_learn():
    client = Client().act("form", name="kernel").act("dataset", name="spiral").set("kernel", "rbf")
    client.act("go", to=40).act("go", to=10).act("go", to="end")
    assert "Converged" in client.get_text("status")
    namespace = {}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(client.download("save_script"), namespace)
    run, grid = namespace["run"], client.frame["scoreGrid"]
    left, right, bottom, top = grid["bounds"]
    mesh = np.dstack(
        np.meshgrid(np.linspace(left, right, grid["size"]), np.linspace(bottom, top, grid["size"]))
    )
    expected = rbf_kernel(mesh.reshape(-1, 2), namespace["X"], 1) @ (run.alpha * namespace["y"]) + run.bias
    assert np.array_equal(np.frombuffer(base64.b64decode(grid["scores"]), "<f4") > 0, expected > 0)


def test_changing_form_keeps_points_notation_and_features():
    client = Client().act("preset", value="xor").act("textbook", value="mitchell").act("derive", name="x1*x2")
    assert "w₀ ← w₀ + yᵢ" in client.act("form", name="kernel").get_text("step-description")
    client.act("add", x=2, y=2, label=0).act("form", name="perceptron")
    assert (len(client.points["training"]), len(client.get_weights())) == (5, 4)


def test_a_click_after_convergence_shows_the_new_end():
    client = open_problem(*LI_HANG).act("go", to="end").act("add", x=2, y=2, label=0)
    assert "Converged" in client.get_text("status")
    assert len(get_alpha(client)) == 4


def test_links_keep_the_kernel():
    client = open_problem(*LI_HANG).set("kernel", "poly").set("degree", 3).set("gamma", "1/2")
    copy = Client().act("open_link", scene=client.url_fields["scene"])
    assert "K(x, x′) = (0.5x·x′ + 1)³" in copy.get_text("weights")


def test_limits_and_bad_settings_are_refused():
    client = Client().act("recipe", name="count", value="1001")
    with pytest.raises(RequestError, match="up to 1,000 points with 2 features; got 1,001"):
        client.act("form", name="kernel")
    assert client.act("refresh_view").view["page"] == "perceptron"
    with pytest.raises(RequestError, match="gamma must"):
        open_problem(*LI_HANG, kernel="rbf").set("gamma", 0)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("feature_count", [1, 2, 3])
def test_no_points(kernel, feature_count):
    client = open_problem([[1] * feature_count], [1], kernel=kernel).act("delete", row=0)
    assert "No points yet" in client.get_text("status")


def test_terms_that_cancel_draw_no_boundary():
    client = Client().act("dataset", name="xor").act("form", name="kernel").act("go", to="end")
    assert "w = Σ αᵢyᵢxᵢ = (0, 0)" in client.get_text("weights")
    assert not np.frombuffer(base64.b64decode(client.frame["scoreGrid"]["scores"]), "<f4").any()
