"""A proxy on loopback that, like some tunnels, passes an answer on only when it is complete."""

from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class Buffering(BaseHTTPRequestHandler):
    def forward(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        # As nginx does unless told otherwise: the server's own Host, and nothing to show that this is a proxy.
        headers = {name: value for name, value in self.headers.items() if name.lower() != "host"}
        upstream = HTTPConnection("127.0.0.1", self.server.upstream)
        with suppress(OSError, HTTPException):
            upstream.request(self.command, self.path, body, headers)
            response = upstream.getresponse()
            content = response.read()
            self.send_response(response.status)
            for name, value in response.getheaders():
                if name.lower() != "transfer-encoding":
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)
        upstream.close()

    do_GET = do_POST = do_PATCH = do_DELETE = forward

    def log_message(self, *arguments):
        pass


@contextmanager
def buffering_proxy():
    """Give its `url` to `--public-url`, then set its `upstream` to the server's port."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Buffering) as proxy:
        proxy.url = f"http://127.0.0.1:{proxy.server_port}"
        Thread(target=proxy.serve_forever, daemon=True).start()
        yield proxy
        proxy.shutdown()
