"""`make serve`: rebuild the site in this process when a source is saved, and reload the browser."""

import gc
import json
import re
import shutil
import sys
import time
import traceback
import webbrowser
from contextlib import redirect_stderr
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import StringIO
from pathlib import Path
from threading import Condition, Thread
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock, Timeout
from watchfiles import watch

from publish import BUILD, ROOT, BuildError, build
from publish.book import contents
from publish.book.source import Source
from publish.files import is_the_books

FOLDER = BUILD / "preview"
SCRIPT = Path(__file__).with_name("preview.js").read_text(encoding="utf-8")
# What other pages may show or number: headings, labels, directives and citations.
SHARED = re.compile(
    r"^ *(?:#.*|[`:~]{3,}.*|:?(?:label|name):.*|\(.*\)=|=+|-{3,})$"
    r"|\$\$ *\(.*|\\begin.*|\{cite.*?`.*?`",
    re.MULTILINE,
)


class Preview:
    def __init__(self) -> None:
        self.changed = Condition()  # held during a build, so that no request sees half of one
        self.version, self.error = "", ""
        self.built: list[Source] = []

    def rebuild(self, saved: set[Path]) -> None:
        start, messages = time.perf_counter(), StringIO()
        with self.changed:
            earlier, self.built, self.error = self.built, [], ""
            try:
                with (
                    redirect_stderr(messages),
                    FileLock(BUILD / "lock"),
                ):  # `make` shares the caches.
                    sources = contents.load()
                    only = _only_reworded(earlier, sources, saved)
                    if only is None:
                        shutil.rmtree(FOLDER / "doctrees", ignore_errors=True)
                    build.read(sources, FOLDER, only=only)
                self.built = sources
            except Exception as error:  # Whatever went wrong, the next save must get its turn.
                told = str(error) if isinstance(error, BuildError) else traceback.format_exc()
                self.error = re.sub(r"\x1b\[[\d;]*m", "", messages.getvalue() + told)
            self.version = str(time.time_ns())
            self.changed.notify_all()
        print(self.error or f"Rebuilt in {time.perf_counter() - start:.1f} s", flush=True)


def _only_reworded(earlier: list[Source], now: list[Source], saved: set[Path]) -> set[str] | None:
    """The pages to read again, or None if the edit could show on others too."""

    def shared(source: Source) -> Any:
        whole = re.search(r"\{(glossary|include|bibliography)\}", source.text)
        if whole or not source.path.endswith(".md"):
            return source.path, source.text
        return source.path, SHARED.findall(source.text), [cell.source for cell in source.cells]

    # An editor may save through a temporary file, which is gone by now.
    others = {path for path in saved - {ROOT / source.path for source in now} if path.is_file()}
    if others or list(map(shared, earlier)) != list(map(shared, now)):
        return None
    return {new.docname for old, new in zip(earlier, now, strict=True) if old != new} or None


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, preview: Preview, *arguments: Any) -> None:
        self.preview = preview
        super().__init__(*arguments, directory=str(FOLDER / "html"))

    def do_GET(self) -> None:
        preview, address = self.preview, urlsplit(self.path)
        # Another site can point its own name at this machine, but cannot send this one.
        if self.headers.get("Host", "").rpartition(":")[0] not in ("127.0.0.1", "localhost"):
            return self.send_error(403)
        with preview.changed:
            if address.path == "/next-build":
                preview.changed.wait_for(lambda: preview.version != address.query, timeout=20)
                return self._send(preview.version)
            file = Path(self.translate_path(self.path))
            file = file / "index.html" if file.is_dir() else file
            if file.suffix != ".html" or not (file.exists() or preview.error):
                return super().do_GET()
            state = json.dumps([preview.version, preview.error]).replace("<", r"\u003c")
            page = file.read_text(encoding="utf-8") if file.exists() else "<body>"
        return self._send(f"{page}<script>{SCRIPT}follow(...{state});</script>")

    def _send(self, text: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(text.encode("utf-8"))

    def end_headers(self) -> None:
        # A file's date counts in seconds, which is too coarse to tell two saves apart.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *arguments: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # where it would take a port that is in use

    def handle_error(self, *arguments: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A reload drops its connections.
            super().handle_error(*arguments)


def serve(port: int) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    preview = Preview()
    try:
        lock = FileLock(FOLDER / "lock").acquire(blocking=False)
        server = Server(("127.0.0.1", port), partial(Handler, preview))
    except Timeout:
        raise BuildError("`make serve` is already running for this book.") from None
    except (OSError, OverflowError) as error:
        raise BuildError(f"Cannot use port {port} ({error}). Try: make serve PORT=8765") from None
    address = f"http://127.0.0.1:{server.server_port}/"
    # Watching the whole folder would take in .venv's thousands of directories.
    paths = [path for path in ROOT.iterdir() if path.is_dir() and is_the_books(path)]
    options: Any = {"step": 20, "rust_timeout": 50, "yield_on_timeout": True}
    watchers = [
        watch(*paths, ROOT / "publish" / "theme", **options),
        watch(ROOT, recursive=False, **options | {"rust_timeout": 1}),
    ]
    quiet_for = 0
    with lock, server:
        for within, beside in zip(*watchers, strict=True):
            saved = {
                Path(name) for _, name in within | beside if is_the_books(Path(name), gone=True)
            }
            if not preview.version:
                preview.rebuild(set())
                Thread(target=server.serve_forever, daemon=True).start()
                print(f"Serving {address} (Ctrl+C stops it)", flush=True)
                Thread(target=webbrowser.open, args=[address], daemon=True).start()
            elif any(not path.is_dir() for path in saved):
                preview.rebuild(saved)
            # A build turns collection off. Catching up at once would hold up the reload.
            quiet_for = 0 if saved else quiet_for + 1
            if quiet_for == 20:
                gc.collect()
