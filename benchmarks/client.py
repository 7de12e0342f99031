"""A client without a browser: it speaks Bokeh's protocol and sends the page's requests."""

import asyncio
import base64
import json
import re
import time
from itertools import count

from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

CHUNK_BYTES = 384 * 1024


class Client:
    async def connect(self, url):
        """Return the first view."""
        html = (await AsyncHTTPClient().fetch(url)).body.decode()
        token = re.search(r'data-token="([^"]+)"', html)[1]
        self.socket = await websocket_connect(f"ws{url[4:]}ws", subprotocols=["bokeh", token])
        self.socket.protocol.set_nodelay(True)  # as browsers do
        await self.socket.read_message()  # the server ignores messages sent before its ACK
        self.message_ids, self.pending_replies = count(1), {}
        self.listener = asyncio.create_task(self._receive_replies())
        self._send_message("PULL-DOC-REQ", {})
        await self.send_request("initialize_client")
        return (await self.send_request("refresh_view"))["view"]

    def _send_message(self, message_type, content):
        for part in ({"msgid": str(next(self.message_ids)), "msgtype": message_type}, {}, content):
            self.socket.write_message(json.dumps(part))

    async def _receive_replies(self):
        while (part := await self.socket.read_message()) is not None:
            for event in json.loads(part).get("events", []):
                reply = json.loads(event["msg_data"])
                if reply.get("id") in self.pending_replies:
                    self.pending_replies.pop(reply["id"]).set_result(reply)

    async def send_request(self, action, step=None, **args):
        request_id = next(self.message_ids)
        self.pending_replies[request_id] = future = asyncio.get_running_loop().create_future()
        request = json.dumps({"id": request_id, "action": action, "args": args, "step": step})
        self._send_message(
            "PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "lab", "msg_data": request}]}
        )
        reply = await asyncio.wait_for(future, 60)
        assert reply["type"] != "error", reply["message"]
        return reply

    async def play_frames(self, view, speed_index, seconds):
        """Request frames at the player's pace, and return the step reached."""
        frame, deadline = view["frame"], time.monotonic() + seconds
        while (now := time.monotonic()) < deadline:
            frames = []
            if frame["step"] < frame["stepCount"]:
                frames = (
                    await self.send_request("get_frames", after=frame["step"], speed_index=speed_index)
                )["result"]
            end_time = deadline
            if frames:
                frame = frames[-1]
                end_time = min(deadline, now + sum(item.get("durationSeconds", 0) for item in frames))
            await asyncio.sleep(end_time - time.monotonic())
        return frame["step"]

    async def open_file(self, content):
        for offset in range(0, len(content), CHUNK_BYTES):
            chunk = base64.b64encode(content[offset : offset + CHUNK_BYTES]).decode()
            await self.send_request("upload_chunk", offset=offset, size=len(content), chunk=chunk)
        view = (await self.send_request("open_file", name="large.csv", role="data"))["view"]
        while "points" not in view:
            await asyncio.sleep(0.25)
            view = (await self.send_request("refresh_view"))["view"]
        return view

    def close(self):
        self.socket.close()
