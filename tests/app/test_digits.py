"""The image board, the drawing pad, and many classes, against scikit-learn and a plain NumPy perceptron."""

import base64
import json
import re
from string import ascii_uppercase

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.linear_model import Perceptron
from sklearn.metrics import confusion_matrix

from perceptron_app.view.formatting import format_vector
from tests.support.client import Client, RequestError, parse_numbers

DIGITS = load_digits()
STROKES = {
    "0": [[50, 10], [28, 25], [22, 55], [35, 88], [60, 88], [76, 55], [70, 22], [50, 10]],
    "1": [[50, 10], [50, 90]],
    "2": [[25, 25], [45, 10], [68, 22], [60, 50], [25, 88], [78, 88]],
    "3": [[25, 20], [55, 10], [70, 28], [45, 48], [72, 65], [58, 88], [25, 82]],
    "6": [[60, 10], [35, 35], [28, 70], [45, 90], [72, 78], [65, 55], [32, 62]],
    "7": [[20, 10], [80, 10], [45, 95]],
}


def open_digits(page="classes"):
    return Client().act("visit", name=page).act("sample", name="digits.csv").set("learning_rate", 1)


def write_csv(X, labels, prefix="pixel"):
    header = [*(f"{prefix}{j}" for j in range(X.shape[1])), "label"]
    rows = [[*x, label] for x, label in zip(X.tolist(), labels, strict=True)]
    return "\n".join(",".join(map(str, row)) for row in [header, *rows])


def train_reference(X, y, step_count):
    """W with the biases in its last column, after `step_count` steps with η = 1."""
    X, W = np.column_stack([X, np.ones(len(X))]), np.zeros((y.max() + 1, X.shape[1] + 1))
    for step in range(step_count):
        x, label = X[step % len(X)], y[step % len(X)]
        z = W @ x
        competitor = np.where(np.arange(len(W)) == label, -np.inf, z).argmax()
        if z[competitor] >= z[label]:
            W[label] += x
            W[competitor] -= x
    return W


def predict_reference(W, X):
    z = X @ W[:, :-1].T + W[:, -1]
    assert (np.diff(np.sort(z)[:, -2:]) > 1e-9).all(), "scikit-learn has no column for ties"
    return z.argmax(axis=1)


def parse_matrices(markup):
    return [
        [[int(count) for count in re.findall(r"<td[^>]*>(\d+)", row)] for row in body.split("</tr>")[:-1]]
        for body in re.findall(r"<tbody>(.*?)</tbody>", markup, re.DOTALL)
    ]


def parse_images(markup):
    """Each image's signed opacities, as a vector."""
    return np.array(
        [
            np.frombuffer(base64.b64decode(text), np.int8) / 127
            for text in re.findall(r'data-levels="([^"]*)"', markup)
        ]
    )


def assert_images_match(images, expected):
    np.testing.assert_allclose(images, expected / np.abs(expected).max(), atol=0.04)


def get_scores(client):
    return parse_numbers(" ".join(re.findall(r"data-score>([^<]*)", client.slots["image-scores"])))


def test_confusion_matrix_and_errors_match_scikit_learn():
    client = open_digits().act("go", to=2004)
    predictions = predict_reference(train_reference(DIGITS.data, DIGITS.target, 2004), DIGITS.data)
    assert parse_matrices(client.slots["image-confusion"]) == [
        confusion_matrix(DIGITS.target, predictions).tolist()
    ]
    rows = np.flatnonzero(predictions != DIGITS.target)
    assert client.get_counter("errors") == len(rows)
    assert re.findall(r"\d→\d", client.slots["image-errors"]) == [
        f"{DIGITS.target[row]}→{predictions[row]}" for row in rows[:24]
    ]
    assert_images_match(parse_images(client.slots["image-errors"]), DIGITS.data[rows[:24]])


def test_ties_have_their_own_column():
    (matrix,) = parse_matrices(open_digits().slots["image-confusion"])
    assert matrix == [[0] * 10 + [count] for count in np.bincount(DIGITS.target)]


def test_class_images_and_update_follow_the_step():
    client = open_digits().act("go", to=300).act("go", to="update")
    before, after = (train_reference(DIGITS.data, DIGITS.target, client.step - back) for back in (1, 0))
    assert_images_match(parse_images(client.slots["image-weights"]), after[:, :-1])
    gaining, losing = (after - before)[:, -1].argmax(), (after - before)[:, -1].argmin()
    images, x = parse_images(client.slots["image-step"]), DIGITS.data[client.step - 1]
    assert_images_match(images[[0, 2, 5]], np.array([x, x, -x]))
    expected = np.array([before[gaining], after[gaining], before[losing], after[losing]])
    assert_images_match(images[[1, 3, 4, 6]], expected[:, :-1])
    assert f"new w{'₀₁₂₃₄₅₆₇₈₉'[gaining]}" in client.get_text("image-step")


def test_two_class_weights_and_drawing_score_match_scikit_learn():
    client = open_digits("perceptron").act("class", name="positive", value=3)
    client.act("class", name="negative", value=8).act("go", to="end").act("add_stroke", points=STROKES["3"])
    is_used = np.isin(DIGITS.target, [3, 8])
    reference = Perceptron(shuffle=False, tol=None, max_iter=100)
    reference.fit(DIGITS.data[is_used], DIGITS.target[is_used] == 3)
    assert_images_match(parse_images(client.slots["image-weights"]), reference.coef_)
    assert get_scores(client) == list(
        reference.decision_function([json.loads(f"[{client.copy('copy_drawing')}]")])
    )
    assert "Prediction: 3" in client.get_text("image-scores")


def test_drawn_digits_are_recognised_at_any_size_and_position():
    client = open_digits().act("go", to=20_000)
    W = train_reference(DIGITS.data, DIGITS.target, 20_000)
    for name, stroke in STROKES.items():
        for points in (stroke, [[x // 2 + 45, y // 2] for x, y in stroke]):
            client.act("erase_drawing").act("add_stroke", points=points)
            assert get_scores(client) == list(W @ json.loads(f"[{client.copy('copy_drawing')},1]"))
            assert f"Prediction: {name}" in client.get_text("image-scores")
    assert client.step == 20_000


def test_link_and_scene_file_restore_the_sample_and_the_drawing():
    client = open_digits().act("hold_out", value=20).act("go", to=400).act("add_stroke", points=STROKES["7"])
    assert client.url_fields.keys() == {"scene", "sample", "columns"}
    assert len(client.url_fields["scene"]) < 1500
    for other in (
        Client().act("open_link", **client.url_fields, step="400"),
        Client().open_file(client.download("save_scene"), "scene.json"),
    ):
        for slot in ("images", "image-scores", "image-errors", "counts"):
            assert other.slots[slot] == client.slots[slot]
    assert get_scores(client.act("undo")) == []


def test_embedded_figure_names_the_sample():
    code = open_digits("perceptron").copy("copy_embed_code", url="https://example.org/", controls=["play"])
    assert "sample=digits.csv" in code


@pytest.mark.parametrize("columns", ["", "[1]", "[null,null,999,[0],true,1,0,false,true]"])
def test_link_with_damaged_columns_is_refused(columns):
    with pytest.raises(RequestError, match="columns do not match the sample"):
        Client().act("open_link", **open_digits().url_fields | {"columns": columns})


def test_invalid_strokes_are_refused():
    with pytest.raises(RequestError, match="raw pixels"):
        Client().act("add_stroke", points=[[1, 1]])
    client = open_digits("perceptron")
    for points in ([], [[0, 101]], [[0, 0]] * 201):
        with pytest.raises(RequestError, match="points"):
            client.act("add_stroke", points=points)
    for _ in range(20):
        client.act("add_stroke", points=[[5, 5]])
    with pytest.raises(RequestError, match="at most 20 strokes"):
        client.act("add_stroke", points=[[5, 5]])
    assert client.slots["images"].count("<polyline") == 20
    assert "standardised" in client.act("standardise", value=True).get_text("images")


@pytest.mark.parametrize("page", ["classes", "perceptron"])
def test_projection_replaces_the_board(page):
    client = open_digits(page).act("go", to=20)
    assert client.query("get_frames", after=20, speed_index=0)[0]["keepsPlot"]
    client.act("show_images", is_shown=False)
    assert (client.get_text("images"), client.step) == ("", 20)
    assert client.query("get_frames", after=20, speed_index=0)[0]["rings"]


def test_28_by_28_file_is_shown_with_its_test_errors():
    X = np.pad(DIGITS.images[:60].repeat(3, 1).repeat(3, 2), [(0, 0), (2, 2), (2, 2)]).reshape(60, -1) * 15
    client = Client().act("visit", name="classes").open_file(write_csv(X.astype(int), DIGITS.target[:60]))
    client.set("learning_rate", 1).act("go", to=50)
    W = train_reference(X, DIGITS.target[:60], 50)
    assert_images_match(parse_images(client.slots["image-weights"]), W[:, :-1])
    client.act("hold_out", value=50).act("tool", name="confusion").act("go", to=12)
    assert sum(np.sum(matrix) for matrix in parse_matrices(client.slots["confusion"])) == 60
    assert "Test errors" in client.get_text("image-errors")


def test_26_classes_with_12_features():
    y = np.arange(130) % 26
    X = np.random.default_rng(0).normal(size=(130, 12)).round(3)
    names = ["<b>A", *ascii_uppercase[1:], "ZZ"]
    client = Client().act("visit", name="classes").open_file(write_csv(X, [names[k] for k in y], "x"))
    client.act("use_all", value=True).set("learning_rate", 1).act("tool", name="confusion").act("go", to=300)
    expected = confusion_matrix(y, predict_reference(train_reference(X, y, 300), X))
    assert parse_matrices(client.slots["confusion"]) == [expected.tolist()]
    assert "<b>A" not in client.slots["confusion"]
    assert client.get_text("images") == ""
    client.open_file(write_csv(X, [names[k] for k in np.arange(130) % 27], "x"))
    assert "2 to 26 classes" in client.get_text("panel")


def test_abbreviated_pixels_come_from_the_middle_of_the_image():
    assert format_vector(range(64)) == "(⋯, 34, 35, ⋯)"  # row 4, columns 2 and 3
    assert format_vector(range(63)) == "(0, 1, ⋯, 62)"
