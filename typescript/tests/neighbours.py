"""What an app has beside Heartkeep: a model that speaks OpenAI's protocol, and a site."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

PIECES = ["That is ", "good news."]


class _Handler(BaseHTTPRequestHandler):
    def answer(self, media_type, text):
        self.send_response(200)
        self.send_header("Content-Type", media_type)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


class Model(_Handler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.prompts.append(json.dumps(request["messages"]))
        if request.get("stream"):
            chunks = [json.dumps({"choices": [{"delta": {"content": piece}}]}) for piece in PIECES]
            self.answer("text/event-stream", "".join(f"data: {chunk}\n\n" for chunk in [*chunks, "[DONE]"]))
        else:
            self.answer("application/json", json.dumps({"choices": [{"message": {"content": "".join(PIECES)}}]}))


class Site(_Handler):
    def do_GET(self):
        self.answer(*self.server.pages.get(self.path, ("text/html", "<!doctype html><body>")))


@contextmanager
def running(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.url, server.prompts, server.pages = f"http://127.0.0.1:{server.server_port}", [], {}
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
