"""What may stand between a page and its server, all on loopback."""

import socket
import subprocess
import threading
from contextlib import contextmanager, suppress

from support.outside import program
from support.tables import eventually

PUBLIC_NAME = "cards.test"

NGINX = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate cert.pem;
        ssl_certificate_key key.pem;
        location / {{
            proxy_pass http://127.0.0.1:{upstream};
            proxy_http_version 1.1;
            proxy_set_header Host $host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection upgrade;
        }}
    }}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def tls_proxy(folder, port, upstream):
    nginx, openssl = program("nginx", "nginx", "/usr/sbin/nginx"), program("OpenSSL", "openssl")
    folder.mkdir()
    request = "req -x509 -nodes -newkey rsa:2048 -keyout key.pem -out cert.pem -subj"
    signing = [openssl, *request.split(), f"/CN={PUBLIC_NAME}"]
    subprocess.run(signing, cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(NGINX.format(port=port, upstream=upstream))
    with subprocess.Popen([nginx, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]) as process:
        try:
            eventually(lambda: process.poll() is not None or is_listening(port))
            assert process.poll() is None
            yield
        finally:
            process.terminate()


class Relay:
    """Passes connections on to a port. It can lose all that they carry, and close nothing."""

    def __init__(self, upstream):
        self._upstream, self._listener = upstream, socket.create_server(("127.0.0.1", 0))
        self.origin = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._sockets, self._dead, self._is_silent = [], set(), False
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = (
                    self._listener.accept()[0],
                    socket.create_connection(("127.0.0.1", self._upstream)),
                )
                self._sockets += ends
                if self._is_silent:
                    self._dead.update(ends)
                for way in (ends, ends[::-1]):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._dead:
                    target.sendall(data)
            if source not in self._dead:
                target.shutdown(socket.SHUT_WR)

    def go_silent(self):
        self._is_silent = True
        self._dead.update(self._sockets)

    def come_back(self):
        """Only for new connections, as when a phone has changed networks."""
        self._is_silent = False

    def close(self):
        for each in (self._listener, *self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
