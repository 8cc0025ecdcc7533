"""A proxy on loopback that holds each response until it is complete, as some tunnels do."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class Buffering(socketserver.StreamRequestHandler):
    def handle(self):
        lines = []
        while line := self.rfile.readline().strip():
            if not line.lower().startswith(b"connection:"):
                lines.append(line)
        length = next((int(line.split(b":")[1]) for line in lines if line.lower().startswith(b"content-length:")), 0)
        if not lines:
            return
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.upstream)) as upstream:
            upstream.sendall(b"\r\n".join([*lines, b"Connection: close", b"", self.rfile.read(length)]))
            self.wfile.write(upstream.makefile("rb").read())


@contextmanager
def buffering_proxy():
    """Set its `upstream` to the server's port."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Buffering) as proxy:
        proxy.daemon_threads = True
        proxy.url = f"http://127.0.0.1:{proxy.server_address[1]}"
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
