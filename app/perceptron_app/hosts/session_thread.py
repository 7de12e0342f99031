"""Run one session on a worker thread: its requests in order, and its jobs between them."""

__lazy_modules__ = [
    "perceptron_app.hosts.threaded_host",
    "perceptron_app.runtime.jobs",
    "perceptron_app.session.session",
]

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from perceptron_app.hosts.threaded_host import ThreadedHost
from perceptron_app.runtime.codec import decode_request, encode_message
from perceptron_app.runtime.jobs import JOB_SLICE_SECONDS
from perceptron_app.runtime.protocol import ErrorReply, Notification, Request, ResultReply
from perceptron_app.session.session import Session, SessionConfig

logger = logging.getLogger(__name__)


class SessionThread:
    _host: ThreadedHost
    _session: Session

    def __init__(
        self,
        config: SessionConfig | None,
        send_text: Callable[[str], None],
        warm_up: Future[None] | None = None,
    ) -> None:
        self._send_text = send_text
        self._executor = ThreadPoolExecutor(1)
        self._is_slice_queued = self._is_closed = False
        self._submit_task(lambda: self._create_session(config, warm_up))

    def _create_session(self, config: SessionConfig | None, warm_up: Future[None] | None) -> None:
        if warm_up:
            warm_up.result()
        self._host = ThreadedHost()
        self._session = Session(config or SessionConfig(), self._host)

    def _delete_session(self) -> None:
        self._session.jobs.cancel_all()
        self._host.close()
        del self._session, self._host  # if this object predates `gc.freeze`, it is never collected

    def receive_text(self, text: str) -> None:
        request = decode_request(text)
        if isinstance(request, ErrorReply):
            self._submit_task(lambda: self._send_text(encode_message(request)))  # in order, like any reply
        elif request.action == "ping":
            self._send_text(encode_message(ResultReply(request.id, None)))
        else:
            self._submit_task(lambda: self._handle_request(request))

    def close(self) -> None:
        self._is_closed = True
        self._submit_task(self._delete_session)
        self._executor.shutdown(wait=False)

    def _submit_task(self, task: Callable[[], None]) -> None:
        def run_task() -> None:
            try:
                task()
            except Exception:
                logger.exception("A session task failed")

        with suppress(RuntimeError):  # the session has been closed
            self._executor.submit(run_task)

    def _handle_request(self, request: Request) -> None:
        self._send_text(encode_message(self._session.handle_request(request)))
        self._queue_job_slice()

    def _queue_job_slice(self) -> None:
        if not self._is_slice_queued and self._session.jobs.list_unfinished():
            self._is_slice_queued = True
            self._submit_task(self._run_job_slice)

    def _run_job_slice(self) -> None:
        self._is_slice_queued = False
        if self._is_closed:
            return
        if self._session.jobs.advance(JOB_SLICE_SECONDS):
            self._send_text(encode_message(Notification()))
        self._queue_job_slice()
