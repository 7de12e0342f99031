"""A client that drives a Session through its JSON protocol, as the browser does."""

import base64
import html
import json
import re
import zlib
from fractions import Fraction
from itertools import count

import numpy as np

from perceptron_app.runtime.codec import decode_request, encode_message
from perceptron_app.runtime.host import Host
from perceptron_app.session.session import Session, SessionConfig


class RequestError(Exception):
    """An error reply."""


def extract_text(markup):
    return " ".join(
        html.unescape(
            re.sub(
                r"</?(b|i|tspan)\b[^>]*>|</span><span data-part[^>]*>|(<[^>]*>)",
                lambda m: " " if m[2] else "",
                markup,
            )
        ).split()
    )


def parse_numbers(text):
    return [
        Fraction(number)
        for number in re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+)?(?:/\d+)?", text.replace("−", "-"), re.ASCII)
    ]


def compress_link(content):
    return base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def create_link(rows, labels, version=2, classes=("−1", "+1"), **fields):
    """The `scene` key of a link, written from docs/file-format.md. `labels` are ±1."""
    feature_count = len(rows[0])
    points = {
        "rows": rows,
        "labels": [int(label > 0) for label in labels],
        "held_out": [False] * len(rows),
        "names": [f"x{j + 1}" for j in range(feature_count)],
        "classes": classes,
    }
    scene = {"page": "perceptron", "points": points, "bounds": [-5, 5, -5, 5]} | fields
    if scene["page"] == "perceptron":
        scene.setdefault("start", [0] * (feature_count + 1))
    return compress_link(
        json.dumps({"format": "perceptron-lab", "version": version, "scene": scene}).encode()
    )


class Client:
    def __init__(self, host=None, runs_jobs=True, **config):
        self._session = Session(SessionConfig(**config), host or Host())
        self._runs_jobs, self._ids = runs_jobs, count(1)
        self.view, self.slots, self.effects, self.url_fields = None, {}, [], {}
        self.points = {"training": np.empty((0, 3)), "test": np.empty((0, 3))}  # x, y, class index
        self.query("initialize_client")
        self.act("refresh_view")

    def _send_request(self, action, args):
        request = {"id": next(self._ids), "action": action, "args": args, "step": self.view and self.step}
        reply = json.loads(encode_message(self._session.handle_request(decode_request(json.dumps(request)))))
        if reply["type"] == "error":
            self.slots |= reply.get("slots", {})
            raise RequestError(reply["message"])
        return reply

    def query(self, action, /, **args):
        return self._send_request(action, args)["result"]

    def act(self, action, /, **args):
        view = self.view = self._send_request(action, args)["view"]
        self.slots |= view["slots"] | view["frame"]["slots"]
        self.effects += view.get("effects", [])
        self.url_fields = view.get("urlFields", self.url_fields)
        for name, patch in view.get("points", {}).items():
            columns = [
                np.frombuffer(base64.b64decode(patch[key]), dtype)
                for key, dtype in [("x", "<f8"), ("y", "<f8"), ("label", "i1")]
            ]
            self.points[name] = np.vstack([self.points[name][: patch["keptCount"]], np.column_stack(columns)])
        if self._runs_jobs:
            self.run_jobs()
        return self

    def run_jobs(self):
        """Do the host's work: advance the jobs, and refresh the view when they have finished."""
        jobs = self._session.jobs
        if jobs.list_unfinished():
            while jobs.list_unfinished():
                jobs.advance(0.05)
            self.act("refresh_view")

    @property
    def step(self):
        return self.view["frame"]["step"]

    @property
    def frame(self):
        return self.view["frame"]

    def set(self, name, value):
        return self.act("set", name=name, value=str(value))

    def get_text(self, slot):
        return extract_text(self.slots[slot])

    def get_counter(self, name):
        return parse_numbers(
            re.search(rf'data-count="{name}"[^>]*>([^<]*)', self.slots["counts"])[1].replace(",", "")
        )[0]

    def get_weights(self):
        """w and b, as the readout shows them."""
        return parse_numbers(" ".join(re.findall(r'data-value="[wb]">([^<]*)', self.slots["weights"])))

    def get_field(self, label, slot="panel"):
        """The value of the text box with this label, or None if there is no such box."""
        match = re.search(
            rf'(?:aria-label="{re.escape(label)}"|>{re.escape(label)}</span><input) value="([^"]*)"',
            self.slots[slot],
        )
        return match and html.unescape(match[1])

    def upload(self, content):
        content = content.encode() if isinstance(content, str) else content
        self.query("upload_chunk", offset=0, size=len(content), chunk=base64.b64encode(content).decode())

    def open_file(self, content, name="data.csv", role="data"):
        self.upload(content)
        return self.act("open_file", name=name, role=role)

    def open_files(self, contents):
        """Open several files together. `contents` is by file name."""
        *queued_names, last_name = contents
        self.query("begin_upload", sizes=[len(content) for content in contents.values()])
        for name in queued_names:
            self.upload(contents[name])
            self.query("queue_file", name=name)
        return self.open_file(contents[last_name], last_name)

    def reload(self, host=None):
        """A new client that has opened this one's URL and stored file."""
        fields = self.url_fields
        client = Client(host).act("open_link", scene=fields["scene"], tool="data")
        client.upload(self._read_download("store"))
        return client.act("attach_source", file=fields["file"], columns=fields["columns"])

    def download(self, action):
        """The file that `action` saves."""
        return self.act(action)._read_download("save")

    def _read_download(self, effect_type):
        download_id = next(
            effect["downloadId"] for effect in reversed(self.effects) if effect["type"] == effect_type
        )
        content = b""
        while chunk := self.query("get_download_chunk", download_id=download_id, offset=len(content)):
            content += base64.b64decode(chunk)
        return content

    def copy(self, action, **args):
        """The text that `action` copies."""
        self.act(action, **args)
        return next(effect["text"] for effect in reversed(self.effects) if effect["type"] == "copy")
