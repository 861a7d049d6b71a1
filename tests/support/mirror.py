"""Stands in on loopback for the sites that a zip's build fetches from."""

import io
import tarfile
import threading
import zipfile
from fnmatch import fnmatch
from http.server import BaseHTTPRequestHandler, HTTPServer

PYTHON_SOURCE = "/www.python.org/ftp/python/*/Python-*.tar.xz"
PYTHON_FOR_WINDOWS = "/www.python.org/ftp/python/*/python-*-embed-amd64.zip"
HANG_UP = object()


class Mirror(HTTPServer):
    """`answers` has the content for each pattern of paths, and `asked` the paths asked for."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers, self.asked = {}, []
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.01}).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        answers = self.server.answers
        content = next((answers[path] for path in answers if fnmatch(self.path, path)), None)
        if content is None:
            self.send_error(404)
        elif content is not HANG_UP:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


def zip_of(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return packed.getvalue()


def tar_of(files, compression="gz"):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode=f"w:{compression}") as archive:
        for path, content in files.items():
            member = tarfile.TarInfo(path)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()
