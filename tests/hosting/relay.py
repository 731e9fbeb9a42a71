"""A loopback relay to one of the tests' own servers. It notes what it is asked, and cuts on cue."""

import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class Relay(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, target_port):
        super().__init__(("127.0.0.1", 0), _Link)
        self.target_port = target_port
        self.port = self.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.cues = []
        self.questions = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def cut_instead_of(self, answer):
        """The next answer that holds these bytes is dropped, along with its connection."""
        self.cues.append(answer)

    def takes_cue(self, data):
        with suppress(IndexError):
            return self.cues[0] in data and self.cues.pop()


class _Link(BaseRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.target_port)) as target:
            note = self.server.questions.append
            asking = threading.Thread(target=_copy, args=[self.request, target, note], daemon=True)
            asking.start()
            _copy(target, self.request, self.server.takes_cue)
            asking.join()


def _copy(source, sink, is_cut):
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while (data := source.recv(65536)) and not is_cut(data):
            sink.sendall(data)
    for end in (source, sink):
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
