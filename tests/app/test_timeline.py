"""Playback, budgets and the generated data sets."""

import pytest

from perceptron_app.model.generators import generate_points
from perceptron_app.model.scenes.base import DatasetConfig
from perceptron_core import train
from tests.support.client import Client


def play_to_end(client, speed_index):
    frames = [client.frame]
    while frames[-1]["step"] < frames[-1]["stepCount"]:
        frames += client.query("get_frames", after=frames[-1]["step"], speed_index=speed_index)
    return frames[1:]


@pytest.mark.parametrize("repetition", range(10))
def test_opening_scene_plays_for_five_to_ten_seconds(repetition):
    client = Client()
    frames = play_to_end(client, client.view["defaultSpeedIndex"])
    assert "Converged" in frames[-1]["slots"]["status"]
    assert 5 <= sum(frame["durationSeconds"] for frame in frames) <= 10


@pytest.mark.parametrize("name", ["clouds", "narrow", "off-centre", "and", "or"])
@pytest.mark.parametrize("row_count", [4, 80, 100_000])
def test_separable_dataset_is_separable_at_any_count(name, row_count):
    points = generate_points(DatasetConfig(name, row_count))
    assert train(points.X, points.y).converged


def test_fastest_playback_reaches_the_end_of_a_long_run(client):
    client.act("dataset", name="overlapping").act("recipe", name="count", value="2000")
    last_frame = play_to_end(client, len(client.view["speedLabels"]) - 1)[-1]
    assert last_frame["step"] == 1_000_000
    assert "Did not converge in 500 epochs" in last_frame["slots"]["status"]


def test_continue_keeps_the_weights_and_bounds_the_run(client):
    client.act("dataset", name="overlapping").act("recipe", name="count", value="100000")
    for _ in range(9):
        weights = client.act("go", to="end").get_weights()
        assert client.act("continue").get_weights() == weights
        assert client.step < client.frame["stepCount"] <= 8_000_000


def test_xor_data_set_starts_from_zeros_and_cycles_at_once():
    client = Client().act("dataset", name="xor").act("tool", name="verdict")
    assert client.get_weights() == [0, 0, 0]
    # By hand: (w; b) goes (0, 0; −1), (0, 1; 0), (1, 1; 1), and back to zeros.
    assert "From step 0 the weights repeat every 4 steps" in client.get_text("panel")


def test_truth_table_keeps_a_typed_learning_rate():
    client = Client().set("learning_rate", "0.5").act("dataset", name="and").act("go", to="step")
    assert client.get_weights() == [0, 0, -0.5]
