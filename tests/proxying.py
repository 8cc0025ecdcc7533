"""Other servers on loopback: two kinds of proxy, and a web app that notes what it is sent."""

import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from select import select
from socketserver import BaseRequestHandler
from tempfile import TemporaryDirectory
from threading import Thread

NOT_PASSED_ON = ("host", "connection", "upgrade")
TUNNEL_HOST = "mechs.localhost"  # browsers take any such name for loopback


class Quiet(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


class Buffering(Quiet):
    def forward(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        # As nginx does unless told otherwise: the server's own Host, no WebSocket, and no sign of a proxy.
        headers = {name: value for name, value in self.headers.items() if name.lower() not in NOT_PASSED_ON}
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


class Tunnel(BaseRequestHandler):
    def handle(self):
        with (
            suppress(OSError),
            self.server.tls.wrap_socket(self.request, server_side=True) as browser,
            socket.create_connection(("127.0.0.1", self.server.upstream)) as upstream,
        ):
            other_end = {browser: upstream, upstream: browser}
            while True:
                source = select(other_end, [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                other_end[source].sendall(data)


class Noting(Quiet):
    def do_GET(self):
        self.server.requests.append((self.path, dict(self.headers)))
        self.send_response(200)
        self.send_header("content-type", "text/html")
        self.end_headers()
        self.wfile.write(b"<h1>Another app</h1>")


@contextmanager
def _serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def _self_signed():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    command = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={TUNNEL_HOST} -keyout key.pem -out certificate.pem"
    with TemporaryDirectory() as folder:
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
        context.load_cert_chain(f"{folder}/certificate.pem", f"{folder}/key.pem")
    return context


def buffering_proxy():
    """Passes an answer on only when it is complete. Give its `url` to `--public-url`, then set its `upstream` port."""
    return _serving(Buffering)


@contextmanager
def https_tunnel():
    """Ends TLS and passes on all else as it comes. Use it as `buffering_proxy`."""
    with _serving(Tunnel) as tunnel:
        tunnel.url = f"https://{TUNNEL_HOST}:{tunnel.server_port}"
        tunnel.tls = _self_signed()
        yield tunnel


@contextmanager
def another_app():
    """Its `requests` are the path and headers of each that it was sent."""
    with _serving(Noting) as app:
        app.requests = []
        yield app
