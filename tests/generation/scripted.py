"""An OpenAI-compatible server on loopback that answers as a test tells it to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DROP = object()


def completion(content, finish_reason="stop", **message):
    message = {"role": "assistant", "content": content} | message
    return 200, {"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]}


def by_seed(body):
    return completion(f"The dog saw {body['seed']} cats.")


class Scripted(ThreadingHTTPServer):
    """`answer(body)` gives a status, a body and perhaps headers; or `DROP`, to hang up."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer, self.models = by_seed, ["served", "another"]
        self.bodies, self.keys = [], set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def handle_error(self, request, client_address):
        """Clients time out and are killed on purpose."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.server.models is None:
            return self.reply(503, "Loading")
        return self.reply(200, {"data": [{"id": name} for name in self.server.models]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.bodies.append(body)
        self.server.keys.add(self.headers["Authorization"])
        if self.path != "/v1/chat/completions":
            self.reply(404, {"detail": "Not Found"})
        elif (answer := self.server.answer(body)) is not DROP:
            self.reply(*answer)

    def reply(self, status, body, headers=None):
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(data)} | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass
