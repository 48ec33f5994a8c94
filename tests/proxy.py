"""A reverse proxy between two loopback ports that rewrites `Host`, as nginx does by default."""

import re
import socket
import socketserver
from contextlib import contextmanager, suppress
from threading import Thread


def _pipe(read, target):
    with suppress(OSError, ValueError):
        while data := read(65536):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_WR)


@contextmanager
def proxying(port, to_port, path, strips_path=False):
    """Only what is under `path` is passed on. `/frame` is a page that shows its query."""

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            lines = []
            while line := self.rfile.readline().decode("latin-1").strip():
                lines.append(line)
            if not lines:
                return
            method, target, version = lines[0].split()
            if target.startswith("/frame?"):
                frame = f'<iframe src="{target.partition("?")[2]}" width=1300 height=740></iframe>'
                return self.answer("200 OK", frame)
            if not target.startswith(path):
                return self.answer("404 Not Found", "")
            if strips_path:
                target = target.removeprefix(path) or "/"
            kept = [line for line in lines[1:] if not re.match("(?i)host:|connection:", line)]
            connection = "upgrade" if "Upgrade: websocket" in kept else "close"
            head = [f"{method} {target} {version}", f"Host: 127.0.0.1:{to_port}", *kept]
            head += [f"Connection: {connection}", "", ""]
            with socket.create_connection(("127.0.0.1", to_port)) as server:
                server.sendall("\r\n".join(head).encode("latin-1"))
                Thread(target=_pipe, args=(server.recv, self.connection), daemon=True).start()
                _pipe(self.rfile.read1, server)

        def answer(self, status, page):
            self.wfile.write(f"HTTP/1.0 {status}\r\nContent-Type: text/html\r\n\r\n{page}".encode())

    class Proxy(socketserver.ThreadingTCPServer):
        allow_reuse_address = daemon_threads = True
        request_queue_size = 128

    with Proxy(("127.0.0.1", port), Handler) as proxy:
        Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            proxy.shutdown()
