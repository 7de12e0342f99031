"""Scripts and CSV files."""

import csv
import io
import json
import runpy

import pytest

from tests.support.client import Client

INJECTION_STRINGS = ('"""\nimport os; os._exit(3) #', "=1+1", "<img src=x onerror=alert(1)>", "@SUM(A1)")


def open_named_points(row_count, names):
    client = Client().act("dataset", name="overlapping").act("recipe", name="count", value=str(row_count))
    document = json.loads(client.act("hold_out", value=20).download("save_scene"))
    document["scene"]["points"] |= {"names": names, "classes": INJECTION_STRINGS[2:]}
    return client.open_file(json.dumps(document))


@pytest.mark.parametrize(("row_count", "order"), [(30, "random-mistake"), (9000, "shuffled")])
def test_script_reproduces_the_run(tmp_path, capsys, row_count, order):
    client = open_named_points(row_count, INJECTION_STRINGS[:2]).set("order", order).set("seed", 3)
    client.act("go", to=5).act("add", x=1, y=1, label=0)
    (path := tmp_path / "run.py").write_text(client.download("save_script").decode("ascii"))
    runpy.run_path(str(path))
    *w, b = map(float, client.act("go", to="end").get_weights())
    assert capsys.readouterr().out.splitlines()[1:] == [f"w = {w}", f"b = {b}"]


def test_exported_points_contain_no_formula():
    text = open_named_points(30, ["-x", "=1+1"]).download("save_points").decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(text))
    assert header[:2] == ["'-x", "'=1+1"]
    assert {row[2] for row in rows} == {INJECTION_STRINGS[2], "'@SUM(A1)"}


def test_exported_points_have_the_same_coordinates_when_opened():
    client = open_named_points(30, ["u", "v"])
    other = Client().open_file(client.download("save_points"))
    for name in ("training", "test"):
        assert other.points[name][:, :2].tolist() == client.points[name][:, :2].tolist()


def test_script_saved_mid_run_says_that_it_prints_the_final_weights():
    client = Client().act("preset", value="li-hang").act("go", to=3)
    docstring = client.download("save_script").decode().split('"""')[1]
    assert "prints the final weights" in docstring
    assert "at step 3" in docstring
    assert "at step" not in client.act("go", to="end").download("save_script").decode()
