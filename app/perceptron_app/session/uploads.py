"""Receive files in chunks, and open them as a Scene or as data."""

from dataclasses import dataclass, field
from typing import Any, Literal

from perceptron_app.model.data_file import MAX_FILE_COUNT, NamedFile
from perceptron_app.model.serialization import (
    MAX_FILE_BYTES,
    check_scene_file_size,
    decode_scene,
    encode_scene,
    is_scene_file,
)
from perceptron_app.pages.parts.data_importer import DataImporter
from perceptron_app.runtime.actions import action, query
from perceptron_app.runtime.memory_budget import MemoryBudget
from perceptron_app.runtime.outbox import Outbox
from perceptron_app.session.router import PageRouter
from perceptron_core.io.limits import check_size

MAX_NAME_LENGTH = 200


def get_importer(router: PageRouter) -> DataImporter[Any, Any]:
    importer = router.current_page.find_part(DataImporter)
    if importer is None:
        raise ValueError(
            "This page has no points. Open data on the Perceptron or Network page, or under “Multiclass”."
        )
    return importer


def _check_file_count(file_count: int) -> None:
    if file_count > MAX_FILE_COUNT:
        raise ValueError(
            f"Open at most {MAX_FILE_COUNT} files together: a training file, a test file, and a label file for each."
        )


@dataclass(eq=False)
class Upload:
    """What has arrived of the files that will be opened together."""

    files: list[NamedFile] = field(default_factory=list)
    chunks: list[bytes] = field(default_factory=list)  # of the file in transit
    received_bytes: int = 0
    is_scene: bool = False


class UploadHandler:
    def __init__(self, router: PageRouter, outbox: Outbox, memory_budget: MemoryBudget) -> None:
        self._router, self._outbox, self._memory_budget = router, outbox, memory_budget
        self._upload = Upload()

    @query("begin_upload")
    def begin_upload(self, sizes: list[int]) -> bool:
        """Precedes new files, but not the blobs of a reload, which the memory budget must not refuse."""
        self._upload = Upload()
        _check_file_count(len(sizes))
        # A file above every size limit gets that message, with its first chunk.
        byte_count = sum(size for size in sizes if 0 < size <= MAX_FILE_BYTES)
        self._memory_budget.reserve_bytes(self._upload, byte_count)
        return True

    @query("upload_chunk")
    def receive_chunk(self, offset: int, size: int, chunk: bytes) -> bool:
        upload = self._upload
        if offset == 0:
            upload.chunks, upload.received_bytes, upload.is_scene = [], 0, is_scene_file(chunk)
        try:
            check_limit = check_scene_file_size if upload.is_scene else check_size
            check_limit(max(size, upload.received_bytes + len(chunk)))
            if offset != upload.received_bytes:
                raise ValueError("Two files arrived at once. Open one at a time.")
        except ValueError:
            self._upload = Upload()
            raise
        upload.chunks.append(chunk)
        upload.received_bytes += len(chunk)
        return True

    def pop_content(self) -> bytes:
        upload = self._upload
        content, upload.chunks, upload.received_bytes = b"".join(upload.chunks), [], 0
        return content

    @query("queue_file")
    def queue_file(self, name: str) -> bool:
        """Keep the file that has arrived, to be opened together with the next."""
        file = NamedFile(name[:MAX_NAME_LENGTH], self.pop_content())
        _check_file_count(len(self._upload.files) + 1)
        self._upload.files.append(file)
        return True

    @action("open_file")
    def open_file(self, name: str, role: Literal["data", "test", "labels"] = "data") -> None:
        try:
            self.queue_file(name)
        finally:
            files, self._upload = self._upload.files, Upload()
        if any(is_scene_file(file.content) for file in files):
            if len(files) > 1:
                raise ValueError("A Scene file is a whole problem. Open it alone.")
            document = decode_scene(files[0].content)
            return self._router.open_scene(document.scene, document.step)
        if self._router.is_in_lesson:  # a lesson's page is discarded with its step
            self._router.open_page("perceptron")
        importer = get_importer(self._router)
        if role == "labels":
            importer.open_label_file(files[0])
        else:
            (importer.open_test_files if role == "test" else importer.open_files)(files)

    @action("save_scene")
    def save_scene(self) -> None:
        page = self._router.current_page
        self._outbox.save_file(f"{page.name}-scene.json", encode_scene(page.scene, page.step))
